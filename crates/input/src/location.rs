//! Where a file is: on disk, or among the examples embedded in the binary.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::{Inputs, suggest};
use crate::{Error, Result};

/// The most that any input file may hold.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

static SHIPPED: [(&str, Dir); 2] = [
    ("configs", include_dir!("$CARGO_MANIFEST_DIR/$SHIPPED/configs")),
    ("strategies", include_dir!("$CARGO_MANIFEST_DIR/$SHIPPED/strategies")),
];

/// A folder of shipped files that users may call by name, such as `ShippedFolder("configs")`.
#[derive(Clone, Copy)]
pub struct ShippedFolder(pub &'static str);

impl ShippedFolder {
    /// The files directly in this folder.
    pub fn files(self) -> impl Iterator<Item = Location> {
        let is_inside = move |path: &PathBuf| path.parent() == Some(Path::new(self.0));
        shipped_files().into_iter().map(|(path, _)| path).filter(is_inside).map(Location::Shipped)
    }

    /// The shipped file with this name, written with or without its folder and extension.
    pub fn get(self, name: &str) -> Option<Location> {
        let name = name.to_lowercase();
        self.files().find(|file| {
            let path = file.path();
            file.stem() == name || path == Path::new(&name) || path.file_name() == Some(name.as_ref())
        })
    }

    /// A file on disk if there is one, or else the shipped file of that name. `what` is a noun for messages.
    pub fn find(self, name: &Path, what: &str) -> Result<Location> {
        let (text, on_disk) = (name.to_string_lossy(), Location::Disk(name.to_owned()));
        match self.get(&text) {
            // A folder that happens to share a shipped name is no reason to refuse it.
            Some(shipped) if !on_disk.is_file() => Ok(shipped),
            _ if on_disk.exists() => Ok(on_disk),
            _ => {
                let names: Vec<String> = self.files().map(|file| file.stem()).collect();
                Err(Error::input(format!("no such file or shipped {what}: `{text}`"))
                    .remedy(suggest(&text, &names)))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Disk(PathBuf),
    /// A path from the project's root, such as `configs/article.toml`.
    Shipped(PathBuf),
}

impl Location {
    /// Every shipped file.
    pub fn shipped() -> impl Iterator<Item = Self> {
        shipped_files().into_iter().map(|(path, _)| Self::Shipped(path))
    }

    pub fn path(&self) -> &Path {
        let (Self::Disk(path) | Self::Shipped(path)) = self;
        path
    }

    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case(extension))
    }

    pub fn is_shipped(&self) -> bool {
        matches!(self, Self::Shipped(_))
    }

    pub fn exists(&self) -> bool {
        match self {
            Self::Disk(path) => Inputs::passes_for_file(path) || path.exists(),
            Self::Shipped(_) => Self::shipped().any(|file| file == *self),
        }
    }

    /// Whether its path is that of a plain file on disk.
    pub fn is_file(&self) -> bool {
        Inputs::passes_for_file(self.path()) || self.path().is_file()
    }

    pub fn is_folder(&self) -> bool {
        !self.is_shipped() && !Inputs::passes_for_file(self.path()) && self.path().is_dir()
    }

    /// The file that `relative` names when it is written inside this one.
    pub fn beside(&self, relative: &str) -> Self {
        let path = self.path().parent().unwrap_or(Path::new("")).join(relative);
        match self {
            Self::Disk(_) => Self::Disk(path),
            Self::Shipped(_) => Self::Shipped(path.components().fold(PathBuf::new(), |mut path, part| {
                match part {
                    Component::ParentDir => _ = path.pop(),
                    _ => path.push(part),
                }
                path
            })),
        }
    }

    /// The file's bytes. One past the size limit is refused without being read to its end.
    pub fn read(&self) -> Result<Vec<u8>> {
        let unreadable = |cause: &dyn fmt::Display| {
            Error::input(format!("cannot read {self}: {cause}"))
                .about_file(self.path())
                .remedy("check the path; one written inside a file is relative to that file")
        };
        match self {
            Self::Shipped(path) => shipped_files()
                .into_iter()
                .find_map(|(shipped, bytes)| (shipped == *path).then(|| bytes.to_vec()))
                .ok_or_else(|| unreadable(&"no such shipped file")),
            Self::Disk(path) => {
                if let Some(bytes) = Inputs::given(path) {
                    return Ok(bytes);
                }
                Inputs::admit(path)?;
                let mut bytes = Vec::new();
                File::open(path)
                    .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
                    .map_err(|cause| unreadable(&cause))?;
                if bytes.len() as u64 > MAX_FILE_BYTES {
                    return Err(Error::input(format!("{self} is past the 16 MiB limit for input files"))
                        .remedy("check that this is the file you meant"));
                }
                Ok(bytes)
            }
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().display().fmt(f)
    }
}

fn shipped_files() -> Vec<(PathBuf, &'static [u8])> {
    let mut files = Vec::new();
    let mut folders: Vec<(&str, &Dir)> = SHIPPED.iter().map(|(root, folder)| (*root, folder)).collect();
    while let Some((root, folder)) = folders.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => folders.push((root, inner)),
                DirEntry::File(file) => files.push((Path::new(root).join(file.path()), file.contents())),
            }
        }
    }
    files.sort();
    files
}

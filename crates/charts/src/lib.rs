//! Reading strategy charts as people write them.
//!
//! A file becomes [`Sheet`]s of lines and cells. [`tables`] finds the rows among them, [`hands`]
//! settles which hands each row is for, and [`assemble`] makes the chart and fills in its gaps.

mod assemble;
mod code;
mod grid;
mod hands;
mod header;
mod heading;
mod label;
mod legend;
mod list;
mod notes;
mod sheet;
mod tables;
#[cfg(test)]
mod tests;
mod workbook;

use std::path::Path;

use self::heading::Heading;
use self::legend::Legend;
use self::notes::Notes;
use self::sheet::Sheet;
use cutcard_game::Chart;
use cutcard_input::{Error, Location, Result, Source, decode};

/// The most files in a folder, or sheets in a workbook, that one chart is looked for in.
const MOST_PARTS: usize = 32;
const EXTENSIONS: [&str; 6] = ["csv", "tsv", "txt", "md", "xlsx", "xlsm"];

/// A chart as it was understood.
#[derive(Clone, Debug)]
pub struct ReadChart {
    pub chart: Chart,
    /// Sentences saying what was filled in or assumed; none for a clean file.
    pub notes: Vec<String>,
}

pub fn read(location: &Location) -> Result<ReadChart> {
    read_all(std::slice::from_ref(location))
}

/// Reads one chart from files of any kind, or from a folder that holds its parts.
pub fn read_all(locations: &[Location]) -> Result<ReadChart> {
    if !(1..=MOST_PARTS).contains(&locations.len()) {
        return Err(Error::input(format!("a chart takes 1 to {MOST_PARTS} files, not {}", locations.len())));
    }
    let mut sheets = Vec::new();
    for location in locations {
        for file in files_at(location)? {
            sheets.extend(sheets_in(&file.read()?, &file)?);
        }
    }
    let names: Vec<String> = locations.iter().map(Location::to_string).collect();
    understand(&sheets, &names.join(", "))
}

/// Reads a chart from text, such as one inlined in a result.
pub fn parse(source: Source) -> Result<ReadChart> {
    let name = source.name.clone();
    let text = source.text.replace("\r\n", "\n").replace('\r', "\n");
    understand(&[Sheet::of_text(Source { text, ..source }, String::new())?], &name)
}

fn files_at(location: &Location) -> Result<Vec<Location>> {
    match location {
        Location::Disk(folder) if folder.is_dir() => files_in(folder),
        file => Ok(vec![file.clone()]),
    }
}

fn files_in(folder: &Path) -> Result<Vec<Location>> {
    let name = folder.display();
    let entries = folder.read_dir().map_err(|cause| Error::input(format!("cannot read {name}: {cause}")))?;
    let mut files: Vec<Location> = entries
        .filter_map(|entry| Some(Location::Disk(entry.ok()?.path())))
        .filter(|file| file.path().is_file() && EXTENSIONS.iter().any(|known| file.has_extension(known)))
        // Editors and file managers leave such files beside the user's own.
        .filter(|file| !file.stem().starts_with(['.', '~']))
        .collect();
    files.sort_by(|a, b| a.path().cmp(b.path()));
    if !(1..=MOST_PARTS).contains(&files.len()) {
        let cause = format!("{name} is a folder with {} files that could be charts", files.len());
        return Err(Error::input(cause)
            .remedy("name the chart's file, or a folder that holds just its hard, soft and pair files"));
    }
    Ok(files)
}

/// A file's kind is told by its bytes, since names are often wrong.
fn sheets_in(bytes: &[u8], file: &Location) -> Result<Vec<Sheet>> {
    let name = file.to_string();
    if workbook::is_workbook(bytes) {
        return workbook::sheets(bytes, &name, &file.stem());
    }
    let source = Source { text: decode(bytes, &name)?, name, location: Some(file.clone()) };
    Ok(vec![Sheet::of_text(source, file.stem())?])
}

fn understand(sheets: &[Sheet], name: &str) -> Result<ReadChart> {
    let legend = Legend::find(sheets);
    let (mut tables, mut notes) = (Vec::new(), Notes::default());
    for sheet in sheets {
        // The name of a lone file describes the game, as in `late-surrender.csv`, and not a section.
        let heading = if sheets.len() > 1 { Heading::parse(&sheet.title) } else { None };
        tables.extend(tables::find(sheet, heading.unwrap_or_default(), &legend, &mut notes)?);
    }
    if tables.is_empty() {
        return Err(Error::input(format!("{name} holds no strategy chart")).remedy(
            "a chart has a header, `hand,2,3,4,5,6,7,8,9,10,A`, and rows like `hard 12,H,H,S,S,S,H,H,H,H,H`",
        ));
    }
    let rows = hands::settle(&tables, &mut notes)?;
    let chart = assemble::chart(&rows, name, &mut notes)?;
    Ok(ReadChart { chart, notes: notes.into_sentences() })
}

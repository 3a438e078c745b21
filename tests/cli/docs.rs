//! The examples in the README, the manual and `--help` all run, and the links all lead somewhere.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::sandbox::Sandbox;
use crate::served::Served;

const PROGRAMS: [&str; 2] = ["cutcard ", "cargo run --release -- "];

/// A Markdown file, as its prose and its fenced blocks.
struct Page {
    path: PathBuf,
    prose: String,
    /// Each block's info string and text.
    blocks: Vec<(String, String)>,
}

impl Page {
    fn all() -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let files =
            [root.to_owned(), root.join("docs")].into_iter().flat_map(|folder| folder.read_dir().unwrap());
        let paths = files.map(|file| file.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|end| end == "md")).map(Self::read).collect()
    }

    fn read(path: PathBuf) -> Self {
        let (text, mut prose, mut blocks) =
            (std::fs::read_to_string(&path).unwrap(), String::new(), Vec::new());
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if let Some(info) = line.trim_start().strip_prefix("```") {
                let inside = lines.by_ref().take_while(|line| line.trim() != "```");
                blocks.push((info.to_owned(), inside.flat_map(|line| [line, "\n"]).collect()));
            } else {
                prose.extend([line, "\n"]);
            }
        }
        Self { path, prose, blocks }
    }

    /// Writes the page's files and runs its commands, in order, in an empty folder. Gives how many ran.
    fn follow(&self) -> usize {
        let (sandbox, mut ran) = (Sandbox::new(), 0);
        for (info, text) in &self.blocks {
            match info.split_once(" file=") {
                Some((_, name)) => {
                    let is_used = self.blocks.iter().any(|block| block.1.contains(name));
                    assert!(is_used, "{}: nothing uses {name}", self.path.display());
                    sandbox.write(name, text);
                }
                None if info == "sh" => ran += run_examples(&sandbox, text),
                None => assert_ne!(info, "toml", "{}: a toml block needs file=NAME", self.path.display()),
            }
        }
        ran
    }

    /// The targets of the links and images that stay within the project.
    fn links(&self) -> impl Iterator<Item = &str> {
        let targets = self.prose.split("](").skip(1).filter_map(|rest| rest.split([')', ' ']).next());
        targets.filter(|target| !target.contains("://"))
    }

    fn has_anchor(&self, anchor: &str) -> bool {
        self.prose.lines().filter(|line| line.starts_with('#')).any(|heading| {
            let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
            words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "") == anchor
        })
    }
}

/// Runs the lines of `script` that call Cutcard, and gives how many there were.
fn run_examples(sandbox: &Sandbox, script: &str) -> usize {
    let script = script.replace("\\\n", " ");
    let calls =
        script.lines().filter_map(|line| PROGRAMS.iter().find_map(|name| line.trim().strip_prefix(name)));
    let run = |call: &str| match shlex::split(call).unwrap().as_slice() {
        [words @ .., arrow, file] if arrow == ">" => {
            let call = shlex::try_join(words.iter().map(String::as_str)).unwrap();
            _ = sandbox.write(file, sandbox.text(&call));
        }
        // It would never end, so its options are checked apart, and it serves on a free port.
        [command, ..] if command == "serve" => {
            sandbox.text(&format!("{call} --help"));
            assert_eq!(Served::start(&sandbox.path("")).get("/").status(), 200);
        }
        _ => _ = sandbox.text(call),
    };
    calls.map(run).fold(0, |ran, ()| ran + 1)
}

#[test]
fn every_example_in_the_docs_runs() {
    let ran: usize = Page::all().par_iter().map(Page::follow).sum();
    assert!(ran > 40, "only {ran} examples were found");
}

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in Page::all() {
        for link in page.links() {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || Page::read(target).has_anchor(anchor)) {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// The commands under `command` that have none of their own.
fn commands(command: &str) -> Vec<String> {
    let help = Sandbox::new().text(&format!("{command} --help"));
    let Some((_, list)) = help.split_once("Commands:\n") else { return vec![command.to_owned()] };
    let names = list.lines().map_while(|line| line.split_whitespace().next());
    names.filter(|&name| name != "help").flat_map(|name| commands(&format!("{command} {name}"))).collect()
}

/// What makes the files that a command's example names.
fn preparation(command: &str) -> &'static str {
    match command.trim() {
        "report" => "cutcard run --rounds 1000 --out my-run",
        "merge" => {
            "cutcard run --rounds 1000 --shard 1/2 --out part-1
             cutcard run --rounds 1000 --shard 2/2 --out part-2"
        }
        _ => "",
    }
}

#[test]
fn every_commands_help_has_an_example_that_runs() {
    commands("").par_iter().for_each(|command| {
        let sandbox = Sandbox::new();
        let help = sandbox.text(&format!("{command} --help"));
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        run_examples(&sandbox, preparation(command));
        assert!(run_examples(&sandbox, examples) > 0, "`cutcard{command} --help` has no example");
    });
}

//! Reading strategy charts as people write them.
//!
//! A file becomes `ChartText`s of lines and cells. `tables` finds the rows among them, `hands`
//! settles which hands each row is for, and `assemble` makes the chart and fills in its gaps.
//! `added` reads the further lines of a variant's chart.

mod added;
mod assemble;
mod code;
mod dates;
mod grid;
mod hands;
mod header;
mod heading;
mod json;
mod label;
mod legend;
mod list;
mod not_a_chart;
mod notes;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod workbook;

use std::path::Path;

pub use self::code::with_fallback;
use self::heading::Heading;
use self::legend::Legend;
use self::notes::Notes;
use self::text::ChartText;
use cutcard_game::Chart;
use cutcard_input::{Error, Location, Result, Source, decode};

/// The most files in a folder, or sheets in a workbook, that one chart is looked for in.
const MOST_PARTS: usize = 32;
const EXTENSIONS: [&str; 7] = ["csv", "tsv", "txt", "md", "xlsx", "xlsm", "json"];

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
    let mut texts = Vec::new();
    for location in locations {
        for file in files_at(location)? {
            texts.extend(texts_in(&file.read()?, &file)?);
        }
    }
    let names: Vec<String> = locations.iter().map(Location::to_string).collect();
    understand(&texts, &names.join(", "))
}

/// Reads a chart from text, such as one inlined in a result.
pub fn parse(source: Source) -> Result<ReadChart> {
    let name = source.name.clone();
    let text = source.text.replace("\r\n", "\n").replace('\r', "\n");
    understand(&[chart_text(Source { text, ..source }, String::new())?], &name)
}

fn files_at(location: &Location) -> Result<Vec<Location>> {
    match location {
        Location::Disk(folder) if location.is_folder() => files_in(folder),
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
    // Beside other files, JSON is likelier a saved result than a part of the chart.
    if !files.iter().all(|file| file.has_extension("json")) {
        files.retain(|file| !file.has_extension("json"));
    }
    files.sort_by(|a, b| a.path().cmp(b.path()));
    if !(1..=MOST_PARTS).contains(&files.len()) {
        let cause = format!("{name} is a folder with {} files that could be charts", files.len());
        return Err(Error::input(cause)
            .remedy("name the chart's file, or a folder that holds just its hard, soft and pair files"));
    }
    Ok(files)
}

/// A file's kind is told by its bytes, since names are often wrong.
fn texts_in(bytes: &[u8], file: &Location) -> Result<Vec<ChartText>> {
    let name = file.to_string();
    if workbook::is_workbook(bytes) {
        return workbook::sheets(bytes, &name, &file.stem());
    }
    let source = Source { text: decode(bytes, &name)?, name, location: Some(file.clone()) };
    Ok(vec![chart_text(source, file.stem())?])
}

fn chart_text(source: Source, title: String) -> Result<ChartText> {
    if json::is_json(&source.text) {
        return ChartText::of_tabbed_text(json::as_table(&source)?, title);
    }
    ChartText::of_text(source, title)
}

fn understand(texts: &[ChartText], name: &str) -> Result<ReadChart> {
    let legend = Legend::find(texts);
    let read = read_with(&legend, texts, name);
    read.map_err(|error| not_a_chart::unlabelled_digits(texts, &legend).unwrap_or(error))
}

fn read_with(legend: &Legend, texts: &[ChartText], name: &str) -> Result<ReadChart> {
    let (mut tables, mut notes) = (Vec::new(), Notes::default());
    for text in texts {
        // The name of a lone file describes the game, as in `late-surrender.csv`, and not a section.
        let heading = if texts.len() > 1 { Heading::parse(&text.title) } else { None };
        tables.extend(tables::find(text, heading.unwrap_or_default(), legend, &mut notes)?);
    }
    if tables.is_empty() {
        return Err(not_a_chart::no_rows(texts, name));
    }
    legend::check_keeps_hit_and_stand(&tables)?;
    let added = added::take_rows(&mut tables);
    let chart = hands::settle(&tables, &mut notes).and_then(|rows| assemble::chart(&rows, name, &mut notes));
    // Plays that depend on the count leave gaps or clash with the chart, but mending that is the wrong advice.
    let mut chart = match (chart, tables.iter().find_map(|table| table.count_title)) {
        (Ok(chart), Some(title)) => {
            notes.add(
                "A chart holds no counts, so {} is ignored; see a strategy's `deviations`.",
                title.quoted(),
            );
            chart
        }
        (Err(_), Some(title)) => return Err(not_a_chart::index_table(title)),
        (chart, None) => chart?,
    };
    added::add_lines(&mut chart, &added, &mut notes)?;
    Ok(ReadChart { chart, notes: notes.into_sentences() })
}

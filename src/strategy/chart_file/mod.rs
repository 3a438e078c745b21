//! Reading strategy charts as people write them.

use crate::cards::Card;
use crate::error::{Error, Result};
use crate::game::{Chart, Play, Row};
use crate::input::{Location, Source};

/// A chart as it was understood.
#[derive(Clone, Debug)]
pub(crate) struct ReadChart {
    pub chart: Chart,
    /// Sentences saying what was filled in or assumed; none for a clean file.
    pub notes: Vec<String>,
}

/// Reads a chart from a file of any kind, or from a folder that holds its parts.
pub(crate) fn read(location: &Location) -> Result<ReadChart> {
    read_all(std::slice::from_ref(location))
}

/// Reads one chart that is kept in several files.
pub(crate) fn read_all(locations: &[Location]) -> Result<ReadChart> {
    own_form(&locations.iter().map(Source::read).collect::<Result<Vec<_>>>()?)
}

/// Reads a chart from text, such as one inlined in a result.
pub(crate) fn parse(source: Source) -> Result<ReadChart> {
    own_form(&[source])
}

fn own_form(sources: &[Source]) -> Result<ReadChart> {
    let lines = || sources.iter().flat_map(|source| source.text.lines());
    let mut chart = Chart::from_fn(|_, _| Play::Stand);
    for row in Row::all() {
        let lacking = || Error::input(format!("the chart has no whole row for {row}"));
        let label = format!("{row},");
        let mut cells = lines().find_map(|line| line.strip_prefix(&label)).ok_or_else(lacking)?.split(',');
        for up in Card::COLUMNS {
            let play = cells.next().and_then(|code| Play::ALL.into_iter().find(|play| play.code() == code));
            chart.set(row, up, play.ok_or_else(lacking)?);
        }
    }
    Ok(ReadChart { chart, notes: Vec::new() })
}

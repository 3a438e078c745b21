//! Reading a config's chart files once, so that the resolved config can hold them.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use cutcard_charts as chart_file;
use cutcard_input::{Axis, Location, Node, Result, Source, Value, printable};
use cutcard_strategy::{Charts, has_key};

/// Reads the inlined charts and every chart file, and rewrites each `file` as its name among them.
pub(crate) fn gather_charts(
    inlined: Option<&Node>,
    tables: &mut [Node],
    axes: &mut [Axis],
    warnings: &mut Vec<String>,
) -> Result<Charts> {
    let inlined = inlined.map(Node::table).transpose()?;
    let mut gathered = Gathered { inlined, charts: Charts::new(), names: HashMap::new(), warnings };
    let mut swept = None;
    if let Some(axis) = axes.iter_mut().find(|axis| axis.key == "strategy.file") {
        axis.values = axis.values.iter().map(|file| gathered.add(file)).collect::<Result<_>>()?;
        swept = axis.values.first();
    }
    for table in tables.iter_mut().filter(|table| has_key(table, "file")) {
        if let Some(file) = table.get("file") {
            // A chart that the sweep replaces is never played, so the resolved config must not hold it.
            table.set("file", swept.cloned().map_or_else(|| gathered.add(file), Ok)?)?;
        }
    }
    Ok(gathered.charts)
}

struct Gathered<'a> {
    inlined: Option<&'a IndexMap<String, Node>>,
    charts: Charts,
    /// The name that each chart read so far has been given.
    names: HashMap<Origin, String>,
    warnings: &'a mut Vec<String>,
}

#[derive(PartialEq, Eq, Hash)]
enum Origin {
    Inlined(String),
    Files(Vec<Location>),
}

impl Gathered<'_> {
    /// `file` names an inlined chart, a file, or a list of files that hold one chart together.
    fn add(&mut self, file: &Node) -> Result<Node> {
        let inlined = file.as_text().and_then(|written| self.inlined?.get_key_value(written));
        let origin = match inlined {
            Some((written, _)) => Origin::Inlined(written.clone()),
            None => Origin::Files(file.items().iter().map(existing).collect::<Result<_>>()?),
        };
        let name = match (self.names.get(&origin), &origin) {
            (Some(name), _) => name.clone(),
            (None, Origin::Inlined(written)) => {
                let text = inlined.map_or(Ok(""), |(_, text)| text.text())?;
                let source = Source::typed(format!("the chart `{}`", printable(written)), text);
                self.keep(written, chart_file::parse(source)?)
            }
            (None, Origin::Files(files)) => {
                // The folder is left out, so that a result says nothing of the machine it came from.
                let names =
                    files.iter().map(|file| file.path().file_name().unwrap_or_default().to_string_lossy());
                self.keep(&names.collect::<Vec<_>>().join(" + "), chart_file::read_all(files)?)
            }
        };
        self.names.insert(origin, name.clone());
        Ok(file.with_value(Value::Text(name.into())))
    }

    fn keep(&mut self, wanted: &str, read: chart_file::ReadChart) -> String {
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while self.charts.get(&name).is_some_and(|held| **held != read.chart) {
            number += 1;
            name = format!("{wanted} ({number})");
        }
        if self.charts.insert(name.clone(), Arc::new(read.chart)).is_none() {
            self.warnings.extend(read.notes.iter().map(|note| format!("{}: {note}", printable(wanted))));
        }
        name
    }
}

fn existing(file: &Node) -> Result<Location> {
    let location = file.file()?;
    match location.exists() {
        true => Ok(location),
        false => Err(file
            .error(format!("no such chart file: {location}"))
            .remedy("check the path; one written inside a file is relative to that file")),
    }
}

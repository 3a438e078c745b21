//! Reading a config's chart files once, so that the resolved config can hold them.

use std::collections::HashMap;
use std::sync::Arc;

use crate::error::Result;
use crate::input::{Axis, Location, Node, Source, Value, printable};
use crate::strategy::{Charts, chart_file, has_key};

/// Reads the inlined charts and every chart file, and rewrites each `file` as its name among them.
pub(super) fn gather_charts(
    inlined: Option<&Node>,
    tables: &mut [Node],
    axes: &mut [Axis],
    warnings: &mut Vec<String>,
) -> Result<Charts> {
    let mut gathered = Gathered { inlined, charts: Charts::new(), names: HashMap::new(), warnings };
    for table in tables.iter_mut().filter(|table| has_key(table, "file")) {
        if let Some(file) = table.get("file") {
            table.set("file", gathered.add(file)?)?;
        }
    }
    for axis in axes.iter_mut().filter(|axis| axis.key == "strategy.file") {
        axis.values = axis.values.iter().map(|file| gathered.add(file)).collect::<Result<_>>()?;
    }
    Ok(gathered.charts)
}

struct Gathered<'a> {
    inlined: Option<&'a Node>,
    charts: Charts,
    names: HashMap<Location, String>,
    warnings: &'a mut Vec<String>,
}

impl Gathered<'_> {
    fn add(&mut self, file: &Node) -> Result<Node> {
        let written = file.text()?;
        let name = match self.inlined.map(Node::table).transpose()?.and_then(|charts| charts.get(written)) {
            Some(text) => {
                let source = Source::typed(format!("the chart `{}`", printable(written)), text.text()?);
                self.keep(written, chart_file::parse(source)?)
            }
            None => self.read(file)?,
        };
        Ok(file.with_value(Value::Text(name.into())))
    }

    fn read(&mut self, file: &Node) -> Result<String> {
        let location = file.file()?;
        if let Some(name) = self.names.get(&location) {
            return Ok(name.clone());
        }
        if !location.exists() {
            return Err(file
                .error(format!("no such chart file: {location}"))
                .remedy("check the path; one written inside a file is relative to that file"));
        }
        // The folder is left out, so that a result says nothing of the machine it came from.
        let name = location.path().file_name().unwrap_or_default().to_string_lossy();
        let name = self.keep(&name, chart_file::read(&location)?);
        self.names.insert(location, name.clone());
        Ok(name)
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

//! A pay table's file, with the changes of `--set` and at each step of `--over`.

use std::path::Path;

use crate::exact::PayTable;
use cutcard_input::{Axis, Error, Node, Result, ShippedFolder, cells, keyword, plain_key};
use cutcard_report::sweep::Parameters;

const PAY_TABLES: ShippedFolder = ShippedFolder("configs/pay-tables");
/// Each takes up to a second.
const MOST_TABLES: usize = 1000;

pub(crate) struct TableFile(Node);

impl TableFile {
    pub fn open(name: &Path, changes: &[(String, Node)]) -> Result<Self> {
        let mut file = Self(Node::read(&PAY_TABLES.find(name, "pay table")?)?);
        changes.iter().try_for_each(|(key, value)| file.set(key, value))?;
        Ok(file)
    }

    pub fn read(&self) -> Result<PayTable> {
        PayTable::read(&self.0)
    }

    /// The table at each step of a sweep, the last axis varying fastest.
    pub fn sweep(&self, axes: &[Axis]) -> Result<Vec<(Parameters, PayTable)>> {
        let keys: Vec<String> = axes.iter().map(|axis| full_key(&axis.key)).collect();
        if let Some(again) = (0..keys.len()).find(|&at| keys[..at].contains(&keys[at])) {
            return Err(axes[again].swept_twice());
        }
        if cells(axes)?.len() > MOST_TABLES {
            return Err(Error::input("the sweep is past the limit of 1,000 pay tables")
                .remedy("take larger steps or fewer axes"));
        }
        let table = |values: Vec<&Node>| {
            let mut file = Self(self.0.clone());
            keys.iter().zip(&values).try_for_each(|(key, value)| file.set(key, value))?;
            Ok((keys.iter().cloned().zip(values.into_iter().map(Node::to_json)).collect(), file.read()?))
        };
        cells(axes)?.filter(|values| !values.is_empty()).map(table).collect()
    }

    /// A line replaces the file's own, however each spells it.
    fn set(&mut self, key: &str, value: &Node) -> Result<()> {
        let key = full_key(key);
        let mut lines = self.0.get("pays").and_then(Node::as_table).into_iter().flat_map(|pays| pays.keys());
        let own = lines.find(|line| key.strip_prefix("pays.") == Some(&keyword(line)));
        self.0.set(&own.map_or(key, |line| format!("pays.{line}")), value.clone())
    }
}

/// A line may be named with or without `pays.`.
pub(crate) fn full_key(key: &str) -> String {
    match plain_key(key) {
        plain if PayTable::KEYS.contains(&plain.as_str()) => plain,
        plain => format!("pays.{}", keyword(plain.strip_prefix("pays.").unwrap_or(&plain))),
    }
}

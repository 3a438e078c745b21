//! Sweep axes: a key, and the values that it takes in turn.

use super::{Node, Value, printable};
use crate::Result;

pub const MAX_CELLS: usize = 100_000;
const MAX_AXES: usize = 256;

#[derive(Clone, Debug)]
pub struct Axis {
    /// The dotted config key.
    pub key: String,
    /// Never empty.
    pub values: Vec<Node>,
}

impl Axis {
    /// The axes of a `[sweep]` table, in written order. Keys may be dotted with or without quotes.
    pub fn from_table(sweep: &Node) -> Result<Vec<Self>> {
        let mut axes = Vec::new();
        Self::collect(sweep, "", &mut axes)?;
        axes.sort_by_key(|axis| axis.values[0].key_span.start);
        Ok(axes)
    }

    /// An axis typed as `KEY=1,2,6`, `KEY=FROM:TO:STEP` or `KEY=FROM:TO`.
    pub fn from_option(option: &str, text: &str) -> Result<Self> {
        let (key, node) = Node::from_assignment(option, text)?;
        if matches!(node.value, Value::List(_) | Value::Table(_)) {
            return Self::new(key, &node);
        }
        let items = node.split_typed(',');
        let values = match (items.len(), &node.split_typed(':')[..]) {
            // A short name such as `stand-on:15` is no range.
            (1, [first, ..]) if first.as_number().is_none() => items,
            (1, [from, to, step]) => range(&node, from, to, Some(step))?,
            // A payout is the one value that is itself written with a colon.
            (1, [from, to]) if !key.ends_with("pays") => range(&node, from, to, None)?,
            _ => items,
        };
        Ok(Self { key, values })
    }

    fn collect(table: &Node, prefix: &str, axes: &mut Vec<Self>) -> Result<()> {
        for (name, node) in table.table()? {
            let key = format!("{prefix}{name}");
            let is_range = ["from", "to", "step"].iter().any(|end| node.get(end).is_some());
            if node.as_table().is_some_and(|table| !table.is_empty()) && !is_range {
                Self::collect(node, &format!("{key}."), axes)?;
            } else if axes.iter().any(|axis| axis.key == key) {
                return Err(Self::new(key, node)?.swept_twice());
            } else if axes.len() == MAX_AXES {
                return Err(node
                    .key_error("the sweep is past the limit of 256 axes")
                    .remedy("set fixed keys outside it"));
            } else {
                axes.push(Self::new(key, node)?);
                cells(axes).map(drop)?;
            }
        }
        Ok(())
    }

    pub fn swept_twice(&self) -> crate::Error {
        self.values[0].key_error(format!("`{}` is swept twice", printable(&self.key))).remedy("keep one")
    }

    /// An axis written as a list or as a table of `from`, `to` and `step`.
    pub fn new(key: String, node: &Node) -> Result<Self> {
        let mut values = if node.as_table().is_some() {
            let ends = node.fields(&["from", "to", "step"])?;
            range(node, ends.require("from", "0")?, ends.require("to", "1")?, ends.get("step"))?
        } else {
            node.items().to_vec()
        };
        if values.is_empty() {
            return Err(node
                .error(format!("the axis `{}` has no values", printable(&key)))
                .remedy("list at least one"));
        }
        let label: std::sync::Arc<str> = printable(&key).into();
        values.iter_mut().for_each(|value| value.key = label.clone());
        Ok(Self { key, values })
    }
}

/// Every combination of the axes' values, the last axis varying fastest. No axes give one empty cell.
pub fn cells(axes: &[Axis]) -> Result<impl ExactSizeIterator<Item = Vec<&Node>>> {
    let mut count = 1usize;
    for axis in axes {
        count = count.saturating_mul(axis.values.len());
        if count > MAX_CELLS {
            return Err(too_many_cells(&axis.values[0]));
        }
    }
    Ok((0..count).map(move |cell| {
        let mut stride = count;
        let values = axes.iter().map(|axis| {
            stride /= axis.values.len();
            &axis.values[cell / stride % axis.values.len()]
        });
        values.collect()
    }))
}

fn too_many_cells(node: &Node) -> crate::Error {
    node.key_error("the sweep is past the limit of 100,000 cells").remedy("take larger steps or fewer axes")
}

/// Counts in decimal units, so that three steps of 0.1 are 0.3.
fn range(axis: &Node, from: &Node, to: &Node, step: Option<&Node>) -> Result<Vec<Node>> {
    const MOST_PLACES: usize = 15;
    let number = |node: &Node| node.number(-1e15..=1e15);
    let ends = [number(from)?, number(to)?, step.map_or(Ok(1.0), number)?];
    let places = ends.map(|end| end.to_string().split_once('.').map_or(0, |(_, rest)| rest.len()));
    let scale = 10f64.powi(places.into_iter().fold(0, usize::max).min(MOST_PLACES) as i32);
    let [first, last, stride] = ends.map(|end| (end * scale).round() as i128);
    if step.is_none() && scale > 1.0 {
        return Err(axis.error("a range of fractions needs a step").remedy("add one, such as `step = 0.1`"));
    }
    if stride == 0 && ends[2] != 0.0 {
        return Err(too_many_cells(axis));
    }
    if stride == 0 || (last - first).signum() == -stride.signum() {
        let cause = format!("steps of {} never lead from {} to {}", ends[2], ends[0], ends[1]);
        return Err(step.unwrap_or(axis).error(cause).remedy("swap the ends or change the step"));
    }
    let steps = (last - first) / stride;
    if steps >= MAX_CELLS as i128 {
        return Err(too_many_cells(axis));
    }
    let whole = scale == 1.0;
    let value = |units: i128| if whole { Value::Integer(units) } else { Value::Float(units as f64 / scale) };
    Ok((0..=steps).map(|index| axis.with_value(value(first + index * stride))).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Source;

    fn values(text: &str) -> Result<serde_json::Value> {
        Ok(Axis::from_option("--over", text)?.values.iter().map(Node::to_json).collect())
    }

    #[test]
    fn ranges_are_inclusive_and_decimal() {
        assert_eq!(values("x=0:0.4:0.1").unwrap(), json!([0.0, 0.1, 0.2, 0.3, 0.4]));
        assert_eq!(values("x=10:12").unwrap(), json!([10, 11, 12]));
        assert_eq!(values("x=3:1:-1").unwrap(), json!([3, 2, 1]));
        assert_eq!(values("x=1, 2,infinite").unwrap(), json!([1, 2, "infinite"]));
        assert_eq!(values("rules.blackjack_pays=3:2,6:5").unwrap(), json!(["3:2", "6:5"]));
    }

    #[test]
    fn endless_ranges_are_refused() {
        for text in ["x=0:1:0", "x=1:0:0.1", "x=0:1:1e-9", "x=0:1:1e-300", "x=0:inf:1", "x=[]"] {
            assert!(values(text).is_err(), "{text}");
        }
    }

    #[test]
    fn cells_follow_the_written_order_with_the_last_axis_fastest() {
        let sweep =
            Node::from_toml(Source::typed("sweep", "b.x = [1, 2]\n'a.y' = [3]\nb.z = [4, 5]")).unwrap();
        let axes = Axis::from_table(&sweep).unwrap();
        let cells: Vec<String> =
            cells(&axes).unwrap().map(|cell| cell.iter().map(|n| n.to_string()).collect()).collect();
        assert_eq!(cells, ["134", "135", "234", "235"]);
    }
}

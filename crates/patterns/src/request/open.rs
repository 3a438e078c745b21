//! Finding a patterns file, and changing its keys before it is read.

use std::path::Path;

use super::Mentions;
use crate::deck_list::is_link;
use crate::names::{folded, position};
use cutcard_input::{Location, Node, Result, ShippedFolder, Value, printable, suggest};

const LIST_EXTENSIONS: [&str; 6] = ["ydk", "ydke", "txt", "dec", "dek", "mwdeck"];

/// The patterns file at `path` or shipped under that name, with `changes` made. A deck list stands for a
/// file that holds nothing but that deck.
pub fn open(path: &Path, changes: Vec<(String, Node)>) -> Result<Node> {
    let mut file = read(path)?;
    let groups: Vec<String> = file
        .get("groups")
        .and_then(Node::as_table)
        .into_iter()
        .flatten()
        .map(|(key, _)| key.clone())
        .collect();
    let mut added = Vec::new();
    for (mut key, value) in changes {
        if let Some(name) = key.strip_prefix("groups.") {
            match position(name, &groups) {
                Some(group) => key = format!("groups.{}", groups[group]),
                None => added.push((name.to_owned(), value.clone())),
            }
        }
        file.set(&key, value)?;
    }
    // A mistyped `--set groups.NAME` would otherwise change nothing, and say nothing.
    let used = Mentions::of(&file, &[]).names;
    let is_stray =
        |name: &str| !groups.is_empty() && !name.contains('+') && !used.contains_key(&folded(name));
    match added.iter().find(|(name, _)| is_stray(name)) {
        Some((name, value)) => Err(value
            .key_error(format!(
                "unknown group `{}`: it is not in the file, and no condition or effect names it",
                printable(name)
            ))
            .remedy(suggest(name, &groups))),
        None => Ok(file),
    }
}

fn read(path: &Path) -> Result<Node> {
    let (text, list) = (path.to_string_lossy(), Location::Disk(path.to_owned()));
    let is_list = list.exists() && LIST_EXTENSIONS.iter().any(|extension| list.has_extension(extension));
    if !is_link(&text) && !is_list {
        return Node::read(&ShippedFolder("configs/patterns").find(path, "patterns file")?);
    }
    let (mut file, typed) = (Node::empty(), Node::from_option("FILE", "deck", &text));
    file.set("deck", typed.with_value(Value::Text(text.as_ref().into())))?;
    if !is_link(&text) {
        file.set("name", typed.with_value(Value::Text(list.stem().into())))?;
    }
    Ok(file)
}

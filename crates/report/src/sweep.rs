//! Naming the points of a sweep.

use indexmap::IndexSet;
use serde_json::Value as Json;

/// The value of each axis at one point of a sweep.
pub type Parameters = serde_json::Map<String, Json>;

/// The keys of all these parameters, in the order first met.
pub fn axes<'a>(all: impl Iterator<Item = &'a Parameters>) -> Vec<&'a str> {
    all.flat_map(|parameters| parameters.keys().map(String::as_str))
        .collect::<IndexSet<_>>()
        .into_iter()
        .collect()
}

/// A value as users type it, with no quotes around text.
pub fn shown(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The value on each of `axes`, which is empty where one does not apply.
pub fn values(axes: &[&str], parameters: &Parameters) -> Vec<String> {
    axes.iter().map(|&axis| parameters.get(axis).map(shown).unwrap_or_default()).collect()
}

/// A place in the sweep, such as `deck = 40, hand = 5`.
pub fn settings<'a>(parameters: impl IntoIterator<Item = (impl std::fmt::Display, &'a Json)>) -> String {
    let settings = parameters.into_iter().map(|(key, value)| format!("{key} = {}", shown(value)));
    settings.collect::<Vec<_>>().join(", ")
}

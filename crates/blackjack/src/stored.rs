//! Comparing a config that an earlier version stored with one resolved today.
//!
//! Two things keep the text of a resolved config from being enough. A new key may be filled in today that the
//! stored one lacks, so the stored one is resolved again. And a correction may make the same input play
//! otherwise today, so each has an entry in `CORRECTIONS`.

use serde_json::Value as Json;

use super::Config;
use super::optimize::OPTIONS;
use cutcard_strategy::released_deviation;

/// A change to what some input resolves to.
pub struct Correction {
    /// Turns a config resolved today into what the same input resolved to before.
    undo: fn(&mut Json),
    /// Completes "it was begun before ...".
    pub what: &'static str,
}

const CORRECTIONS: [Correction; 1] = [Correction {
    undo: one_sided_indices,
    what: "the shipped index sets were given both sides of each index",
}];

/// Gives each shipped set, and each play from one, as the first release meant it.
pub(crate) fn one_sided_indices(config: &mut Json) {
    for list in deviation_lists(config) {
        *list = texts(list).map(released_deviation).collect();
    }
}

/// Whether it gives a set by name, as a config does whose sweep changes which keys a strategy has.
/// Its text then says nothing of which version of the set was played.
pub(crate) fn names_a_set(config: &Json) -> bool {
    deviation_lists(&mut config.clone()).iter().any(|list| texts(list).any(|play| !play.contains(':')))
}

fn deviation_lists(config: &mut Json) -> Vec<&mut Json> {
    let tables = config.as_object_mut().into_iter().flatten();
    let lists = tables.flat_map(|(key, value)| match (key.as_str(), value) {
        ("strategies", Json::Array(all)) => {
            all.iter_mut().filter_map(|one| one.pointer_mut("/count/deviations")).collect()
        }
        ("sweep", axes) => axes
            .get_mut("strategy.count.deviations")
            .and_then(Json::as_array_mut)
            .into_iter()
            .flatten()
            .collect(),
        _ => Vec::new(),
    });
    lists.collect()
}

/// A lone text is a list of one.
fn texts(list: &Json) -> impl Iterator<Item = &str> {
    list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice).iter().filter_map(Json::as_str)
}

/// How a stored config stands to today's.
pub enum Agreement {
    Same,
    /// It comes of the same input, but before a correction. `config` is today's with that undone.
    Before {
        correction: &'static Correction,
        config: Json,
    },
    /// They disagree on this dotted key.
    Differs(String),
}

/// The top-level keys that say only how long a run is.
pub const LENGTH: [&str; 2] = ["rounds", "precision"];

/// Compares two resolved configs, but for the top-level keys in `free`.
pub fn compare(stored: &Json, own: &Json, free: &[&str]) -> Agreement {
    let Some(key) = differing_key(stored, own, free) else { return Agreement::Same };
    let Some(stored) = resolved_again(stored) else { return Agreement::Differs(key) };
    let differing =
        |own: &Json| resolved_again(own).map_or(Some(key.clone()), |own| differing_key(&stored, &own, free));
    let Some(key) = differing(own) else { return Agreement::Same };
    let before = CORRECTIONS.iter().find_map(|correction| {
        let mut config = own.clone();
        (correction.undo)(&mut config);
        (config != *own && differing(&config).is_none()).then_some(Agreement::Before { correction, config })
    });
    before.unwrap_or(Agreement::Differs(key))
}

/// Whether both come of the same input. It serves the configs of every kind of result.
pub fn is_same_config(stored: &Json, own: &Json) -> bool {
    stored == own || !matches!(compare(stored, own, &[]), Agreement::Differs(_))
}

/// The config as today's version writes it, if it is one of blackjack.
fn resolved_again(config: &Json) -> Option<Json> {
    let mut config = config.clone();
    let options = config.as_object_mut()?.shift_remove(OPTIONS);
    let mut resolved = Config::from_json(&config, "the stored config").plan().ok()?.resolved;
    resolved.as_object_mut()?.extend(options.map(|options| (OPTIONS.to_owned(), options)));
    Some(resolved)
}

/// A dotted key, outside `free`, on which two configs disagree. Axes in another order do too.
fn differing_key(a: &Json, b: &Json, free: &[&str]) -> Option<String> {
    let (Some(own), Some(other)) = (a.as_object(), b.as_object()) else { return Some(String::new()) };
    let written = |config: &Json, key: &str| config[key].to_string();
    let differs = |key: &&String| !free.contains(&key.as_str()) && written(a, key) != written(b, key);
    let key = own.keys().chain(other.keys()).find(differs)?;
    let inner = differing_key(&a[key], &b[key], &[]).filter(|inner| !inner.is_empty());
    Some(inner.map_or(key.clone(), |inner| format!("{key}.{inner}")))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn resolved(config: &Json) -> Json {
        Config::from_json(config, "test").plan().unwrap().resolved
    }

    #[test]
    fn a_key_that_the_stored_config_lacks_counts_as_its_default() {
        let mut stored = resolved(&json!({}));
        stored["rules"].as_object_mut().unwrap().shift_remove("resplit_aces").unwrap();
        assert!(is_same_config(&stored, &resolved(&json!({}))));
        let other = resolved(&json!({ "rules": { "resplit_aces": true } }));
        assert!(
            matches!(compare(&stored, &other, &[]), Agreement::Differs(key) if key == "rules.resplit_aces")
        );
    }
}

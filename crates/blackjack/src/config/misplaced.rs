//! Known keys written under the wrong table, which is an easy slip in TOML.

use super::Config;
use cutcard_game::Rules;
use cutcard_input::{Node, Result};
use cutcard_sim::Bankroll;
use cutcard_strategy::POLICY_KEYS;
use cutcard_strategy::Section;

/// Says where such a key belongs.
pub(crate) fn refuse_misplaced(root: &Node) -> Result<()> {
    let refuse = |node: &Node, key: &str, remedy: String| {
        Err(node.key_error(format!("unknown key `{key}` here: it is out of place")).remedy(remedy))
    };
    for (key, node) in root.table()?.iter().filter(|(key, _)| !Config::KEYS.contains(&key.as_str())) {
        let is_of = |keys: &[&str]| keys.contains(&key.as_str());
        if is_of(&super::STUDY_KEYS) {
            return refuse(
                node,
                key,
                "it belongs to a study: give this config to `cutcard study`".to_owned(),
            );
        }
        if is_of(&POLICY_KEYS) || is_of(&["policy", "count", "bet", "side_bets"]) {
            let remedy = "it belongs to a strategy: put it under [[strategies]], or play a strategy file with --strategy";
            return refuse(node, key, remedy.to_owned());
        }
        if let Some(table) =
            is_of(&Rules::KEYS).then_some("rules").or(is_of(Bankroll::KEYS).then_some("bankroll"))
        {
            return refuse(node, key, format!("put it under [{table}], or write `{table}.{key}`"));
        }
    }
    for table in ["rules", "bankroll"] {
        for key in ["name", "seed", "rounds", "precision", "luck_adjusted", "strategies"] {
            let node = root.get(table).and_then(|table| table.get(key));
            if let Some(node) = node.filter(|_| (table, key) != ("bankroll", "rounds")) {
                return refuse(
                    node,
                    key,
                    format!("it does not belong under [{table}]: move it above the first table"),
                );
            }
        }
    }
    Ok(())
}

//! Keys that the rest of a config leaves with nothing to do.

use indexmap::IndexSet;

use super::PlanCell;
use cutcard_game::{Decks, Rules, Shuffle};
use cutcard_input::{Axis, Node, printable};

type Test = fn(&Rules) -> bool;

/// Whether a rule is set, whether it has any use, and the warning if it has none in any cell.
const IDLE_RULES: [(Test, Test, &str); 3] = [
    (
        |rules| rules.penetration != Rules::default().penetration,
        |rules| rules.rounds_per_shoe.is_none(),
        "`rules.penetration` changes nothing, since `rounds_per_shoe` takes the place of the cut card",
    ),
    (
        |rules| rules.face_down,
        |rules| rules.other_players > 0,
        "`rules.face_down` changes nothing, since it hides other players' cards and there are none",
    ),
    (
        |rules| !rules.bonus_after_split,
        |rules| !rules.bonuses.is_empty(),
        "`rules.bonus_after_split` changes nothing, since there are no `bonuses`",
    ),
];

/// A warning for each such key that the user has set.
pub(super) fn warnings(root: &Node, axes: &[Axis], cells: &[PlanCell]) -> IndexSet<String> {
    let mut warnings = IndexSet::new();
    let rules = || cells.iter().map(|cell| &cell.game.rules);
    for (is_set, has_use, warning) in IDLE_RULES {
        if rules().any(is_set) && !rules().any(has_use) {
            warnings.insert(warning.to_owned());
        }
    }
    if rules().any(|rules| rules.shuffle == Shuffle::CutCard) {
        return warnings;
    }
    let swept = axes.iter().filter(|axis| axis.key == "rules.shuffle").flat_map(|axis| &axis.values);
    let mut shuffles = swept.chain(root.get("rules").and_then(|rules| rules.get("shuffle")));
    if rules().all(|rules| rules.decks == Decks::Infinite)
        && shuffles.any(|shuffle| shuffle.word().as_deref() == Some("cut-card"))
    {
        warnings.insert(
            "`rules.shuffle` = cut-card is not played, since an infinite shoe has no cut card".into(),
        );
    }
    if rules().any(|rules| rules.penetration != Rules::default().penetration) {
        warnings.insert("`rules.penetration` changes nothing, since every round has a fresh shoe".into());
    }
    let follows_count = |PlanCell { strategy, .. }: &&PlanCell| {
        strategy.bet.follows_count() || strategy.side_bets.iter().any(|bet| bet.follows_count())
    };
    for cell in cells.iter().filter(follows_count) {
        warnings.insert(format!(
            "`{}` never changes its bet, since every round has a fresh shoe and so the same count",
            printable(&cell.strategy.name)
        ));
    }
    warnings
}

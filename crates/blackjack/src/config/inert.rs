//! Keys that the rest of a config leaves with nothing to do.

use indexmap::IndexSet;

use super::PlanCell;
use cutcard_game::{Decks, Rules, Shuffle};
use cutcard_input::{Axis, Node, printable};

/// A warning for each such key that the user has set.
pub(super) fn warnings(root: &Node, axes: &[Axis], cells: &[PlanCell]) -> IndexSet<String> {
    let mut warnings = IndexSet::new();
    let rules = || cells.iter().map(|cell| &cell.game.rules);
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
    for cell in cells.iter().filter(|cell| cell.strategy.bet.ramp.flat().is_none()) {
        warnings.insert(format!(
            "`{}` never changes its bet, since every round has a fresh shoe and so the same count",
            printable(&cell.strategy.name)
        ));
    }
    warnings
}

//! Joining the groups that neither the effects nor the conditions tell apart.

use indexmap::IndexSet;

use super::Action;
use crate::exact::Matcher;
use crate::game::Game;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Class {
    /// The effects that its cards have, a bit for each.
    pub effects: u16,
    /// The searches that can find them.
    pub found_by: u16,
    /// The most cards that playing one gives, beyond replacing itself.
    pub extra_cards: usize,
    /// Its class in the goal's matcher, and in that of the condition being scored.
    pub in_matcher: [usize; 2],
    /// When scoring, it matters which of two groups with one effect is played first, so they stay apart.
    lone_group: Option<usize>,
}

/// The playable classes come first. The last is the blanks: cards that do nothing and that nothing counts.
pub(super) struct Classes {
    pub list: Vec<Class>,
    pub of_group: Vec<usize>,
    pub playable: usize,
    /// One for the goal alone, or two with a condition being scored.
    pub conditions: usize,
}

impl Classes {
    pub fn new(game: &Game, scored: Option<&Matcher>) -> Self {
        let class = |group: usize| {
            let effects = effect_bits(game, |effect| game.effects[effect].groups.contains(&group));
            let finds = |effect: usize| matches!(&game.effects[effect].action, Action::Search(targets) if targets.contains(&group));
            let own = game.effects.iter().filter(|effect| effect.groups.contains(&group));
            Class {
                effects,
                extra_cards: own.map(|effect| effect.action.cards_gained() - 1).max().unwrap_or(0),
                found_by: effect_bits(game, finds),
                in_matcher: [game.goal().class_of[group], scored.map_or(0, |scored| scored.class_of[group])],
                lone_group: (effects != 0 && scored.is_some()).then_some(group),
            }
        };
        let in_matcher = [game.goal().idle_class(), scored.map_or(0, Matcher::idle_class)];
        let blank = Class { effects: 0, found_by: 0, extra_cards: 0, in_matcher, lone_group: None };
        let by_group: Vec<Class> = (0..game.goal().class_of.len()).map(class).collect();
        let mut classes: IndexSet<Class> = by_group.iter().copied().chain([blank]).collect();
        classes.sort_by_key(|class| (class.effects == 0, *class == blank));
        Self {
            of_group: by_group.iter().filter_map(|class| classes.get_index_of(class)).collect(),
            playable: classes.iter().filter(|class| class.effects != 0).count(),
            list: classes.into_iter().collect(),
            conditions: 1 + usize::from(scored.is_some()),
        }
    }

    pub fn blank(&self) -> usize {
        self.list.len() - 1
    }
}

/// Each group's class, where groups of one class are alike to the goal and to every effect.
pub(crate) fn goal_classes(game: &Game) -> Vec<usize> {
    if game.effects.is_empty() { game.goal().class_of.clone() } else { Classes::new(game, None).of_group }
}

/// A bit for each effect that is `wanted`.
pub(super) fn effect_bits(game: &Game, wanted: impl Fn(usize) -> bool) -> u16 {
    (0..game.effects.len()).filter(|&effect| wanted(effect)).map(|effect| 1 << effect).sum()
}

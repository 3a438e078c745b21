//! What each effect adds to the goal's chance.

use super::points;
use crate::result::{EffectConfig, Patterns};
use cutcard_report::number::exact_share;
use cutcard_report::{Document, Grid};

pub(super) fn answer(result: &Patterns) -> Option<String> {
    Some(format!("Without the effects it is {}.", exact_share(result.effects.as_ref()?.all.without)))
}

pub(super) fn add(result: &Patterns, document: &mut Document) {
    let (config, values) = (&result.config, result.effects.as_ref());
    let Some(goal) = config.goal.as_ref().filter(|_| !config.effects.is_empty()) else { return };
    document.heading("Effects");
    let mut grid = Grid::new(
        2,
        ["cards", "effect"]
            .into_iter()
            .chain(values.into_iter().flat_map(|_| ["chance without it", "it adds"])),
    );
    let each = config.effects.iter().map(|(name, effect)| {
        (name.as_str(), words(effect), values.and_then(|values| values.each.get(name)))
    });
    let all = values
        .filter(|values| values.each.len() > 1)
        .map(|values| ("all together", String::new(), Some(&values.all)));
    for (name, effect, value) in each.chain(all) {
        let figures = value.into_iter().flat_map(|value| [exact_share(value.without), points(value.adds)]);
        grid.row([name.to_owned(), effect].into_iter().chain(figures));
    }
    document.push(grid);
    if values.is_some() {
        document.note(format!(
            "Each adds so many percentage points to \"{goal}\", over the same deck with that effect gone and the others kept. \
             An effect is played only where it helps \"{goal}\", and that one play scores every condition."
        ));
    }
}

fn words(effect: &EffectConfig) -> String {
    let parts = [
        effect.banish.map(|cards| format!("banish {cards}")),
        effect.draw.map(|cards| format!("draw {cards}")),
        effect.look.map(|cards| format!("look at {cards}")),
        effect.take.map(|cards| format!("take {cards}")),
        (!effect.search.is_empty()).then(|| format!("search for {}", effect.search.join(" or "))),
        effect.once.then(|| "once a turn".into()),
        effect.no_more_draws.then(|| "then no more draws".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

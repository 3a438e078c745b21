//! Parts of a request that do less, or other, than the user may think.

use super::Request;
use super::setup::Setting;
use crate::deck_list::Format;
use crate::exact::Going;
use crate::names::folded;
use cutcard_input::Node;

pub(super) fn warnings(request: &Request, file: &Node) -> Vec<String> {
    let mut warnings = request.deck_list.iter().flat_map(|list| list.warnings.clone()).collect::<Vec<_>>();
    warnings.extend(
        [overridden_draws(request, file), unused_keeps(request), first_draw(request)].into_iter().flatten(),
    );
    for axis in &request.axes {
        let value = axis.key.split('.').try_fold(file, Node::get);
        if value.is_some_and(|value| value.location().is_none()) && axis.values[0].location().is_some() {
            warnings.push(format!(
                "the file sweeps `{}`, so the value that was set holds only outside the sweep",
                axis.key
            ));
        }
    }
    warnings
}

/// How the list was read, where that is no cause for alarm.
pub(super) fn notes(request: &Request, file: &Node) -> Vec<String> {
    let Some(list) = &request.deck_list else { return Vec::new() };
    let tags = list.main.iter().flat_map(|entry| &entry.tags);
    let tags_lands = tags.map(|tag| folded(tag)).any(|tag| tag == "land" || tag == "lands");
    let counts_basics = request.groups.roles.iter().any(|role| role == "land")
        && !tags_lands
        && file.get("groups").and_then(|groups| groups.get("land")).is_none();
    let basics = counts_basics.then(|| "`land` is the basic lands: tag any others with #land.".to_owned());
    list.notes.iter().cloned().chain(basics).collect()
}

fn overridden_draws(request: &Request, file: &Node) -> Option<String> {
    let (deal, written) = (request.base.options.deal, |key| file.get(key).and_then(Node::as_number));
    (written("draws")? != deal.draws as f64 || written("turns")? != deal.turns() as f64).then(|| {
        format!(
            "`turns` and `draws` disagree: the game is played with turns = {} and draws = {}",
            deal.turns(),
            deal.draws
        )
    })
}

fn unused_keeps(request: &Request) -> Option<String> {
    let (keeps, times) = (request.base.options.mulligan.as_ref()?.keep.len(), request.base.options.times()?);
    (keeps > times && !request.settings.contains(&Setting::Times)).then(|| {
        format!("`mulligan.keep` has a condition for hand {keeps}, but with times = {times} hand {} is always kept", times + 1)
    })
}

fn first_draw(request: &Request) -> Option<String> {
    let is_pokemon = request.deck_list.as_ref()?.format == Format::Pokemon;
    (is_pokemon && request.base.options.deal.going == Some(Going::First)).then(|| {
        "going first draws no card on turn 1, but in Pokémon it does: set `going = \"second\"`".into()
    })
}

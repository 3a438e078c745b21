//! Reading `[split]`.

use super::Groups;
use crate::deck_list::MAX_DECK;
use crate::exact::Bounds;
use cutcard_input::{Error, Node, Result, Value};

/// Groups that `[split]` does not name stay as they are, except that `other` takes up the difference.
pub(super) fn read_bounds(table: &Node, groups: &Groups, deck: usize) -> Result<Bounds> {
    let mut bounds = Bounds { least: groups.sizes.clone(), most: groups.sizes.clone() };
    let other = groups.sizes.len() - 1;
    (bounds.least[other], bounds.most[other]) = (0, deck);
    for (key, node) in table.table()? {
        let group = groups.find(key).map_err(|error| node.locate_key(error))?;
        let (least, most) = ends(node)?;
        (bounds.least[group], bounds.most[group]) = (least, most.min(deck.max(least)));
    }
    let [least, most] = [&bounds.least, &bounds.most].map(|ends| ends.iter().sum::<usize>());
    if !(least..=most).contains(&deck) {
        let cause = format!("these bounds allow {least} to {most} cards in all, but the deck has {deck}");
        return Err(
            table.locate_key(Error::input(cause).remedy("widen them; a group with no bounds keeps its size"))
        );
    }
    Ok(bounds)
}

/// `{ from = 6, to = 12 }` with either end left out, `[6, 12]`, `"6:12"`, or one number.
fn ends(node: &Node) -> Result<(usize, usize)> {
    let cards = |node: &Node| node.integer(0..=MAX_DECK).map(usize::from);
    let part = |text: &str| cards(&node.with_value(Value::Text(text.into())));
    let (least, most) = match (node.as_text().and_then(|text| text.split_once(':')), node.items()) {
        _ if node.as_table().is_some() => {
            let fields = node.fields(&["from", "to"])?;
            (fields.read("from", cards)?.unwrap_or(0), fields.read("to", cards)?.unwrap_or(MAX_DECK.into()))
        }
        (Some((least, most)), _) => (part(least)?, part(most)?),
        (_, [least, most]) => (cards(least)?, cards(most)?),
        _ => cards(node).map(|size| (size, size)).map_err(|error| {
            error.remedy("write bounds as `{ from = 6, to = 12 }`, or `6:12` in an option")
        })?,
    };
    if least > most {
        return Err(node
            .error(format!("no size is at least {least} and at most {most}"))
            .remedy("swap the ends"));
    }
    Ok((least, most))
}

//! A first answer for a deck list that comes with no question.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::request::Request;
use crate::result::{CopiesHeld, Overview};
use cutcard_stats::combinatorics::hypergeometric;

pub(super) fn of_bare_list(request: &Request) -> Option<Overview> {
    let list = request.deck_list.as_ref().filter(|_| request.conditions.is_empty())?;
    let (groups, base) = (&request.groups, &request.base);
    let (deck, seen) = (base.deck as u64, base.options.deal.seen() as u64);
    let held = |(copies, names): (usize, Vec<String>)| {
        let exactly = |held: usize| match seen.checked_sub(held as u64) {
            Some(rest) => hypergeometric(&[(copies as u64, held as u64), (deck - copies as u64, rest)]),
            None => 0.0,
        };
        CopiesHeld { names, copies, exactly: std::array::from_fn(exactly) }
    };
    let roles = groups.roles[..groups.roles.len() - 1].iter().enumerate().map(|(role, name)| {
        (groups.with_role(role).map(|group| base.sizes[group]).sum(), vec![name.clone()])
    });
    let mut copies: IndexMap<&str, usize> = IndexMap::new();
    list.main.iter().for_each(|entry| *copies.entry(&entry.name).or_default() += entry.copies);
    let mut by_copies: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    copies.into_iter().for_each(|(name, copies)| by_copies.entry(copies).or_default().push(name.to_owned()));
    Some(Overview {
        file: list.path.clone(),
        roles: roles.map(held).collect(),
        cards: by_copies.into_iter().rev().map(held).collect(),
    })
}

//! The exact chance of each line: every set of opening cards, and for each, every way that the dealer draws.
//!
//! The player's own draws are left out. They are unseen when the bet is made, so they change no chance.

use cutcard_game::{Card, DealerPart, Face, Hand, LineTable, Lines, Opening, Rules, Shoe};
use rustc_hash::FxHashMap;

use crate::{Pays, Unseen};

/// The chance that each line pays, from the top, and last that the bet loses.
#[derive(Clone, Debug)]
pub struct Odds(pub Vec<f64>);

/// What the removal of one card adds to the EV.
#[derive(Clone, Debug)]
pub struct Effects {
    /// For each face that may be left.
    pub faces: Vec<FaceEffect>,
}

#[derive(Clone, Copy, Debug)]
pub struct FaceEffect {
    pub face: Face,
    /// Its chance to be the next card.
    pub share: f64,
    pub effect: f64,
}

impl Odds {
    /// `None` if the cards could run out before the bet is settled.
    pub fn new(table: &LineTable, rules: &Rules, unseen: &Unseen) -> Option<Self> {
        Dealing::new(table, rules).odds(unseen)
    }

    pub fn ev(&self, pays: &Pays) -> f64 {
        self.mean(pays, |won| won)
    }

    pub fn sd(&self, pays: &Pays) -> f64 {
        let ev = self.ev(pays);
        self.mean(pays, |won| (won - ev).powi(2)).sqrt()
    }

    fn mean(&self, pays: &Pays, of: impl Fn(f64) -> f64) -> f64 {
        pays.to_one().chain([-1.0]).zip(&self.0).map(|(won, chance)| chance * of(won)).sum()
    }
}

impl Effects {
    /// `None` in an infinite shoe, and if one card fewer could be too few.
    pub fn new(table: &LineTable, pays: &Pays, rules: &Rules, unseen: &Unseen) -> Option<Self> {
        let mut dealing = Dealing::new(table, rules);
        let ev = dealing.odds(unseen).filter(|_| !unseen.values.is_infinite())?.ev(pays);
        let faces = draws(unseen).map(|(face, share)| {
            Some(FaceEffect { face, share, effect: dealing.odds(&unseen.without(face)?)?.ev(pays) - ev })
        });
        Some(Self { faces: faces.collect::<Option<_>>()? })
    }

    /// That of a card of this value whose face is not known, unless none is left.
    pub fn of_value(&self, card: Card) -> Option<f64> {
        let faces = self.faces.iter().filter(|own| own.face.card() == card);
        let (sum, share) =
            faces.fold((0.0, 0.0), |(sum, share), own| (sum + own.share * own.effect, share + own.share));
        (share > 0.0).then(|| sum / share)
    }
}

/// The lines that the dealer's hand may fit, each with its chance.
type DealerOdds = Vec<(Lines, f64)>;

struct Dealing<'a> {
    table: &'a LineTable,
    rules: &'a Rules,
    /// By the values left, and the dealer's cards so far. `None` where the cards could run out.
    dealer_odds: FxHashMap<(Shoe, Hand), Option<DealerOdds>>,
}

impl<'a> Dealing<'a> {
    fn new(table: &'a LineTable, rules: &'a Rules) -> Self {
        Self { table, rules, dealer_odds: FxHashMap::default() }
    }

    fn odds(&mut self, unseen: &Unseen) -> Option<Odds> {
        let (mut odds, seen) =
            (vec![0.0; self.table.lines + 1], self.table.sees.iter().filter(|&&sees| sees));
        if usize::from(unseen.values.cards()) < seen.count() {
            return None;
        }
        self.deal(0, [LineTable::any_face(Card::ACE); 3], unseen, 1.0, &mut odds)?;
        Some(Odds(odds))
    }

    /// Deals the opening from `place` on, and adds `chance` to the `odds` among all that can follow.
    fn deal(
        &mut self,
        place: usize,
        mut opening: Opening,
        unseen: &Unseen,
        chance: f64,
        odds: &mut [f64],
    ) -> Option<()> {
        let table = self.table;
        let Some(place) = (place..opening.len()).find(|&place| table.sees[place]) else {
            let dealer = if table.sees[2] { Hand::of(&[opening[2].card()]) } else { Hand::default() };
            for &(lines, share) in self.dealer_odds(unseen.values, dealer)? {
                odds[table.top(table.fitting_cards(opening) & lines)] += chance * share;
            }
            return Some(());
        };
        let settles = table.dealer_part == DealerPart::Nothing && !table.sees[place + 1..].contains(&true);
        for (face, share) in draws(unseen) {
            opening[place] = face;
            match settles {
                true => odds[table.top(table.fitting_cards(opening))] += chance * share,
                false => self.deal(place + 1, opening, &unseen.without(face)?, chance * share, odds)?,
            }
        }
        Some(())
    }

    fn dealer_odds(&mut self, shoe: Shoe, dealer: Hand) -> Option<&DealerOdds> {
        let (table, rules) = (self.table, self.rules);
        let known = self.dealer_odds.entry((shoe, dealer)).or_insert_with(|| {
            let mut odds = DealerOdds::new();
            draw_dealer(table, rules, (shoe, dealer), 1.0, &mut odds).map(|()| odds)
        });
        known.as_ref()
    }
}

fn draws(unseen: &Unseen) -> impl Iterator<Item = (Face, f64)> + use<> {
    Face::all().zip(unseen.chances()).filter(|&(_, share)| share > 0.0)
}

/// Adds `chance` to the `odds` among all the ways in which the dealer's hand can go on.
fn draw_dealer(
    table: &LineTable,
    rules: &Rules,
    (shoe, dealer): (Shoe, Hand),
    chance: f64,
    odds: &mut DealerOdds,
) -> Option<()> {
    if !table.needs_dealer_card(dealer, rules) {
        let lines = table.fitting_dealer(dealer.into());
        match odds.iter_mut().find(|(known, _)| *known == lines) {
            Some((_, sum)) => *sum += chance,
            None => odds.push((lines, chance)),
        }
        return Some(());
    }
    let each = (shoe.cards() > 0).then(|| chance / f64::from(shoe.cards()))?;
    Card::ALL.into_iter().filter(|&card| shoe.count(card) > 0).try_for_each(|card| {
        draw_dealer(
            table,
            rules,
            (shoe.without(card)?, dealer.with(card)),
            each * f64::from(shoe.count(card)),
            odds,
        )
    })
}

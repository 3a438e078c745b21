//! Giving a round the cards that it asks for.

use super::{Event, Phase, Round};
use crate::{Card, HoleCard, Rules, Suit};

/// What hands out a round's cards, and hears what happens to them.
pub trait Dealing {
    /// The next card, if there is one. Its suit may be left out unless [`Rules::reads_suits`].
    fn draw(&mut self) -> Option<(Card, Option<Suit>)>;

    fn watch(&mut self, event: Event);
}

struct OneCard<W> {
    card: Option<(Card, Option<Suit>)>,
    watch: W,
}

impl<W: FnMut(Event)> Dealing for OneCard<W> {
    #[inline(always)]
    fn draw(&mut self) -> Option<(Card, Option<Suit>)> {
        self.card.take()
    }

    #[inline(always)]
    fn watch(&mut self, event: Event) {
        (self.watch)(event);
    }
}

impl<const SEATS: usize> Round<SEATS> {
    /// Answers [`super::Next::Card`]. `suit` may be left out unless [`Rules::reads_suits`].
    pub fn deal(&mut self, rules: &Rules, card: Card, suit: Option<Suit>, watch: &mut impl FnMut(Event)) {
        let mut dealing = OneCard { card: Some((card, suit)), watch };
        self.deal_opening(rules, &mut dealing);
        self.deal_draws(rules, &mut dealing);
        assert!(dealing.card.is_none(), "the round did not ask for a card");
    }

    /// Takes the cards that it asks for before any decision. It gives `None` if they run out first.
    #[inline(always)]
    pub fn deal_opening(&mut self, rules: &Rules, dealing: &mut impl Dealing) -> Option<()> {
        while self.phase == Phase::FirstCard {
            self.deal_opening_card(rules, dealing)?;
            if !self.move_to_next_seat() {
                self.phase = Phase::UpCard;
            }
        }
        if self.phase == Phase::UpCard {
            (self.up, self.phase) = (dealing.draw()?.0, Phase::SecondCard);
            self.show_dealers(self.up, &mut watcher(dealing));
        }
        while self.phase == Phase::SecondCard {
            self.deal_opening_card(rules, dealing)?;
            match (self.move_to_next_seat(), rules.hole_card) {
                (true, _) => {}
                (false, HoleCard::Peek) => self.phase = Phase::HoleCard,
                (false, _) => self.make_offers(rules, &mut watcher(dealing)),
            }
        }
        if self.phase == Phase::HoleCard {
            let card = *self.hole.insert(dealing.draw()?.0);
            dealing.watch(Event::HoleDealt { card });
            self.make_offers(rules, &mut watcher(dealing));
        }
        Some(())
    }

    /// The same for the cards that hands and the dealer draw, up to the next decision.
    #[inline(always)]
    pub fn deal_draws(&mut self, rules: &Rules, dealing: &mut impl Dealing) -> Option<()> {
        while self.phase == Phase::HandCard {
            self.deal_to_hand(rules, true, dealing)?;
            self.turn_up_if_due(dealing);
            self.play_on(rules, &mut watcher(dealing));
        }
        while self.phase == Phase::DealerCard {
            self.show_dealers(dealing.draw()?.0, &mut watcher(dealing));
            self.draw_or_end(rules, &mut watcher(dealing));
        }
        Some(())
    }

    #[inline(always)]
    fn deal_opening_card(&mut self, rules: &Rules, dealing: &mut impl Dealing) -> Option<()> {
        let face_down = SEATS > 1 && rules.face_down && !self.seating.players_seats().contains(&self.seat());
        self.deal_to_hand(rules, !face_down, dealing)?;
        if face_down {
            self.seats[self.seat()].face_down = self.held().cards;
            self.turn_up_if_due(dealing);
        }
        Some(())
    }

    #[inline(always)]
    fn deal_to_hand(&mut self, rules: &Rules, face_up: bool, dealing: &mut impl Dealing) -> Option<()> {
        let (card, suit) = dealing.draw()?;
        self.held_mut().take(rules, card, suit);
        dealing.watch(Event::Dealt { seat: self.seat(), card, hand: self.held().cards, face_up });
        Some(())
    }

    #[inline(always)]
    fn turn_up_if_due(&mut self, dealing: &mut impl Dealing) {
        if SEATS > 1 && !self.seats[self.seat()].face_down.is_empty() && self.held().is_turned_up() {
            self.turn_up(self.seat(), &mut watcher(dealing));
        }
    }
}

#[inline(always)]
fn watcher(dealing: &mut impl Dealing) -> impl FnMut(Event) {
    #[inline(always)]
    |event| dealing.watch(event)
}

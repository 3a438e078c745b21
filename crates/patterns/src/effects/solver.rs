//! The best chance of the goal from any state.
//!
//! ```text
//! best(state)        = the most, over its moves, of after(state, move)
//! after(state, move) = the mean, over the cards shown, of the most, over the cards taken, of best(next)
//! ```
//!
//! Each state is solved once. Moves are left out only where another is provably as good.

use super::classes::Classes;
use super::model::{Model, Offer, Reveal, State, Then};
use super::pile::{ClassSet, Pile, choose};
use super::sets::{Choices, Link, STEPS_PER_CHOICE, STEPS_PER_STATE, Set, Sets};
use super::{Action, Move, Position, is_better};
use crate::exact::{Attempt, Standing, StepLimit, best_cards_to_hold, merged};
use crate::game::Game;
use cutcard_input::Result;

pub(crate) struct Solver<'a> {
    pub(super) model: Model<'a>,
    pub(super) classes: Classes,
    pub(super) limit: StepLimit,
    /// Each links to the reveals of the moves that are worth trying.
    states: Sets<State, Vec<Link>>,
    reveals: Sets<Reveal, RevealLinks>,
    more_cards_never_hurt: bool,
}

struct RevealLinks {
    /// All the classes but those of which one card shown meets the goal, whatever else is shown.
    undecided: ClassSet,
    /// Those that can only help. A card that a search could find is not such a card: the search may want it in the deck.
    better_than_blanks: ClassSet,
    choices: Choices<Link>,
}

impl<'a> Solver<'a> {
    /// The game must have passed [`super::check_size`].
    pub fn new(game: &'a Game) -> Result<Self> {
        let model = Model::new(game)?;
        Ok(Self {
            more_cards_never_hurt: game.goal().only_needs() && !model.counts_playable_cards,
            model,
            classes: Classes::new(game, None),
            limit: StepLimit::for_effects(),
            states: Sets::new(),
            reveals: Sets::new(),
        })
    }

    /// A condition's chance in a deck, when the goal is played for. It is NaN if no hand is ever kept.
    pub fn chance(&mut self, condition: usize, sizes: &[usize]) -> Result<f64> {
        let game = self.model.game;
        if condition != game.goal {
            return super::scorer::score(self, &game.conditions[condition], sizes);
        }
        let merged = merged(sizes, None, &[game.mulligans.classes(), vec![&self.classes.of_group]].concat());
        game.mulligans.mean(&merged, |attempt, hand| {
            let position = self.best_opening(&merged, attempt, hand)?;
            self.rate(&position, None)
        })
    }

    /// The goal's chance from a position: after the move given, or else after the best.
    pub fn rate(&mut self, position: &Position, chosen: Option<Move>) -> Result<f64> {
        let (state, unseen) = self.model.state(&self.classes, position)?;
        let chosen = match chosen {
            None => return self.link(state).and_then(|link| self.best(link, unseen)),
            Some(Move::EndTurn) => Move::EndTurn,
            Some(Move::Play { effect, card }) => Move::Play { effect, card: self.classes.of_group[card] },
        };
        self.link_move(state, chosen).and_then(|link| self.after(link, unseen))
    }

    pub fn steps_taken(&self) -> u64 {
        self.limit.spent()
    }

    /// The position once the right cards of a kept hand are on the bottom.
    pub(super) fn best_opening(
        &mut self,
        sizes: &[usize],
        attempt: Attempt,
        hand: &[usize],
    ) -> Result<Position> {
        let class_of = self.classes.of_group.clone();
        let rate = |held: &[usize]| self.rate(&Position::opening(sizes, hand, held), None);
        Ok(Position::opening(
            sizes,
            hand,
            &best_cards_to_hold(hand, attempt.held, &class_of, rate, is_better)?,
        ))
    }

    /// The goal's best chance in a state.
    #[inline(always)]
    pub(super) fn best(&mut self, state: Link, unseen: Pile) -> Result<f64> {
        let set = match state {
            Link::Decided(is_met) => return Ok(is_met.into()),
            Link::Set(set) => set,
        };
        let unseen = self.states[set].simplified(unseen);
        self.states[set].known(unseen).map_or_else(|| self.solve(set, unseen), Ok)
    }

    #[inline(never)]
    fn solve(&mut self, set: u32, unseen: Pile) -> Result<f64> {
        cutcard_job::stop_if_cancelled();
        self.limit.spend(STEPS_PER_STATE)?;
        let mut best = 0.0;
        for nth in 0..self.states[set].links.len() {
            if best < 1.0 {
                best = self.after(self.states[set].links[nth], unseen)?.max(best);
            }
        }
        Ok(self.states[set].remember(unseen, best))
    }

    /// The goal's chance after a move, or 0 if its price cannot be paid.
    pub(super) fn after(&mut self, reveal: Link, unseen: Pile) -> Result<f64> {
        let set = match reveal {
            Link::Decided(is_met) => return Ok(is_met.into()),
            Link::Set(set) => set,
        };
        let unseen = self.reveals[set].simplified(unseen);
        // One card is quicker to draw again than to remember.
        if self.reveals.shared(set).cards <= 1 {
            return self.mean_over_cards_shown(set, unseen);
        }
        if let Some(chance) = self.reveals[set].known(unseen) {
            return Ok(chance);
        }
        self.limit.spend(STEPS_PER_STATE)?;
        let chance = self.mean_over_cards_shown(set, unseen)?;
        Ok(self.reveals[set].remember(unseen, chance))
    }

    fn mean_over_cards_shown(&mut self, set: u32, unseen: Pile) -> Result<f64> {
        let reveal = *self.reveals.shared(set);
        let Some(cards) = reveal.cards_shown(unseen) else { return Ok(0.0) };
        let pile = unseen & self.reveals[set].links.undecided;
        let all = choose(unseen.cards(), cards);
        let mut good = all - choose(pile.cards(), cards);
        pile.each_pattern(
            cards,
            #[inline(always)]
            |shown, ways| {
                self.best_choice(set, &reveal, reveal.offer(unseen, shown)).map(|best| good += ways * best)
            },
        )?;
        Ok((good / all).min(1.0))
    }

    #[inline(always)]
    fn best_choice(&mut self, set: u32, reveal: &Reveal, offer: Offer) -> Result<f64> {
        if offer.take == offer.cards.cards() {
            return self.after_taking(set, reveal, offer, offer.cards);
        }
        let (helpful, blank, mut best) =
            (self.reveals[set].links.better_than_blanks, self.classes.blank(), 0.0);
        offer.cards.each_pattern(
            offer.take,
            #[inline(always)]
            |taken, _| {
                let prefers_blank = taken.count(blank) > 0 && (offer.cards - taken) & helpful != Pile::EMPTY;
                if best < 1.0 && !prefers_blank {
                    best = self.after_taking(set, reveal, offer, taken)?.max(best);
                }
                Ok(())
            },
        )?;
        Ok(best)
    }

    #[inline(always)]
    fn after_taking(&mut self, set: u32, reveal: &Reveal, offer: Offer, taken: Pile) -> Result<f64> {
        self.limit.spend(STEPS_PER_CHOICE)?;
        let next = match *self.reveals[set].links.choices.after(&offer, taken) {
            Some(link) => link,
            None => self.link_choice(set, offer, taken)?,
        };
        self.best(next, offer.unseen_after(reveal, taken))
    }

    #[cold]
    fn link_choice(&mut self, set: u32, offer: Offer, taken: Pile) -> Result<Link> {
        let next = self.model.take(&self.classes, self.reveals.shared(set), &offer, taken)?;
        let link = self.link(next)?;
        Ok(*self.reveals[set].links.choices.after(&offer, taken).insert(link))
    }

    pub(super) fn link(&mut self, mut state: State) -> Result<Link> {
        if let Some(is_met) = state.standings[0].verdict() {
            return Ok(Link::Decided(is_met));
        }
        let mut playable = self.model.simplify(&self.classes, &mut state);
        if !self.model.counts_playable_cards {
            let cards = self.model.most_cards_from_effects(&self.classes, &state);
            let can_meet = self.model.trackers[0].can_meet(state.standings[0], cards)?;
            if !can_meet || cards == 0 && self.model.is_last_turn(&state) {
                return Ok(Link::Decided(can_meet));
            }
            playable = self.model.simplify_searches(&self.classes, &mut state, playable, cards)?;
        }
        if let Some(set) = self.states.find(&state) {
            return Ok(Link::Set(set));
        }
        let mut moves = self.model.moves(&self.classes, &state);
        if let Some(&draw) = moves.iter().find(|&&chosen| self.is_draw_not_worth_delaying(chosen, playable)) {
            moves = vec![draw];
        }
        // A search is the likeliest move to make the goal certain, which ends the work.
        moves.sort_by_key(
            |chosen| !matches!(chosen, Move::Play { effect, .. } if self.model.searches >> effect & 1 == 1),
        );
        let links = moves.into_iter().map(|chosen| self.link_move(state, chosen)).collect::<Result<_>>()?;
        self.states
            .add(state, Set::new(state.deck, self.classes.blank(), links), &mut self.limit)
            .map(Link::Set)
    }

    pub(super) fn link_move(&mut self, state: State, chosen: Move) -> Result<Link> {
        let reveal = self.model.begin(&self.classes, state, chosen)?;
        let (standing, blank) = (reveal.state.standings[0], self.classes.blank());
        if let Some(link) =
            standing.verdict().map(Link::Decided).or(self.reveals.find(&reveal).map(Link::Set))
        {
            return Ok(link);
        }
        let (deck, mut undecided) = (reveal.state.deck, Vec::new());
        for class in deck.classes() {
            let may_decide = matches!(reveal.then, Then::Take(_)) && class >= self.classes.playable;
            let counted_as = self.classes.list[class].in_matcher[0];
            if !may_decide || self.model.trackers[0].add(standing, counted_as, 1)? != Standing::MET {
                undecided.push(class);
            }
        }
        let helps = |&class: &usize| self.more_cards_never_hurt && self.classes.list[class].found_by == 0;
        let links = RevealLinks {
            undecided: undecided.into_iter().collect(),
            better_than_blanks: (0..blank).filter(helps).collect(),
            choices: Choices::new(),
        };
        self.reveals.add(reveal, Set::new(deck, blank, links), &mut self.limit).map(Link::Set)
    }

    /// Drawing at once gets as good a card as drawing later, and is known sooner. That fails if a search
    /// could thin the deck first, or if the cards could be needed to pay a price.
    fn is_draw_not_worth_delaying(&self, chosen: Move, playable: u16) -> bool {
        let Move::Play { effect, card } = chosen else { return false };
        let effects = &self.model.game.effects;
        self.more_cards_never_hurt
            && playable & self.model.searches == 0
            && self.classes.list[card].effects == 1 << effect
            && matches!(effects[effect].action, Action::Draw(_))
            && effects.iter().all(|effect| effect.banish == 0 && !effect.no_more_draws)
    }
}

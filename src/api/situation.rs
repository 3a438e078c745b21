//! One decision, set up by hand.

use cutcard_game::{Action, Actions, Card, Hand, PlayerHand, Rules, Shoe, Turn};
use cutcard_input::{Error, Node, Result, printable};
use cutcard_solver::{can_finish, hand_values};
use cutcard_strategy::Section;

/// A hand against an up card off a full shoe: for testing a policy, or for the exact value of each action.
///
/// ```
/// use cutcard::{Action, Policy, Rules, Situation, Turn};
///
/// let policy = |turn: &Turn<'_>| if turn.count() >= 0 { Action::Stand } else { Action::Hit };
/// let sixteen = Situation::new(&Rules::default(), "T 6", "T")?;
/// assert_eq!(policy.decide(&sixteen.turn().at_count(-1)), Action::Hit);
///
/// let [(Action::Stand, stand), (Action::Hit, hit), ..] = sixteen.action_values()[..] else { panic!() };
/// assert!(hit > stand);
/// # Ok::<(), cutcard::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Situation {
    rules: Rules,
    hand: PlayerHand,
    up: Card,
    legal: Actions,
    unseen: Shoe,
}

impl Situation {
    /// `cards` is like `A 7` or `10,2,4`. A hand that has nothing to decide is refused.
    pub fn new(rules: &Rules, cards: &str, up: &str) -> Result<Self> {
        let rules = Rules::read(&rules_table(rules)?)?;
        let refuse =
            |cause: &str| Error::input(format!("`{}` against `{}` {cause}", printable(cards), printable(up)));
        let (held, up) = (Card::parse_all(cards).ok().zip(Card::parse(up))).ok_or_else(|| {
            refuse("is not a hand and one up card").remedy("write cards as A, 2 to 10, T, J, Q or K")
        })?;
        let with = |hand: Hand, &card| Some(hand.with(card)).filter(|hand| !hand.is_bust());
        let hand =
            PlayerHand::of(held.iter().try_fold(Hand::default(), with).ok_or_else(|| refuse("is bust"))?);
        let legal = Some(hand).filter(|_| held.len() >= 2).map(|hand| rules.choices(&hand, up, 1));
        let legal = legal.filter(|&legal| legal != Actions::only(Action::Stand));
        let unseen = rules.full_shoe().without_all(held.into_iter().chain([up]));
        let unseen = unseen.filter(|unseen| can_finish(&rules, unseen, hand.cards, up, 1));
        Ok(Self {
            rules,
            hand,
            up,
            legal: legal.ok_or_else(|| refuse("has nothing to decide"))?,
            unseen: unseen.ok_or_else(|| refuse("needs more cards than the shoe holds"))?,
        })
    }

    /// What a policy is shown, at a count of 0 until [`Turn::at_count`] changes it.
    pub fn turn(&self) -> Turn<'_> {
        Turn::of(self.hand, self.up, self.legal, &self.unseen)
    }

    /// The exact value of each legal action for a bet of 1, with later play at its best. After a peek it is
    /// given that the dealer has no natural.
    pub fn action_values(&self) -> Vec<(Action, f64)> {
        hand_values(&self.rules, &self.unseen, self.hand, self.up)
            .map(|values| values.evs)
            .unwrap_or_default()
    }
}

/// The rules as a config has them, so that its reader checks their ranges.
pub(super) fn rules_table(rules: &Rules) -> Result<Node> {
    Ok(Node::from_json(&serde_json::to_value(rules).map_err(Error::serialising)?, "rules"))
}

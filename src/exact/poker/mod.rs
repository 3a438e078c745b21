//! Poker hands, counted exactly, and video poker under best play.

mod card;
mod category;
mod count;
mod deck;
#[cfg(test)]
mod enumeration;
mod pay_table;
mod subsets;
mod video;

pub(crate) use card::{PokerCard, Rank};
pub(crate) use category::Category;
pub(crate) use count::{Hands, Term, categories, high_card_hands, terms};
pub(crate) use deck::Deck;
pub(crate) use pay_table::{PayTable, WrittenTable};
pub(crate) use video::Machine;

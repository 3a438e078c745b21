//! Poker hands, counted exactly, and video poker under best play.

mod best_five;
mod card;
mod category;
mod count;
mod deck;
#[cfg(test)]
mod enumeration;
mod pay_table;
mod subsets;
mod video;

pub use best_five::BestFive;
pub use card::{PokerCard, Rank};
pub use category::Category;
pub use count::{Hands, Term, categories, high_card_hands, terms};
pub use deck::Deck;
pub use pay_table::{PayTable, WrittenTable};
pub use video::Machine;

//! Cards, hands, shoes, counting them, and drawing them at random.

mod card;
pub mod combinatorics;
mod hand;
mod shoe;
mod stream;

pub use card::Card;
pub(crate) use hand::Hand;
pub use shoe::Shoe;
pub(crate) use stream::Stream;

//! Reading what users wrote, and pointing into it when it is wrong.

mod axis;
mod error;
mod fields;
mod location;
mod node;
mod parse;
mod saved;
mod source;
mod spelling;
mod values;

pub use axis::{Axis, MAX_CELLS, cells};
pub use error::{Error, ErrorKind, Result};
pub use fields::Fields;
pub use location::{Location, MAX_FILE_BYTES, Shelf};
pub use node::{Node, Value};
pub use saved::{read_saved, read_saved_as};
pub use source::{Source, decode};
pub use spelling::{plain_key, printable, suggest};
pub use values::fresh_seed;

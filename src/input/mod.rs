//! Reading what users wrote, and pointing into it when it is wrong.

mod axis;
mod fields;
mod location;
mod node;
mod parse;
mod saved;
mod source;
mod spelling;
mod values;

pub(crate) use axis::{Axis, MAX_CELLS, cells};
pub(crate) use fields::Fields;
pub(crate) use location::{Location, MAX_FILE_BYTES, Shelf};
pub(crate) use node::{Node, Value};
pub(crate) use saved::{read_saved, read_saved_as};
pub(crate) use source::{Source, decode};
pub(crate) use spelling::{plain_key, printable, suggest};
pub(crate) use values::fresh_seed;

//! Reading what users wrote, and pointing into it when it is wrong.

mod axis;
mod decode;
mod deserialize;
mod error;
mod excerpt;
mod fields;
mod inputs;
mod location;
mod node;
mod parse;
mod saved;
mod size;
mod source;
mod spelling;
mod values;

pub use axis::{Axis, MAX_CELLS, cells};
pub use decode::decode;
pub use error::{Error, ErrorKind, Result};
pub use fields::Fields;
pub use inputs::Inputs;
pub use location::{Location, MAX_FILE_BYTES, ShippedFolder};
pub use node::{Node, Value};
pub use saved::{read_saved, read_saved_as};
pub use source::Source;
pub use spelling::{inert, inert_lines, keyword, plain_key, printable, suggest};
pub use values::fresh_seed;

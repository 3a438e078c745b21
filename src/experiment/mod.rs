//! Config in, result out: one module for each question that Cutcard answers.

/// The version of every JSON document.
pub(crate) const FORMAT: u32 = 1;

//! `cutcard optimize`.

use crate::error::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args) -> Result<()> {
    Err(Error::input("`optimize` is not built yet"))
}

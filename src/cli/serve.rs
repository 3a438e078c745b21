//! `cutcard serve`.

use std::sync::Arc;
use std::time::Duration;

use super::output::{print, tell};
use super::signals;
use crate::job::Control;
use cutcard_input::Result;

/// Open a page where you change a game or a strategy and watch the answer move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cutcard serve --port 8080")]
pub(super) struct Args {
    /// The port on this machine; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 2121)]
    port: u16,
    /// Print the page's address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub(super) fn run(Args { port, no_open }: Args) -> Result<()> {
    // Ctrl-C is how a server is meant to end, so it is no error here.
    let serving = Arc::<Control>::default();
    serving.keep_result();
    signals::stop(&serving);

    let address = crate::serve::start(port)?;
    print(&format!("{address}\n"))?;
    tell("Cutcard's page is at that address until you press Ctrl-C.");
    if !no_open && open::that_detached(&address).is_err() {
        tell("No browser could be started, so open the address yourself.");
    }
    while !serving.is_cancelled() {
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}

//! Ctrl-C, SIGTERM and hangups.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::output::tell;
use crate::job::{Control, interrupted};

pub(super) const INTERRUPTED: u8 = 130;
/// How long a signal may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(20);
/// A program such as `timeout` passes one signal on twice, within this time.
const ECHO: Duration = Duration::from_secs(1);

static JOB: OnceLock<Arc<Control>> = OnceLock::new();

/// From now on a signal ends the process at once, unless its job has a result to lose. Then the first signal
/// asks the job to stop, and a later one ends the process even while a huge result is being saved.
pub(super) fn watch() {
    let signalled = Arc::new(AtomicBool::new(false));
    let pending = Arc::clone(&signalled);
    let watcher = std::thread::Builder::new().spawn(move || {
        let mut first = None;
        loop {
            std::thread::sleep(PATIENCE);
            if pending.swap(false, SeqCst) {
                let is_repeated = first.get_or_insert_with(Instant::now).elapsed() > ECHO;
                JOB.get()
                    .filter(|job| job.keeps_result() && !is_repeated)
                    .unwrap_or_else(|| give_up())
                    .cancel();
            }
        }
    });
    // Without a handler a signal just ends the process, and the last checkpoint stands.
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()).filter(|_| watcher.is_ok()) {
        _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
    }
}

/// Makes this the job that a signal stops.
pub(super) fn stop(job: &Arc<Control>) {
    _ = JOB.set(Arc::clone(job));
}

fn give_up() -> ! {
    let past_the_progress_bar = if std::io::stderr().is_terminal() { "\n" } else { "" };
    tell(format_args!("{past_the_progress_bar}error: {}", interrupted()));
    std::process::exit(INTERRUPTED.into())
}

/// SIGHUP, unless it is ignored, as under `nohup`. Only Linux tells that to safe code.
#[cfg(target_os = "linux")]
fn hangup() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    (u128::from_str_radix(ignored.trim(), 16).ok()? & 1 << (SIGHUP - 1) == 0).then_some(SIGHUP)
}

#[cfg(not(target_os = "linux"))]
fn hangup() -> Option<i32> {
    None
}

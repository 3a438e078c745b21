//! Timing the release binary and the baseline.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;
use wait4::Wait4;

/// What one whole process took, from its start to its last saved file.
pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    document: Value,
}

impl Run {
    /// The rounds of the first result, or of its trips if it has any.
    pub fn rounds_per_second(&self) -> f64 {
        let result = &self.document["results"][0];
        let number = |value: &Value| value.as_f64().expect("a simulation counts its rounds");
        let rounds = match &result["bankroll"] {
            Value::Null => number(&result["rounds"]),
            trips => {
                assert_eq!(number(&trips["ruin"]), 0.0, "a ruined trip plays fewer rounds");
                number(&trips["trips"]) * number(&trips["rounds"])
            }
        };
        rounds / self.seconds
    }

    /// A field of the first result.
    pub fn figure(&self, field: &str) -> f64 {
        self.document["results"][0][field].as_f64().expect("the result has this figure")
    }

    /// The plain rounds that would give the first result's error, per second.
    pub fn equivalent_rounds_per_second(&self) -> f64 {
        self.document["results"][0]["equivalent_rounds"].as_f64().expect("the run is luck-adjusted")
            / self.seconds
    }
}

/// Runs `cutcard LINE` and saves its report, on one thread unless the line says otherwise.
pub fn run(line: &str) -> Run {
    let folder = tempfile::tempdir().expect("a temporary folder");
    time(command(line).arg("--out").arg(folder.path()))
}

/// The folder in which `cutcard LINE` has saved its report.
pub fn save(line: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    time(command(line).arg("--out").arg(folder.path()));
    folder
}

/// As [`run`] with no report, and so with no checkpoints.
pub fn run_unsaved(line: &str) -> Run {
    time(&mut command(line))
}

/// Runs `cutcard history LINE` on one thread, with its rows thrown away.
pub fn history(line: &str) -> Run {
    let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_cutcard")), Instant::now());
    command.args(["history", "--quiet", "--threads", "1"]).args(line.split_whitespace());
    let usage = command.stdout(Stdio::null()).spawn().and_then(|child| child.wait4()).expect("cutcard runs");
    assert!(usage.status.success(), "{command:?} failed");
    Run {
        seconds: start.elapsed().as_secs_f64(),
        megabytes: usage.rusage.maxrss as f64 / 1e6,
        document: Value::Null,
    }
}

/// Whether this processor can run a kernel.
pub fn has_kernel(kernel: &str) -> bool {
    let mut trial = command(&format!("run --rounds 1 --kernel {kernel}"));
    trial.output().is_ok_and(|output| output.status.success())
}

/// The baseline's rounds a second, just now.
pub fn baseline() -> f64 {
    let start = Instant::now();
    let (rounds, _) = black_box(crate::plain::play(black_box(1 << 19)));
    rounds as f64 / start.elapsed().as_secs_f64()
}

pub fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(line.split_whitespace());
    command.args(["--format", "json", "--quiet"]);
    if !line.contains("--threads") {
        command.args(["--threads", "1"]);
    }
    command
}

pub fn time(command: &mut Command) -> Run {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().expect("cutcard starts");
    let printed = std::io::read_to_string(child.stdout.take().expect("stdout is piped"));
    let usage = child.wait4().expect("cutcard ends");
    let seconds = start.elapsed().as_secs_f64();
    assert!(usage.status.success(), "{command:?} failed");
    let document = serde_json::from_str(&printed.expect("cutcard prints text")).expect("cutcard prints JSON");
    Run { seconds, megabytes: usage.rusage.maxrss as f64 / 1e6, document }
}

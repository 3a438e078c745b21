//! An empty folder to run the binary in.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is the arguments as typed in a shell.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard"));
        command.current_dir(self.0.path()).args(shlex::split(line).unwrap());
        command
    }

    /// Runs a command that must exit with `code`.
    pub fn exits(&self, code: i32, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(code),
            "cutcard {line}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    /// The stdout of a command that must succeed.
    pub fn text(&self, line: &str) -> String {
        String::from_utf8(self.exits(0, line).stdout).unwrap()
    }

    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --format json"))).unwrap()
    }

    /// The printed JSON without its timing, which is what a report saves.
    pub fn result(&self, line: &str) -> Value {
        let mut document = self.json(line);
        document.as_object_mut().unwrap().shift_remove("timing");
        document
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Starts a command, which prints to the files `stdout` and `stderr`.
    pub fn start(&self, line: &str) -> Running {
        self.spawn(self.command(line))
    }

    pub fn spawn(&self, mut command: Command) -> Running {
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| File::create(self.path(name)).unwrap());
        Running(command.stdout(stdout).stderr(stderr).spawn().unwrap())
    }

    /// Checks that two folders hold the same report, byte for byte.
    pub fn assert_same_report(&self, folder: &str, other: &str) {
        for file in ["result.json", "results.csv", "report.md", "report.html"] {
            let [own, others] = [folder, other].map(|folder| self.read(&format!("{folder}/{file}")));
            let differing = own.lines().zip(others.lines()).find(|(own, other)| own != other);
            assert!(own == others, "{file} differs between {folder} and {other}: {differing:?}");
        }
    }

    /// Checks that a command is refused as bad input, with a message that holds all of `words`.
    pub fn refuses(&self, line: &str, words: &[&str]) {
        let output = self.exits(2, line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            words.iter().all(|word| message.contains(word)),
            "cutcard {line}\nwanted {words:?} in:\n{message}"
        );
        assert!(output.stdout.is_empty(), "cutcard {line} printed a result too");
    }
}

/// A JSON number.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// The results of a document.
pub fn results(document: &Value) -> &[Value] {
    document["results"].as_array().unwrap()
}

/// A run that is going on. It is killed if a failing test drops it.
pub struct Running(Child);

impl Running {
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        wait_until("the run ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The limit only keeps a hang from lasting for ever.
pub fn wait_until(what: &str, mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

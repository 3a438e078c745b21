//! An empty folder to run the binary in.

use std::path::PathBuf;
use std::process::{Command, Output};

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

//! A `cutcard serve` of one's own, and a client for it. The benchmarks use this too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use serde_json::{Value, json};

/// Only keeps a hang from lasting for ever.
const PATIENCE: Duration = Duration::from_secs(120);

/// It is killed when dropped.
pub struct Served {
    child: Child,
    /// As in a `Host` header.
    pub host: String,
    questions: AtomicU64,
}

pub struct Reply {
    pub head: String,
    body: BufReader<TcpStream>,
}

impl Served {
    pub fn start(folder: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard"));
        command.current_dir(folder).args(["serve", "--port", "0", "--no-open"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = address.strip_prefix("http://").unwrap().strip_suffix('/').unwrap().to_owned();
        Self { child, host, questions: AtomicU64::new(0) }
    }

    /// `head` is the request's first line and headers, each ended by `\r\n`.
    pub fn send(&self, head: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(&[head.as_bytes(), b"\r\n", body].concat()).unwrap();
        let (mut body, mut head) = (BufReader::new(stream), String::new());
        while body.read_line(&mut head).unwrap() > "\r\n".len() {}
        Reply { head, body }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n", self.host), b"")
    }

    pub fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        let (host, length) = (&self.host, body.as_ref().len());
        self.send(
            &format!("POST {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n"),
            body.as_ref(),
        )
    }

    /// Asks a view as the tab `tab`, with these changes to its form.
    pub fn ask(&self, tab: &str, view: &str, values: Value) -> Reply {
        let question = json!({ "number": self.questions.fetch_add(1, SeqCst), "values": values });
        self.post(&format!("/tabs/{tab}/ask/{view}"), question.to_string())
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Reply {
    pub fn status(&self) -> u16 {
        self.head.split(' ').nth(1).unwrap().parse().unwrap()
    }

    pub fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    /// The lines of an answer, as they arrive.
    pub fn lines(&mut self) -> impl Iterator<Item = Value> {
        (&mut self.body).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
    }

    /// What the next line of this kind holds: `answer`, `status`, `problem` or `done`.
    pub fn next(&mut self, kind: &str) -> Value {
        let line =
            self.lines().find(|line| [kind, "problem", "done"].iter().any(|kind| line.get(kind).is_some()));
        line.as_ref()
            .and_then(|line| line.get(kind))
            .unwrap_or_else(|| panic!("no {kind}, but {line:?}"))
            .clone()
    }
}

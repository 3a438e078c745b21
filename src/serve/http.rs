//! HTTP for one browser on the same machine: one request to a connection, of bounded size, from the page itself.
//!
//! `httparse` reads the request. The small servers built on it either buffer a streamed reply or do not bound a
//! request, and the large ones bring a runtime that would lengthen every build.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

use maud::Markup;
use serde::de::DeserializeOwned;

const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_BYTES: usize = 2 << 20;
/// How long one read or write may take.
const PATIENCE: Duration = Duration::from_secs(10);

/// Sent with every reply. Only this server's own files may run or style the page, and no other page may embed it.
const SAFETY_HEADERS: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Referrer-Policy: same-origin\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

const OK: &str = "200 OK";
const TEXT: &str = "text/plain; charset=utf-8";

pub struct Connection(TcpStream);

pub struct Request {
    pub method: String,
    /// Without its query.
    pub path: String,
    pub body: Vec<u8>,
}

pub struct Reply {
    status: &'static str,
    content_type: &'static str,
    body: String,
    is_download: bool,
}

/// Why a request is not answered, in words for the user.
pub struct Refusal {
    status: &'static str,
    message: String,
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        // These fail only on a connection that is already closed, which the first read finds out.
        _ = stream.set_read_timeout(Some(PATIENCE));
        _ = stream.set_write_timeout(Some(PATIENCE));
        _ = stream.set_nodelay(true);
        Self(stream)
    }

    /// The request, if it comes from the page at this port and keeps to the limits.
    pub fn read(&mut self, port: u16) -> Result<Request, Refusal> {
        let (mut bytes, mut chunk) = (Vec::new(), [0; 8192]);
        loop {
            let read =
                self.0.read(&mut chunk).ok().filter(|&read| read > 0).ok_or_else(Refusal::cut_short)?;
            bytes.extend(&chunk[..read]);
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut head = httparse::Request::new(&mut headers);
            match head.parse(&bytes).map_err(Refusal::bad)? {
                httparse::Status::Complete(end) => {
                    check_sender(&head, port)?;
                    return self.read_body(&head, &bytes[end..]);
                }
                httparse::Status::Partial if bytes.len() > MAX_HEAD_BYTES => {
                    let message = "the request's headers are past the limit of 64 KiB";
                    return Err(Refusal::new("431 Request Header Fields Too Large", message));
                }
                httparse::Status::Partial => {}
            }
        }
    }

    fn read_body(&mut self, head: &httparse::Request, start: &[u8]) -> Result<Request, Refusal> {
        if headers(head, "transfer-encoding").next().is_some() {
            return Err(Refusal::new("411 Length Required", "a request needs a Content-Length"));
        }
        let length =
            headers(head, "content-length").next().map_or(Ok(0), str::parse).map_err(Refusal::bad)?;
        if length > MAX_BODY_BYTES {
            let message =
                "this is past the page's limit of 2 MiB; put the file in the working folder and name it";
            return Err(Refusal::new("413 Content Too Large", message));
        }
        let mut body = vec![0; length];
        start.chain(&self.0).read_exact(&mut body).map_err(|_| Refusal::cut_short())?;
        let path = head.path.and_then(|target| target.split('?').next()).unwrap_or_default();
        Ok(Request { method: head.method.unwrap_or_default().to_owned(), path: path.to_owned(), body })
    }

    /// Sends the reply and closes. A browser that has gone away needs none.
    pub fn send(mut self, Reply { status, content_type, body, is_download }: &Reply) {
        let disposition = if *is_download { "Content-Disposition: attachment\r\n" } else { "" };
        let headers = format!("{disposition}Content-Length: {}\r\n", body.len());
        _ = self.0.write_all((head(status, content_type, &headers) + body).as_bytes());
        // Closing with part of a refused request unread would reset the connection, and lose the reply.
        _ = self.0.shutdown(Shutdown::Write);
        _ = io::copy(&mut self.0.take(32 * MAX_BODY_BYTES as u64), &mut io::sink());
    }

    /// Starts a reply of JSON lines, which ends when the connection does.
    pub fn start_lines(&mut self) -> io::Result<()> {
        self.0.write_all(head(OK, "application/x-ndjson", "").as_bytes())
    }

    /// Fails once the browser has closed the connection.
    pub fn send_line(&mut self, line: &serde_json::Value) -> io::Result<()> {
        self.0.write_all(format!("{line}\n").as_bytes())
    }
}

fn head(status: &str, content_type: &str, more: &str) -> String {
    format!("HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\n{SAFETY_HEADERS}{more}\r\n")
}

/// A value that is not text is given as empty, which no check accepts.
fn headers<'a>(head: &'a httparse::Request, name: &'a str) -> impl Iterator<Item = &'a str> {
    let named = head.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| str::from_utf8(header.value).unwrap_or_default())
}

/// Another `Host` is a site whose name has been pointed at this machine. Another `Origin` is another site's script.
fn check_sender(head: &httparse::Request, port: u16) -> Result<(), Refusal> {
    let is_own = |host: &str| {
        let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given_port == port.to_string()
    };
    let hosts: Vec<&str> = headers(head, "host").collect();
    let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_own);
    if matches!(hosts[..], [host] if is_own(host)) && headers(head, "origin").all(is_own_origin) {
        return Ok(());
    }
    Err(Refusal::new(
        "403 Forbidden",
        format!("Cutcard answers only its own page, at http://127.0.0.1:{port}/"),
    ))
}

impl Request {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_slice(&self.body).map_err(Refusal::bad)
    }
}

impl Reply {
    pub fn new(content_type: &'static str, body: impl Into<String>) -> Self {
        Self { status: OK, content_type, body: body.into(), is_download: false }
    }

    pub fn text(body: impl Into<String>) -> Self {
        Self::new(TEXT, body)
    }

    pub fn html(page: Markup) -> Self {
        Self::new("text/html; charset=utf-8", page)
    }

    pub fn download(body: String) -> Self {
        Self { is_download: true, ..Self::new("application/octet-stream", body) }
    }
}

impl Refusal {
    pub fn new(status: &'static str, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub fn not_found() -> Self {
        Self::new("404 Not Found", "there is no such page; Cutcard's is at /")
    }

    fn bad(cause: impl std::fmt::Display) -> Self {
        Self::new("400 Bad Request", format!("cannot read the request: {cause}"))
    }

    fn cut_short() -> Self {
        Self::new("408 Request Timeout", "the request did not arrive whole")
    }
}

impl From<cutcard_input::Error> for Refusal {
    fn from(error: cutcard_input::Error) -> Self {
        Self::new("422 Unprocessable Content", error.to_string())
    }
}

impl From<Refusal> for Reply {
    fn from(Refusal { status, message }: Refusal) -> Self {
        Self { status, ..Self::text(message) }
    }
}

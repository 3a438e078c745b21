//! The page of `cutcard serve`.
//!
//! Each [view](views) is a form. Its values become a TOML file and a command line, which the command line's own
//! parser turns into a request. The server draws the form and, with the report's own code, the answer; the script
//! in `assets` only sends the values and puts what comes back in place.

mod answering;
mod config_file;
mod draw;
mod form;
mod http;
mod keeping;
mod page;
mod rules;
mod session;
mod tabs;
mod views;

use std::io::{self, ErrorKind::AddrInUse};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use self::http::{Connection, Refusal, Reply, Request};
use self::tabs::{Places, Tabs};
use crate::job::Job;
use cutcard_blackjack::study::KeptPasses;
use cutcard_input::{Error, ErrorKind, Result};

/// Further connections are closed unread.
const MAX_CONNECTIONS: usize = 64;
/// Further jobs wait their turn.
const MAX_JOBS: usize = 4;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const STYLES: &str = "text/css; charset=utf-8";
const ASSETS: [(&str, &str, &str); 8] = [
    ("/answer.js", SCRIPT, include_str!("assets/answer.js")),
    ("/chart.js", SCRIPT, include_str!("assets/chart.js")),
    ("/counter.js", SCRIPT, include_str!("assets/counter.js")),
    ("/dom.js", SCRIPT, include_str!("assets/dom.js")),
    ("/form.js", SCRIPT, include_str!("assets/form.js")),
    ("/page.js", SCRIPT, include_str!("assets/page.js")),
    ("/page.css", STYLES, include_str!("assets/page.css")),
    ("/icon.svg", "image/svg+xml", include_str!("assets/icon.svg")),
];

/// What all connections share.
struct Server {
    port: u16,
    tabs: Tabs,
    jobs: Places,
    kept_passes: Arc<KeptPasses>,
}

/// Starts to serve on loopback, on threads of its own, and gives the page's address.
pub(crate) fn start(port: u16) -> Result<String> {
    let cannot_listen = |cause: io::Error| {
        let cause = match cause.kind() {
            AddrInUse => format!("port {port} is in use, perhaps by another `cutcard serve`"),
            _ => format!("cannot listen on port {port}: {cause}"),
        };
        Error::new(ErrorKind::Io, cause).remedy("choose another with --port, or any free one with --port 0")
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    let server = Arc::new(Server {
        port: address.port(),
        tabs: Tabs::default(),
        jobs: Places::new(MAX_JOBS),
        kept_passes: Arc::default(),
    });
    thread::Builder::new().spawn(move || server.accept(&listener)).map_err(cannot_listen)?;
    Ok(format!("http://{address}/"))
}

/// A job that reads only within the working folder, and saves nothing.
fn confined_job() -> Job {
    Job { only_within: Some(".".into()), ..Job::default() }
}

impl Server {
    fn accept(self: Arc<Self>, listener: &TcpListener) {
        let connections = Places::new(MAX_CONNECTIONS);
        for stream in listener.incoming().flatten() {
            let (server, Some(place)) = (Arc::clone(&self), connections.take()) else { continue };
            // A connection that cannot have a thread is closed, which the page reports.
            _ = thread::Builder::new().spawn(move || {
                server.attend(stream);
                drop(place);
            });
        }
    }

    fn attend(&self, stream: TcpStream) {
        let mut connection = Connection::new(stream);
        let reply = connection.read(self.port).and_then(|request| self.route(&request, &mut connection));
        match reply {
            Ok(Some(reply)) => connection.send(&reply),
            Ok(None) => {}
            Err(refusal) => connection.send(&refusal.into()),
        }
    }

    /// Gives the reply, unless it has been streamed.
    fn route(&self, request: &Request, connection: &mut Connection) -> Result<Option<Reply>, Refusal> {
        let parts: Vec<&str> = request.path.split('/').skip(1).collect();
        let view = |name| views::named(name).ok_or_else(Refusal::not_found);
        Ok(Some(match (request.method.as_str(), &parts[..]) {
            ("GET", ["report.css"]) => Reply::new(STYLES, cutcard_report::html::style_sheet()),
            ("GET", [name]) => match ASSETS.iter().find(|(path, ..)| *path == request.path) {
                Some(&(_, kind, text)) => Reply::new(kind, text),
                None => Reply::html(page::render(view(name)?)),
            },
            ("GET", ["tabs", tab, file]) => keeping::download(&*self.tabs.answer(tab)?, file)?,
            ("POST", ["tabs", tab, "ask", name]) => {
                answering::stream(self, tab, view(name)?, request.json()?, connection);
                return Ok(None);
            }
            ("POST", ["tabs", tab, "stop"]) => {
                self.tabs.stop(tab);
                Reply::text("")
            }
            ("POST", ["tabs", tab, "close"]) => {
                self.tabs.close(tab);
                Reply::text("")
            }
            ("POST", ["tabs", tab, "save"]) => keeping::save(&*self.tabs.answer(tab)?, request.json()?)?,
            ("POST", ["read-chart"]) => views::read_chart(request.body.clone())?,
            _ => return Err(Refusal::not_found()),
        }))
    }
}

//! A chart whose cells can be changed, with the exact cost of each change.

use std::path::PathBuf;

use maud::{Markup, html};
use serde_json::json;

use super::View;
use crate::job::Answer;
use crate::serve::config_file::ConfigFile;
use crate::serve::confined_job;
use crate::serve::draw::{self, Drawn};
use crate::serve::form::{Field, Form, Group, Preset, Values, Widget};
use crate::serve::http::Reply;
use crate::serve::keeping::wait_for;
use crate::serve::rules::{self, Scope};
use crate::serve::session::Session;
use cutcard_blackjack::Config;
use cutcard_blackjack::chart::CheckedChart;
use cutcard_game::{Card, Chart, Line, Play, Row};
use cutcard_input::{Inputs, Location, Result, Source};
use cutcard_report::html::{blocks, letters_with};
use cutcard_report::number::significant;
use cutcard_report::{Block, LetterGrid, TileRow};

pub const VIEW: View =
    View { name: "chart", tab: "Chart", title: "What does each cell of a chart cost?", form, answer, draw };

/// What commands call a chart that was pasted or changed.
pub const FILE: &str = "your-chart.csv";
const CHANGES: &str = "your changes";

/// One line of the field `changes`, such as `hard 16 v 10: S`.
struct Change {
    line: Line,
    up: Card,
    play: Play,
}

/// A field to paste or upload a chart into.
pub fn field(help: &str) -> Field {
    let help = format!("Paste one from a spreadsheet or a page, or upload CSV, Markdown or Excel. {help}");
    Field::new("chart", "Your chart", &help).widget(Widget::Chart).called(FILE)
}

/// An uploaded file as a chart in its clean form, with notes on what was assumed.
pub fn read_chart(bytes: Vec<u8>) -> Result<Reply> {
    let read = wait_for(confined_job(), |_| {
        Inputs::give("the file", bytes);
        cutcard_charts::read(&Location::Disk("the file".into()))
    })?;
    let notes = read.notes.join(" ");
    Ok(Reply::new("application/json", json!({ "chart": read.chart.to_string(), "notes": notes }).to_string()))
}

fn form() -> Form {
    let changes =
        Field::new("changes", "Your changes", "A click on a cell adds a line. Delete one to undo it.")
            .widget(Widget::Code)
            .starts_as("hard 12 v 2: S\nsoft 18 v 9: S\nhard 16 v 7: S")
            .called(CHANGES);
    let start = Field { clears: Some("changes"), ..field("With none, changes are made to the best chart.") };
    let groups = [vec![Group::new("The chart", [changes, start])], rules::groups(Scope::Exact)].concat();
    let examples =
        vec![Preset::new("Three common mistakes", []), Preset::new("The best chart", [("changes", "")])];
    Form { examples, groups, ..Form::default() }
}

fn answer(values: &Values, session: &mut Session) -> Result<Answer> {
    session.give_config(rules::config(values));
    let mut chart = if values.get("chart").is_empty() {
        cutcard_solver::best_chart(&Config::open(ConfigFile::NAME.as_ref())?.plan()?.cells[0].game.rules)
    } else {
        session.give_text(FILE, values.whole("chart"), "chart");
        let read = cutcard_charts::read(&Location::Disk(PathBuf::from(FILE)))?;
        session.work.warn_all(&read.notes);
        read.chart
    };
    changes(values)?.into_iter().for_each(|change| change.make(&mut chart));
    session.give_text(FILE, &chart.to_string(), "chart");
    session.run(&["chart", FILE, "--config", ConfigFile::NAME])
}

fn changes(values: &Values) -> Result<Vec<Change>> {
    let source = Source::typed(CHANGES, values.whole("changes"));
    let lines: Vec<(String, Line)> = Line::all().map(|line| (line.to_string(), line)).collect();
    let (mut changes, mut start) = (Vec::new(), 0);
    for text in source.text.split('\n') {
        if !text.trim().is_empty() {
            changes.push(Change::parse(text, &lines).map_err(|cause| {
                let error = source.error(start..start + text.len(), cause);
                error.remedy("write a line such as `hard 16 v 10: S`, `soft 18 v 2: Ds` or `pair 8 v A: P`")
            })?);
        }
        start += text.len() + 1;
    }
    Ok(changes)
}

impl Change {
    /// `lines` are those that a chart can have, by name.
    fn parse(text: &str, lines: &[(String, Line)]) -> Result<Self, &'static str> {
        let parts = text.split_once(':').and_then(|(cell, play)| Some((cell.split_once(" v ")?, play)));
        let ((hand, up), play) = parts.ok_or("this is not a change to a cell")?;
        let line = lines.iter().find(|(name, _)| name.eq_ignore_ascii_case(hand.trim()));
        let &(_, line) = line.ok_or("a chart has no such row")?;
        let play = Play::ALL.into_iter().find(|known| known.code().eq_ignore_ascii_case(play.trim()));
        let play = play.ok_or("a play is one of H, S, P, Dh, Ds, Ph, Rh, Rs and Rp")?;
        if play.splits() && !matches!(line.row, Row::Pair(_)) {
            return Err("only a pair can be split");
        }
        Ok(Self { line, up: Card::parse(up).ok_or("the up card is one of 2 to 10, or A")?, play })
    }

    fn make(self, chart: &mut Chart) {
        let mut plays = chart.plays(self.line);
        plays[self.up.index()] = self.play;
        chart.set_plays(self.line, plays);
    }

    fn cost_in_words(&self, checked: &CheckedChart) -> String {
        let hand = self.line.to_string();
        let mut mistakes = checked.mistakes.iter();
        let cost = match mistakes
            .find(|mistake| mistake.hand == hand && Card::parse(&mistake.up) == Some(self.up))
        {
            Some(mistake) => {
                format!("costs {}% of the initial bet, over all rounds", significant(100.0 * mistake.cost, 4))
            }
            None => "costs nothing".to_owned(),
        };
        format!("Your last change, to “{}” on {hand} against {}, {cost}.", self.play.meaning(), self.up)
    }
}

fn draw(values: &Values, answer: &Answer) -> Drawn {
    let Answer::Chart(checked) = answer else { return draw::report(values, answer) };
    let document = draw::document(answer);
    let last_change = changes(values).ok().and_then(|mut changes| changes.pop());
    let lead = last_change.map(|change| change.cost_in_words(checked) + " ").unwrap_or_default();
    let grid = document.blocks.iter().enumerate().find_map(|(at, block)| match block {
        Block::Letters(grid) => Some((at, grid)),
        _ => None,
    });
    let Some((at, grid)) = grid else { return draw::report(values, answer) };
    let details = html! {
        p.note { "Click a cell for its next play. Or move with the arrow keys, and type H, S, D, P or R." }
        (buttons(grid, checked))
        p { "Rules: " (checked.rules) "." }
        (blocks(&document.blocks[at + 1..]))
    };
    Drawn { lead: lead + &document.answer.replacen("It has", "The chart has", 1), details }
}

/// Each tile as a button that knows its cell, and the plays that clicks go through.
fn buttons(grid: &LetterGrid, checked: &CheckedChart) -> Markup {
    let may_surrender = checked.config.rules["surrender"] != "none";
    letters_with(grid, &|row: &TileRow, column| {
        let (tile, up) = (&row.tiles[column], Card::COLUMNS[column]);
        let is_here = |hand: &str, other: &str| hand == row.name && Card::parse(other) == Some(up);
        let best = checked
            .mistakes
            .iter()
            .find(|mistake| is_here(&mistake.hand, &mistake.up))
            .map(|mistake| &*mistake.best);
        let is_usual = |play| match play {
            _ if row.name.contains("doubled") => matches!(play, Play::Stand | Play::SurrenderOrStand),
            Play::Hit | Play::Stand | Play::DoubleOrHit => true,
            Play::DoubleOrStand => row.name.contains("soft"),
            Play::Split => row.name.contains("pair"),
            Play::SurrenderOrHit => may_surrender,
            _ => false,
        };
        let offered = Play::ALL
            .into_iter()
            .filter(|&play| is_usual(play) || [Some(&*tile.letters), best].contains(&Some(play.code())));
        let plays: Vec<&str> = offered.map(Play::code).collect();
        let cell = format!("{} v {}", row.name, grid.columns[column]);
        let label = format!("{cell}: {}{}", tile.letters, if tile.marked { ", a mistake" } else { "" });
        html! {
            button type="button" tabindex="-1" data-cell=(cell) data-play=(tile.letters) data-plays=(plays.join(" ")) aria-label=(label) {
                (tile.letters) @if tile.marked { "*" }
            }
        }
    })
}

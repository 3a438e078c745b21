//! The report of `replay`.

use serde_json::json;

use crate::replay::Replay;
use cutcard_report::number::{counted, signed};
use cutcard_report::{Block, Document, Records, Report};

impl Report for Replay {
    const KIND: &str = "replay";
    /// The config says neither which cards were dealt nor how they were played.
    const PART: &str = "/rounds";

    fn document(&self) -> Document {
        let rounds = counted(self.rounds.len() as u64, "round");
        let mut document = Document::new(
            "Replay",
            format!(
                "{rounds} played by {}: net {}, in units of the minimum bet.",
                self.strategy,
                units(self.net)
            ),
        );
        document.paragraph(format!("Rules: {}.", self.game));
        for (round, number) in self.rounds.iter().zip(1..) {
            let count =
                round.count.map(|count| format!("count {}, ", signed(count.into(), 0))).unwrap_or_default();
            let bet = if round.bet > 0.0 { format!("bet {}", round.bet) } else { "sat out".to_owned() };
            document.heading(format!("Round {number}: {count}{bet}, net {}", units(round.net)));
            document.push(Block::Code(round.story.join("\n")));
        }
        if let Some(story) = &self.unfinished {
            document.heading("An unfinished round, not counted");
            document.push(Block::Code([&story[..], &["The cards ran out.".to_owned()]].concat().join("\n")));
        }
        if self.left {
            document.paragraph("The count has fallen far enough, so the player leaves for a fresh shoe.");
        }
        document
    }

    fn records(&self) -> Records {
        let mut records = Records::new(["round", "cards", "count", "bet", "net"]);
        for (round, number) in self.rounds.iter().zip(1..) {
            records.row([
                json!(number),
                json!(round.cards.join(" ")),
                json!(round.count),
                json!(round.bet),
                json!(round.net),
            ]);
        }
        records
    }
}

fn units(net: f64) -> String {
    let rounded = (net * 1e6).round() / 1e6;
    if rounded == 0.0 { "0".to_owned() } else { format!("{rounded:+}") }
}

//! The report of `side-bet`.

use serde_json::json;

use crate::side_bet::SideBetOdds;
use cutcard_game::Face;
use cutcard_report::number::{counted, exact_ev, exact_share, grouped, signed, significant};
use cutcard_report::repeat::{repeat, repeat_with_file};
use cutcard_report::{Document, Figure, Grid, Plot, Records, Report};

/// Effects that are closer than this differ only by rounding.
const SAME_EFFECT: f64 = 1e-11;

impl Report for SideBetOdds {
    const KIND: &str = "side-bet";

    fn document(&self) -> Document {
        let mut document = Document::new(&self.name, self.answer());
        document.push(self.line_grid());
        document
            .note("Figures are exact. A hand is paid on the first line that it fits, and otherwise loses.");
        if !self.effects.is_empty() {
            self.add_counting(&mut document);
        }
        let (pays, seen) = (self.config.pays.iter().map(f64::to_string), &self.config.seen);
        let seen = if seen.is_empty() { String::new() } else { format!(" --seen \"{}\"", seen.join(" ")) };
        let pays = pays.collect::<Vec<_>>().join(",");
        let command = format!("cutcard side-bet bet.toml --config config.toml --pays {pays}{seen}");
        document.appendix = repeat(&json!({ "rules": self.config.rules }), &command);
        // The heading and the command are there already.
        document.appendix.extend(repeat_with_file("bet.toml", &self.config.bet, "").into_iter().skip(2));
        document
    }

    fn records(&self) -> Records {
        let mut records = Records::new(["line", "pays", "probability", "ev"]);
        for (name, pays, chance) in self.outcomes() {
            records.row([json!(name), json!(pays), json!(chance), json!(pays * chance)]);
        }
        records
    }
}

impl SideBetOdds {
    fn answer(&self) -> String {
        let seen = match self.config.seen.len() {
            0 => String::new(),
            cards => format!(", and {} seen", counted(cards as u64, "card")),
        };
        let wins: f64 = self.lines.iter().filter(|line| line.pays > 0.0).map(|line| line.probability).sum();
        format!(
            "With {}{seen}, the bet is worth {} of its stake. It wins {} of rounds, and its SD is {} stakes.",
            self.rules,
            exact_ev(self.ev),
            exact_share(wins.min(1.0)),
            significant(self.sd, 4),
        )
    }

    /// Each line's name, pay and chance, and then the loss's.
    fn outcomes(&self) -> impl Iterator<Item = (&str, f64, f64)> {
        let paid: f64 = self.lines.iter().map(|line| line.probability).sum();
        let loses = if paid < 1.0 - 1e-12 { 1.0 - paid } else { 0.0 };
        let lines = self.lines.iter().map(|line| (line.name.as_str(), line.pays, line.probability));
        lines.chain([("loses", -1.0, loses)])
    }

    fn line_grid(&self) -> Grid {
        let mut grid = Grid::new(1, ["line", "pays", "chance", "one in", "adds to the EV"]);
        for (name, pays, chance) in self.outcomes() {
            let one_in = if chance > 0.0 { significant(1.0 / chance, 4) } else { "never".to_owned() };
            grid.row([name.to_owned(), grouped(pays), exact_share(chance), one_in, exact_ev(pays * chance)]);
        }
        grid
    }

    fn add_counting(&self, document: &mut Document) {
        document.heading("Counting it");
        let levels =
            self.counts.iter().map(|count| count.tags.values().map(|tag| tag.abs()).max().unwrap_or(0));
        let headings = ["card".to_owned(), "effect of removal".to_owned()].into_iter();
        let mut grid = Grid::new(1, headings.chain(levels.map(|level| format!("level {level} tags"))));
        for (card, &effect) in &self.effects {
            let tags =
                self.counts.iter().map(|count| signed(count.tags.get(card).copied().unwrap_or(0).into(), 0));
            grid.row([card.clone(), exact_ev(effect)].into_iter().chain(tags));
        }
        if !self.counts.is_empty() {
            let correlations = self.counts.iter().map(|count| format!("{:.3}", count.correlation));
            grid.row(["correlation".to_owned(), String::new()].into_iter().chain(correlations));
        }
        document.push(grid);
        let unlike = self.unlike_faces();
        if !unlike.rows.is_empty() {
            document
                .paragraph("Those are averages over each value's cards, and these differ by rank or suit:");
            document.push(unlike);
        }
        if self.counts.is_empty() {
            return document.paragraph(
                "No value's removal helps more than another's, so no count by value follows this bet.",
            );
        }
        document.push(Plot {
            title: "Effects of removal".into(),
            x_label: "card removed".into(),
            y_label: "change in EV (% of the stake)".into(),
            figure: Figure::Bars {
                categories: self.effects.keys().cloned().collect(),
                series: vec![("effect".into(), self.effects.values().map(|effect| 100.0 * effect).collect())],
                log_y: false,
            },
        });
        document.note(
            "An effect is the change in EV when one such card leaves the shoe. A high correlation says that the tags \
             follow the effects, not that the bet ever turns good. To see whether it does, stake it with those \
             `tags` under a strategy's [side_bets], and use `cutcard run`.",
        );
    }

    /// For each value whose faces differ, the faces that share an effect. The largest group is not spelled out.
    fn unlike_faces(&self) -> Grid {
        let mut grid = Grid::new(1, ["cards", "effect of removal"]);
        for value in self.effects.keys() {
            let has_value =
                |face: &str| Face::parse(face).is_some_and(|face| face.card().to_string() == *value);
            let mut groups = Vec::<(Vec<&str>, f64)>::new();
            for (face, &effect) in self.effects_by_face.iter().filter(|(face, _)| has_value(face)) {
                match groups.iter_mut().find(|group| (group.1 - effect).abs() < SAME_EFFECT) {
                    Some(group) => group.0.push(face),
                    None => groups.push((vec![face], effect)),
                }
            }
            groups.sort_by_key(|group| group.0.len());
            if let [smaller @ .., (_, usual)] = &groups[..]
                && !smaller.is_empty()
            {
                smaller.iter().for_each(|(faces, effect)| grid.row([faces.join(" "), exact_ev(*effect)]));
                grid.row([format!("any other {value}"), exact_ev(*usual)]);
            }
        }
        grid
    }
}

//! The report of `hand`.

use indexmap::IndexMap;
use serde_json::json;

use crate::hand::HandValues;
use cutcard_report::number::{counted, exact_ev, percent};
use cutcard_report::repeat::repeat;
use cutcard_report::{Document, Figure, Grid, Plot, Records, Report};

impl Report for HandValues {
    const KIND: &str = "hand";

    fn document(&self) -> Document {
        let (cards, up, seen) = (self.config.cards.join(" "), &self.config.up, &self.config.seen);
        let mut document = Document::new(format!("{cards} ({}) against {up}", self.total), self.answer());
        let removed = if seen.is_empty() {
            String::new()
        } else {
            format!(" {} seen.", counted(seen.len() as u64, "other card"))
        };
        document.paragraph(format!("Rules: {}.{removed}", self.rules));
        document.push(self.action_grid());
        self.advice().into_iter().flatten().for_each(|advice| document.paragraph(advice));
        document.push(Plot {
            title: "The value of each action".into(),
            x_label: "action".into(),
            y_label: "EV (% of the initial bet)".into(),
            figure: Figure::Bars {
                categories: self.weighed().keys().cloned().collect(),
                series: vec![("EV".into(), self.weighed().values().map(|ev| 100.0 * ev).collect())],
                log_y: false,
            },
        });
        document.heading("How the dealer ends if the player stands");
        let mut dealer = Grid::new(0, self.dealer.keys());
        dealer.row(self.dealer.values().map(|&chance| percent(chance, 4)));
        document.push(dealer);
        document.note(self.method());
        let seen = if seen.is_empty() { String::new() } else { format!(" --seen \"{}\"", seen.join(" ")) };
        let command = format!("cutcard hand config.toml --cards \"{cards}\" --up {up}{seen}");
        document.appendix = repeat(&json!({ "rules": self.config.rules }), &command);
        document
    }

    fn records(&self) -> Records {
        let mut records = Records::new(["action", "ev", "ev_before_peek", "best"]);
        for (action, &ev) in &self.actions {
            let before_peek = self.before_peek.as_ref().and_then(|evs| evs.get(action));
            records.row([json!(action), json!(ev), json!(before_peek), json!(*action == self.best)]);
        }
        records
    }
}

impl HandValues {
    /// The values by which the best action is chosen.
    fn weighed(&self) -> &IndexMap<String, f64> {
        self.before_peek.as_ref().unwrap_or(&self.actions)
    }

    fn best_ev(&self) -> f64 {
        self.weighed().get(&self.best).copied().unwrap_or(f64::NAN)
    }

    /// Best first.
    fn ranked(&self) -> Vec<(&String, f64)> {
        let mut ranked: Vec<_> = self.weighed().iter().map(|(action, &ev)| (action, ev)).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }

    fn answer(&self) -> String {
        let when = if self.before_peek.is_some() { " before the peek" } else { "" };
        let worth = format!("worth {} of the initial bet{when}", exact_ev(self.best_ev()));
        match self.ranked().get(1) {
            Some((next, ev)) => format!(
                "The best play is to {}, {worth}. Next best is to {}, at {}.",
                self.name(&self.best),
                self.name(next),
                exact_ev(*ev)
            ),
            None if self.wins_at_once => format!("This hand wins at once. It is {worth}."),
            None => format!("A hand of 21 stands. It is {worth}."),
        }
    }

    fn name(&self, action: &String) -> String {
        if self.free.contains(action) { format!("{action} for free") } else { action.clone() }
    }

    /// What else a player needs to know in a variant.
    fn advice(&self) -> [Option<String>; 2] {
        let rescue = self.rescue_after.as_ref().map(|cards| match &cards[..] {
            [] => "After a double, never take the rescue.".to_owned(),
            cards => format!("After a double, take the rescue if the card is one of {}.", cards.join(" ")),
        });
        let suits = "Suits can matter here, and these cards were taken to be of mixed suits. Give them as in `7s 7s`.";
        [rescue, self.suits_assumed.then(|| suits.to_owned())]
    }

    fn action_grid(&self) -> Grid {
        let values: &[&str] =
            if self.before_peek.is_some() { &["EV before the peek", "EV after it"] } else { &["EV"] };
        let mut grid = Grid::new(1, ["action"].iter().chain(values).chain(&["against the best"]).copied());
        for (action, ev) in self.ranked() {
            let after = self.before_peek.as_ref().and(self.actions.get(action)).map(|&ev| exact_ev(ev));
            let behind = if *action == self.best { "best".to_owned() } else { exact_ev(ev - self.best_ev()) };
            grid.row([self.name(action), exact_ev(ev)].into_iter().chain(after).chain([behind]));
        }
        grid
    }

    fn method(&self) -> String {
        let sentences = [
            (true, "Values are exact, with later cards played at their best."),
            (
                self.actions.contains_key("split"),
                "Split hands are played by their own cards alone, and resplit whenever allowed.",
            ),
            (
                self.before_peek.is_some(),
                "An early surrender is weighed before the peek, when a natural may still take the bet.",
            ),
            (self.dealer.contains_key("22"), "A dealer's 22 pushes, and is not counted as a bust."),
            (self.peeked, "After the peek, values and chances are given that the dealer has no natural."),
            (
                self.dealer.contains_key("natural"),
                "With no hole card, they include the dealer's chance of a natural.",
            ),
        ];
        sentences
            .into_iter()
            .filter_map(|(applies, text)| applies.then_some(text))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

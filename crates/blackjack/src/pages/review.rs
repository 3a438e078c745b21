//! The report of `review`.

use cutcard_game::{Action, Card, Line, Row, Section};
use cutcard_report::number::{counted, exact_ev, percent, signed};
use cutcard_report::repeat::repeat;
use cutcard_report::{Block, Document, Grid, Records, Report};
use serde_json::json;

use super::chart::{cost, dearest_mistakes};
use super::chart_grid::{chart_grid, stored_chart};
use crate::review::{Review, ReviewedDecision};

/// How many of the dearest mistakes are listed.
const LISTED: usize = 20;

impl Report for Review {
    const KIND: &str = "review";

    fn document(&self) -> Document {
        let mut document = Document::new(format!("A review of {}", self.strategy), self.answer());
        document.paragraph(format!("Rules: {}.", self.rules));
        if !self.mistakes.is_empty() {
            document.heading("The dearest mistakes");
            document.push(mistakes_grid(&self.mistakes[..self.mistakes.len().min(LISTED)]));
            let costs = self.mistakes.iter().map(|mistake| (mistake.label(), mistake.cost));
            document.push(dearest_mistakes(costs));
        }
        if let Some(chart) = stored_chart(&self.chart) {
            let marked: Vec<_> = self.mistakes.iter().filter_map(ReviewedDecision::cell).collect();
            document.heading("The nearest chart, with a star where the policy loses something");
            document.push(chart_grid(&chart, &marked));
        }
        document.note(
            "Values are for a bet of 1 in the first round off a full shoe, without insurance. The best play goes \
             by the exact cards, so with few decks even the best chart has a small regret. A cost is what one \
             decision loses, averaged over all rounds; the costs add up to the regret where no pair is split.",
        );
        document.appendix.push(Block::Heading("The value of each action".into()));
        document.appendix.push(self.values_grid().into());
        document.appendix.extend(repeat(&self.config, "cutcard review config.toml"));
        document
    }

    fn records(&self) -> Records {
        let actions = self.actions();
        let of_each = |figure: &'static str| actions.iter().map(move |action| format!("{figure}_{action}"));
        let headings =
            ["hand", "total", "soft", "up", "frequency", "cards", "best", "cost"].map(String::from);
        let mut records = Records::new(headings.into_iter().chain(of_each("ev")).chain(of_each("chance")));
        for ReviewedDecision { hand, total, soft, up, frequency, chances, evs, cards, best, cost } in
            &self.decisions
        {
            let facts = json!([hand, total, soft, up, frequency, cards, best, cost]);
            let figures =
                [evs, chances].into_iter().flat_map(|by| actions.iter().map(|&action| json!(by.get(action))));
            records.row(facts.as_array().into_iter().flatten().cloned().chain(figures));
        }
        records
    }
}

impl Review {
    fn answer(&self) -> String {
        let value = format!("{} is worth exactly {} of the initial bet", self.strategy, exact_ev(self.ev));
        match self.mistakes.first() {
            None => format!("{value}, and makes no mistake."),
            Some(dearest) => format!(
                "{value}. The best play is worth {}, so its regret is {}. It makes {}, {} {}.",
                exact_ev(self.best_ev),
                cost(self.regret),
                counted(self.mistakes.len() as u64, "mistake"),
                if self.mistakes.len() == 1 { "on" } else { "the dearest on" },
                dearest.label(),
            ),
        }
    }

    /// The actions that are ever legal.
    fn actions(&self) -> Vec<&'static str> {
        let is_legal =
            |action: &&str| self.decisions.iter().any(|decision| decision.evs.contains_key(*action));
        Action::ALL.map(Action::name).into_iter().filter(is_legal).collect()
    }

    fn values_grid(&self) -> Grid {
        let actions = self.actions();
        let mut grid = Grid::new(2, ["hand", "it plays"].into_iter().chain(actions.iter().copied()));
        for decision in &self.decisions {
            let ev = |&action: &&str| decision.evs.get(action).map_or_else(String::new, |&ev| signed(ev, 6));
            grid.row([decision.label(), decision.play()].into_iter().chain(actions.iter().map(ev)));
        }
        grid
    }
}

fn mistakes_grid(mistakes: &[ReviewedDecision]) -> Grid {
    let mut grid = Grid::new(4, ["hand", "such as", "it plays", "best", "met in", "cost"]);
    for mistake in mistakes {
        let (cards, best) = (mistake.cards.clone(), mistake.best.clone());
        grid.row([
            mistake.label(),
            cards,
            mistake.play(),
            best,
            percent(mistake.frequency, 3),
            cost(mistake.cost),
        ]);
    }
    grid
}

impl ReviewedDecision {
    fn label(&self) -> String {
        format!("{} v {}", self.hand, Card::new(self.up).map_or("?".to_owned(), |up| up.to_string()))
    }

    /// Such as `hit`, or `stand 25%, hit 75%`.
    fn play(&self) -> String {
        let taken: Vec<_> = self.chances.iter().filter(|&(_, &chance)| chance > 0.0).collect();
        if let [(action, _)] = taken[..] {
            return action.clone();
        }
        let shares = taken.iter().map(|&(action, &chance)| format!("{action} {}", percent(chance, 1)));
        shares.collect::<Vec<_>>().join(", ")
    }

    fn cell(&self) -> Option<(Line, Card)> {
        let natural = (self.hand == "natural").then(|| Line::new(Section::Main, Row::Soft(21)));
        let mut lines = Line::all().take_while(|line| line.cards == 2);
        natural.or_else(|| lines.find(|line| line.to_string() == self.hand)).zip(Card::new(self.up))
    }
}

//! The best ramp, and how it did on fresh shoes.

use std::collections::BTreeMap;

use crate::optimize::ramp::{BestRamp, Figures, OldRamp, Step, Terms};
use crate::pages::outlook::{Outlook, RANGES};
use cutcard_report::number::{grouped, percent, sampled_ev, signed, significant};
use cutcard_report::{Document, Figure, Grid, Plot, Records, Report};

impl Report for BestRamp {
    const KIND: &str = "optimize-ramp";

    fn attachments(&self) -> cutcard_input::Result<Vec<cutcard_report::ReportFile>> {
        self.optimised.attachments()
    }

    fn document(&self) -> Document {
        let title = format!("The best ramp for {}", self.optimised.system);
        let mut document = Document::new(title, self.answer());
        self.optimised.introduce(&mut document);
        document.push(self.steps());
        document.note(format!(
            "Bets are on each spot, in money at {} to the unit, with chips of {}. Frequency is per round watched, and \
             edge per initial bet.",
            money(self.terms.unit),
            money(self.terms.chip)
        ));
        document.push(self.plot());
        if let Some(old) = &self.old {
            document.heading("Beside the old ramp");
            document.push(self.beside(old));
        }
        document.push(self.figures());
        document.note(format!(
            "The confirmed figures come from playing the new ramp on fresh shoes, and are the ones to go by. EV, SD and \
             N0 are by rounds watched, of which an hour has {}. EV, SD and the average bet are in units. Risk is over \
             a lifetime, with bets never resized, and the bankroll is that for a risk of {}. ± is a 95% interval. {RANGES}",
            grouped(self.terms.rounds_per_hour),
            asked_risk(&self.terms)
        ));
        self.advice().into_iter().for_each(|advice| document.paragraph(advice));
        self.optimised.append_to(&mut document, &self.command());
        document
    }

    fn records(&self) -> Records {
        let mut records = Records::new(["count", "bet", "units", "frequency", "edge"]);
        for &Step { count, bet, units, frequency, edge } in &self.ramp {
            records.row([count.into(), bet.into(), units.into(), frequency.into(), edge.into()]);
        }
        records
    }
}

impl BestRamp {
    fn labels(&self) -> Vec<String> {
        count_ranges(&self.ramp.iter().map(|step| step.count).collect::<Vec<_>>())
    }

    fn steps(&self) -> Grid {
        let mut grid = Grid::new(1, [self.optimised.plays_by(), "bet", "units", "frequency", "edge"]);
        for (label, step) in self.labels().into_iter().zip(&self.ramp) {
            let edge = signed(100.0 * step.edge, 1) + "%";
            grid.row([label, bet(step.bet), grouped(step.units), percent(step.frequency, 2), edge]);
        }
        grid
    }

    /// The two ramps side by side, with a row wherever either changes.
    fn beside(&self, old: &OldRamp) -> Grid {
        let ramps: [BTreeMap<i8, f64>; 2] = [
            old.ramp.iter().map(|step| (step.count, step.bet)).collect(),
            self.ramp.iter().map(|step| (step.count, step.bet)).collect(),
        ];
        let bets_at = |count: i8| {
            ramps.each_ref().map(|ramp| {
                ramp.range(..=count).next_back().or(ramp.first_key_value()).map_or(0.0, |(_, &bet)| bet)
            })
        };
        let mut counts: Vec<i8> = (i8::MIN..=i8::MAX).collect();
        counts.dedup_by_key(|count| bets_at(*count));
        let mut grid = Grid::new(1, [self.optimised.plays_by(), "old bet", "new bet"]);
        for (label, &count) in count_ranges(&counts).into_iter().zip(&counts) {
            grid.row([label].into_iter().chain(bets_at(count).map(bet)));
        }
        grid
    }

    fn plot(&self) -> Plot {
        let series = vec![("bet".to_owned(), self.ramp.iter().map(|step| step.bet).collect())];
        Plot {
            title: "The ramp".into(),
            x_label: self.optimised.plays_by().into(),
            y_label: "bet".into(),
            figure: Figure::Bars { categories: self.labels(), series, log_y: false },
        }
    }

    fn figures(&self) -> Grid {
        let old = self.old.as_ref().map(|old| ("old ramp", &old.figures));
        let columns: Vec<_> =
            [("predicted", &self.predicted), ("confirmed", &self.confirmed)].into_iter().chain(old).collect();
        let mut grid = Grid::new(1, [""].into_iter().chain(columns.iter().map(|&(heading, _)| heading)));
        let mut row = |name: &str, cell: &dyn Fn(&Figures) -> Option<String>| {
            let cells: Vec<Option<String>> = columns.iter().map(|(_, figures)| cell(figures)).collect();
            if cells.iter().any(Option::is_some) {
                let cells = cells.into_iter().map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
                grid.row([name.to_owned()].into_iter().chain(cells));
            }
        };
        let amount = |value| Some(significant(value, 3));
        row("rounds (seed)", &|of| Some(format!("{} ({})", grouped(of.rounds), of.seed)));
        row("EV", &|of| Some(sampled_ev(of.ev, of.margin().unwrap_or(f64::INFINITY))));
        row("SD", &|of| amount(of.sd));
        row("average bet", &|of| amount(of.average_bet));
        row("win per hour", &|of| self.win_per_hour(of));
        row("SD per hour", &|of| amount(of.prospects.sd_per_hour));
        row("risk of ruin", &|of| self.risk_of_ruin(of));
        row("bankroll", &|of| self.bankroll_needed(of));
        row("SCORE", &|of| outlook(of)?.score());
        row("N0", &|of| outlook(of)?.n0());
        grid
    }

    pub(super) fn win_per_hour(&self, of: &Figures) -> Option<String> {
        Some(outlook(of)?.win(self.terms.rounds_per_hour, self.terms.unit))
    }

    pub(super) fn risk_of_ruin(&self, of: &Figures) -> Option<String> {
        outlook(of)?.risk(|ev| self.terms.prospects(ev, of.sd).lifetime_ruin)
    }

    pub(super) fn bankroll_needed(&self, of: &Figures) -> Option<String> {
        outlook(of)?.needed(|ev| self.terms.prospects(ev, of.sd).bankroll_for_risk)
    }

    fn command(&self) -> String {
        let Terms { spread, unit, chip, bankroll, risk, sit_out, .. } = self.terms;
        format!(
            "cutcard optimize ramp config.toml --spread {spread} --unit {unit} --chip {chip} --risk {risk}{}{}",
            bankroll.map(|bankroll| format!(" --bankroll {bankroll}")).unwrap_or_default(),
            if sit_out { " --sit-out" } else { "" }
        )
    }
}

fn outlook(of: &Figures) -> Option<Outlook> {
    Some(Outlook { ev: of.ev, margin: of.margin()?, sd: of.sd })
}

/// The counts from each of `firsts` up to the next. The ends extend.
pub(in crate::pages) fn count_ranges(firsts: &[i8]) -> Vec<String> {
    let range = |(at, &first): (usize, &i8)| {
        let last = firsts.get(at + 1).map(|&next| signed(f64::from(next) - 1.0, 0));
        match (at, signed(first.into(), 0), last) {
            (0, _, None) => "any".to_owned(),
            (0, _, Some(last)) => format!("≤ {last}"),
            (_, first, None) => format!("≥ {first}"),
            (_, first, Some(last)) if first == last => first,
            (_, first, Some(last)) => format!("{first} to {last}"),
        }
    };
    firsts.iter().enumerate().map(range).collect()
}

/// The risk that the user asked for, with all its digits.
pub(in crate::pages) fn asked_risk(terms: &Terms) -> String {
    format!("{}%", (terms.risk * 1e11).round() / 1e9)
}

fn bet(amount: f64) -> String {
    if amount > 0.0 { money(amount) } else { "sit out".to_owned() }
}

pub(in crate::pages) fn money(amount: f64) -> String {
    grouped(plain_money(amount))
}

pub(super) fn plain_money(amount: f64) -> String {
    format!("{amount:.2}").trim_end_matches(".00").to_owned()
}

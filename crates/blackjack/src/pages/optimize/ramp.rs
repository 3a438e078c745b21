//! The best ramp, and how it did on fresh shoes.

use crate::optimize::ramp::{BestRamp, Figures, Prospects, Step, Terms, Verdict};
use cutcard_report::number::{counted, decimals, grouped, percent, sampled_ev, signed, significant};
use cutcard_report::{Document, Figure, Grid, Plot, Records, Report};
use cutcard_stats::Z_95;

impl Report for BestRamp {
    const KIND: &str = "optimize-ramp";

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
        document.push(self.figures());
        document.note(format!(
            "The confirmed figures come from playing the ramp on fresh shoes, and are the ones to go by. Each ± and \
             range is a 95% interval. An hour is {} rounds watched. Risk is over a lifetime, with bets never resized.",
            grouped(self.terms.rounds_per_hour)
        ));
        self.cautions().for_each(|caution| document.paragraph(caution));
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
    fn answer(&self) -> String {
        let Terms { spread, bankroll, risk, .. } = self.terms;
        let (risk, bankroll) = (chance(risk), money(bankroll.unwrap_or_default()));
        let (win, bets) = (self.win_per_hour(&self.confirmed), self.bets());
        let needed = self.confirmed.prospects.bankroll_for_risk.map(|needed| {
            format!(", and needs a bankroll of about {} for a {risk} risk of ruin", significant(needed, 2))
        });
        let needed = needed.unwrap_or_default();
        match self.verdict {
            Verdict::MeetsRisk => format!(
                "Bet {bets}. That wins most with a bankroll of {bankroll} and a risk of ruin of at most {risk}: \
                 {win} an hour."
            ),
            Verdict::BestScore => format!(
                "Bet {bets}. That has the best SCORE within a spread of {spread}. It makes {win} an hour{needed}."
            ),
            Verdict::TooRisky => format!(
                "No ramp keeps the risk of ruin to {risk} with a bankroll of {bankroll}. The safest bets {bets}. It \
                 makes {win} an hour{needed}."
            ),
            Verdict::NoEdge => format!(
                "No ramp within a spread of {spread} has an edge in this game, so lifetime ruin is certain. Betting \
                 {bets} loses least of those that play: {win} an hour."
            ),
        }
    }

    fn bets(&self) -> String {
        let played: Vec<&Step> = self.ramp.iter().filter(|step| step.bet > 0.0).collect();
        let bets = match played[..] {
            [low, .., high] => format!("{} to {}", money(low.bet), money(high.bet)),
            _ => format!("a flat {}", money(played.first().map_or(0.0, |step| step.bet))),
        };
        match played.first().filter(|_| played.len() < self.ramp.len()) {
            Some(first) => format!("{bets}, sitting out below {}", signed(first.count.into(), 0)),
            None => bets,
        }
    }

    fn cautions(&self) -> impl Iterator<Item = String> {
        let Figures { ev, ev_se, sd, .. } = self.confirmed;
        let is_unsure = ev.abs() < Z_95 * ev_se || (ev > 0.0) == (self.verdict == Verdict::NoEdge);
        let least_ruin = self.terms.prospects(ev + Z_95 * ev_se, sd).lifetime_ruin;
        let is_riskier = self.verdict == Verdict::MeetsRisk && least_ruin > Some(self.terms.risk);
        let cautions = [
            is_unsure.then(|| {
                "The fresh shoes leave it open whether there is an edge; more rounds will tell.".into()
            }),
            is_riskier
                .then(|| "On fresh shoes the risk is above the one asked for; fit to more rounds.".into()),
            self.larger_unit.map(|unit| {
                format!(
                    "The bankroll bears more: --unit {} would win more at the same risk.",
                    plain_money(unit)
                )
            }),
            matches!(self.verdict, Verdict::TooRisky | Verdict::NoEdge).then(|| {
                "A wider spread, sitting out (--sit-out), index plays or a deeper deal may change that."
                    .into()
            }),
        ];
        cautions.into_iter().flatten()
    }

    /// The counts of each step.
    fn labels(&self) -> impl Iterator<Item = String> {
        self.ramp.iter().enumerate().map(|(at, step)| {
            let last = self.ramp.get(at + 1).map(|next| signed(f64::from(next.count) - 1.0, 0));
            match (at, signed(step.count.into(), 0), last) {
                (0, _, None) => "any".to_owned(),
                (0, _, Some(last)) => format!("≤ {last}"),
                (_, first, None) => format!("≥ {first}"),
                (_, first, Some(last)) if first == last => first,
                (_, first, Some(last)) => format!("{first} to {last}"),
            }
        })
    }

    fn steps(&self) -> Grid {
        let mut grid = Grid::new(1, [self.optimised.plays_by(), "bet", "units", "frequency", "edge"]);
        for (label, step) in self.labels().zip(&self.ramp) {
            let bet = if step.bet > 0.0 { money(step.bet) } else { "sit out".to_owned() };
            let edge = signed(100.0 * step.edge, 1) + "%";
            grid.row([label, bet, grouped(step.units), percent(step.frequency, 2), edge]);
        }
        grid
    }

    fn plot(&self) -> Plot {
        let series = vec![("bet".to_owned(), self.ramp.iter().map(|step| step.bet).collect())];
        Plot {
            title: "The ramp".into(),
            x_label: self.optimised.plays_by().into(),
            y_label: "bet".into(),
            figure: Figure::Bars { categories: self.labels().collect(), series, log_y: false },
        }
    }

    fn figures(&self) -> Grid {
        let mut grid = Grid::new(1, ["", "predicted", "confirmed"]);
        let mut row = |name: &str, cell: &dyn Fn(&Figures) -> String| {
            grid.row([name.to_owned(), cell(&self.predicted), cell(&self.confirmed)]);
        };
        let amount = |value| significant(value, 3);
        row("shoes", &|own| format!("{}, seed {}", counted(own.rounds, "round"), own.seed));
        row("EV per round watched (of a unit)", &|own| sampled_ev(own.ev, Z_95 * own.ev_se));
        row("SD per round watched (units)", &|own| amount(own.sd));
        row("bet per round played (units)", &|own| amount(own.average_bet));
        row("win per hour", &|own| self.win_per_hour(own));
        row("SD per hour", &|own| amount(own.prospects.sd_per_hour));
        if self.terms.bankroll.is_some() {
            row("risk of ruin", &|own| self.span(own, |at| at.lifetime_ruin, chance));
        }
        if self.verdict != Verdict::NoEdge {
            let needed = format!("bankroll for a {} risk", chance(self.terms.risk));
            row(&needed, &|own| self.span(own, |at| at.bankroll_for_risk, amount));
            row("SCORE", &|own| self.span(own, |at| at.score, amount));
            row("N0 (rounds watched)", &|own| self.span(own, |at| at.n0, amount));
        }
        grid
    }

    fn win_per_hour(&self, own: &Figures) -> String {
        let margin = self.terms.prospects(Z_95 * own.ev_se, own.sd).win_per_hour;
        let places = decimals(margin);
        format!("{} ± {}", signed(own.prospects.win_per_hour, places), grouped(format!("{margin:.places$}")))
    }

    /// A figure from one end of the EV's interval to the other.
    fn span(&self, own: &Figures, figure: fn(Prospects) -> Option<f64>, show: fn(f64) -> String) -> String {
        let ends = [-Z_95, Z_95].map(|z| figure(self.terms.prospects(own.ev + z * own.ev_se, own.sd)));
        match ends {
            [Some(a), Some(b)] if show(a) == show(b) => show(a),
            [Some(a), Some(b)] => format!("{} to {}", show(a.min(b)), show(a.max(b))),
            [_, Some(_)] => "edge unsure".to_owned(),
            _ => "no edge".to_owned(),
        }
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

fn chance(share: f64) -> String {
    match share {
        1.0.. => "certain".to_owned(),
        ..1e-9 => "<0.0000001%".to_owned(),
        _ => significant(100.0 * share, 3).parse::<f64>().unwrap_or_default().to_string() + "%",
    }
}

fn money(amount: f64) -> String {
    grouped(plain_money(amount))
}

fn plain_money(amount: f64) -> String {
    format!("{amount:.2}").trim_end_matches(".00").to_owned()
}

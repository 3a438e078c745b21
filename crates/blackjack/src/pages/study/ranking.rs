//! The tables that set a study's results side by side.

use indexmap::IndexSet;

use super::or_dash;
use crate::pages::outlook::RANGES;
use crate::pages::sweep::{axes, short, values};
use crate::ramps::Verdict;
use crate::study::{Difference, Lead, Ranking, Study, StudyResult};
use cutcard_report::number::{decimals, grouped, p_value, signed, significant};
use cutcard_report::{Document, Grid};

/// A longer table of leads would not be read. The JSON has them all.
const MOST_LEADS: usize = 30;
/// Standard errors in the half-width of a 95% interval, by Student's t for a study's 32 batches.
const T_95: f64 = 2.04;
/// The share of a figure up to which its interval is near enough symmetric.
const EVEN_MARGIN: f64 = 0.15;

impl Study {
    pub(super) fn add_ranking(&self, document: &mut Document) {
        let axes = axes(self.results.iter().map(|result| &result.parameters));
        let has_bankroll = self.results.iter().any(|result| result.terms.bankroll.is_some());
        let names = ["rank", "game", "strategy"].into_iter().chain(axes.iter().map(|axis| short(axis)));
        let figures = [
            "win per hour",
            "SD per hour",
            if has_bankroll { "risk of ruin" } else { "bankroll" },
            "SCORE",
            "N0",
        ];
        let mut grid = Grid::new(3 + axes.len(), names.chain(figures));
        for result in &self.results {
            let (own, hour) = (&result.figures, result.terms.rounds_per_hour.sqrt() * result.terms.unit);
            let mark = if result.advice.is_some() { "*" } else { "" };
            let figures = [
                result.win_per_hour(own),
                own.sd_se.map(|se| {
                    result.currency.clone() + &with_margin(own.prospects.sd_per_hour, T_95 * se * hour)
                }),
                if has_bankroll { result.risk_of_ruin(own) } else { result.bankroll_needed(own) },
                short_form(own.prospects.score, own.score_se).or_else(|| own.outlook()?.score()),
                short_form(own.prospects.n0, own.n0_se).or_else(|| own.outlook()?.n0()),
            ];
            let names = [format!("{}{mark}", result.rank), result.game.clone(), result.strategy.clone()];
            grid.row(names.into_iter().chain(values(&axes, &result.parameters)).chain(figures.map(or_dash)));
        }
        document.push(grid);
        let order = match self.ranked_by {
            _ if self.results.len() == 1 => "",
            Ranking::WinPerHour => "The rank is by win per hour, among those that keep to the risk. ",
            Ranking::Score => "With no bankroll, the rank is by SCORE. ",
        };
        let risk = if has_bankroll {
            "Ruin is over a lifetime, with bets never resized"
        } else {
            "The bankroll is that for `money.risk`"
        };
        document.note(format!(
            "{order}{risk}. SCORE is the win in 100 rounds with 10,000 at full Kelly, and N0 the rounds until the \
             expected win is one SD. ± is a 95% interval. {RANGES}"
        ));
        self.add_advice(document);
    }

    /// What the stars mean. The best's advice is in the answer already.
    fn add_advice(&self, document: &mut Document) {
        let mut ranked = self.ranked().into_iter().filter(|result| result.rank > 1);
        let mut told: Vec<Verdict> = Vec::new();
        while let Some(first) =
            ranked.find(|own| own.advice.is_some() && !told.contains(&own.figures.verdict))
        {
            told.push(first.figures.verdict);
            let alike = self
                .results
                .iter()
                .filter(|own| own.rank > first.rank && own.figures.verdict == first.figures.verdict);
            let alike: Vec<String> = alike.map(|own| own.rank.to_string()).collect();
            let also = match alike.len() {
                0 => String::new(),
                1..=8 => format!(" The like holds for rank {}.", alike.join(", ")),
                more => format!(" The like holds for {more} more."),
            };
            document.paragraph(format!(
                "* {}: {}{also}",
                first.label(),
                first.advice.as_deref().unwrap_or_default()
            ));
        }
    }

    /// Each result against the next in rank.
    pub(super) fn add_leads(&self, document: &mut Document) {
        let pair = |lead: &Lead| Some((self.results.get(lead.a)?, self.results.get(lead.b)?, *lead));
        let next = self.comparisons.iter().filter_map(pair).filter(|(a, b, _)| a.rank + 1 == b.rank);
        let mut grid = Grid::new(2, ["rank", "over", "in win per hour", "real?", "in SCORE", "real?"]);
        for (a, b, Lead { score, win_per_hour, .. }) in next.take(MOST_LEADS) {
            let [a, b] = [a, b].map(|own: &StudyResult| own.rank.to_string());
            grid.row([a, b, amount(win_per_hour), verdict(win_per_hour), amount(score), verdict(score)]);
        }
        if !grid.rows.is_empty() {
            document.heading("Which leads are real");
            document.push(grid);
            document.note(
                "Each pair is tested on the same shoes, and p allows for the number of pairs by Holm's method. The \
                 figures allow for each ramp having been fitted to these rounds, and a lead in win for the doubt about \
                 how much the risk lets one bet.",
            );
        }
    }

    pub(super) fn add_games(&self, document: &mut Document) {
        let mut grid = Grid::new(5, ["game", "strategy", "rules", "index plays", "strategy file"]);
        for (result, stem) in self.strategy_files() {
            let StudyResult { game, strategy, rules, index_plays, .. } = result.clone();
            grid.row([game, strategy, rules, index_plays.to_string(), format!("strategies/{stem}.toml")]);
        }
        document.heading("What was played");
        document.push(grid);
        let rounds: IndexSet<u64> = self.results.iter().map(|result| result.rounds).collect();
        document.note(format!(
            "Each result rests on at least {} rounds, with the cards' luck taken out. `cutcard run --strategy FILE` plays \
             a saved strategy; give it the game's rules too. `cutcard study --from FOLDER` answers for other money, \
             another penetration or a ramp of your own, and plays no rounds.",
            grouped(rounds.iter().min().unwrap_or(&0))
        ));
    }
}

/// A figure to the last digit that its margin leaves worth reading.
fn with_margin(figure: f64, margin: f64) -> String {
    let places = decimals(margin).saturating_sub(1);
    format!("{} ± {}", grouped(format!("{figure:.places$}")), grouped(format!("{margin:.places$}")))
}

/// A figure and its margin, where that is small enough to be the same on both sides.
fn short_form(figure: Option<f64>, se: Option<f64>) -> Option<String> {
    let (figure, margin) = (figure?, T_95 * se?);
    (margin < EVEN_MARGIN * figure)
        .then(|| format!("{} ± {}", significant(figure, 3), significant(margin, 2)))
}

fn amount(Difference { difference, margin, .. }: Difference) -> String {
    let Some(margin) = margin else { return "-".to_owned() };
    let places = decimals(margin).min(3);
    format!("{} ± {margin:.places$}", signed(difference, places))
}

fn verdict(difference: Difference) -> String {
    format!(
        "{} (p {})",
        if difference.real { "yes" } else { "could be chance" },
        p_value(difference.p_adjusted)
    )
}

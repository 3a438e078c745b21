//! Error bars where a plain sample would be surer than it has any right to be.

use serde_json::{Value as Json, json};

use super::{BankrollResult, CellResult, Results, Simulation};
use crate::Config;
use cutcard_game::{Rules, Table};
use cutcard_sim::Kernel;
use cutcard_stats::Z_95;
use cutcard_strategy::{PolicyKind, Progression};

fn run(config: Json) -> Results {
    Simulation::run(Config::from_json(&config, "test").plan().unwrap(), Kernel::Auto).unwrap()
}

fn trips(result: &CellResult) -> &BankrollResult {
    result.bankroll.as_ref().unwrap()
}

/// A trip of the dealer's own play at even money from an infinite shoe, which wins or loses just its bet.
#[derive(Clone, Copy)]
struct EvenMoneyTrip {
    progression: Option<Progression>,
    start: usize,
    goal: usize,
    rounds: u64,
}

impl EvenMoneyTrip {
    /// The exact mean final bankroll, from the chance of each amount and step of the progression.
    fn exact_mean(self) -> f64 {
        let rules = Rules::with("decks = 'infinite'\nblackjack_pays = 1");
        let table = Table::of(&*PolicyKind::MimicDealer.for_rules(&rules), &rules).unwrap().unwrap();
        let round = cutcard_solver::table_value(&rules, &table).outcomes.unwrap();
        let mut chances = std::collections::BTreeMap::from([((self.start, 0), 1.0)]);
        let mut ended = 0.0;
        for _ in 0..self.rounds {
            for ((money, step), chance) in std::mem::take(&mut chances) {
                let bet = money.min(self.progression.map_or(1, |bets| bets.multiple(step) as usize));
                for (after, odds) in
                    [(money + bet, round.win), (money, round.draw), (money - bet, round.loss)]
                {
                    let step = self.progression.map_or(0, |bets| bets.next_step(step, after.cmp(&money)));
                    match (1..self.goal).contains(&after) {
                        true => *chances.entry((after, step)).or_default() += chance * odds,
                        false => ended += chance * odds * after as f64,
                    }
                }
            }
        }
        ended + chances.iter().map(|(&(money, _), chance)| money as f64 * chance).sum::<f64>()
    }

    /// Of 100 runs of 64 trips, how many hold the exact mean in their interval.
    fn covering(self) -> usize {
        let results = run(json!({
            "rounds": 10,
            "rules": { "decks": "infinite", "blackjack_pays": 1 },
            "strategies": [{ "policy": "mimic-dealer", "bet": self.progression.map_or(json!({}), |bets| json!(bets)) }],
            "bankroll": { "start": self.start, "goal": self.goal, "rounds": self.rounds, "trips": 64 },
            "sweep": { "seed": { "from": 1, "to": 100 } },
        }));
        let (truth, ends) = (self.exact_mean(), results.results.iter().map(|result| trips(result).end));
        ends.filter(|end| (end.mean - truth).abs() <= Z_95 * end.mean_se).count()
    }
}

/// Of 100 honest intervals, fewer hold the truth less than twice in 1,000 runs.
const LEAST_COVERING: usize = 88;

#[test]
fn the_mean_bankroll_is_covered_under_each_progression() {
    use Progression::{Dalembert, Fibonacci, Martingale, Paroli};
    for (progression, start, goal) in
        [(Martingale, 1000, 1001), (Fibonacci, 400, 401), (Dalembert, 150, 151), (Paroli, 30, 40)]
    {
        let covering = EvenMoneyTrip { progression: Some(progression), start, goal, rounds: 40 }.covering();
        assert!(covering >= LEAST_COVERING, "{progression:?}: {covering}");
    }
}

#[test]
fn the_mean_bankroll_is_covered_when_nearly_every_trip_is_ruined() {
    let covering = EvenMoneyTrip { progression: None, start: 1, goal: 16, rounds: 200 }.covering();
    assert!(covering >= LEAST_COVERING, "{covering}");
}

#[test]
fn a_large_bankroll_has_the_changes_and_errors_of_a_small_one() {
    let bankroll = json!({ "trips": 500, "rounds": 100 });
    let results =
        run(json!({ "rounds": 1000, "bankroll": bankroll, "sweep": { "bankroll.start": [1e3, 1e6, 1e9] } }));
    let changes = |trips: &BankrollResult| {
        let amounts = [trips.end.mean, trips.end.p5, trips.end.p50, trips.end.p95, trips.bands[9].p5];
        [amounts.map(|amount| amount - trips.start).to_vec(), vec![trips.end.mean_se]].concat()
    };
    let small = trips(&results.results[0]);
    assert!(!small.end.se_widened && !small.max_drawdown.se_widened, "flat bets hide no large loss");
    for large in &results.results[1..] {
        let (large, small) = (changes(trips(large)), changes(small));
        assert!(large.iter().zip(&small).all(|(a, b)| (a - b).abs() < 1e-6), "{large:?} against {small:?}");
    }
}

fn counter(ramp: Json) -> Json {
    json!({ "policy": "basic", "count": { "system": "hi-lo" }, "bet": { "ramp": ramp } })
}

#[test]
fn a_player_who_has_hardly_bet_has_no_interval_no_lead_and_no_early_stop() {
    let strategies = [counter(json!({ "0": 0, "22": 100 })), json!("stand-on:20")];
    let Results { results, comparisons, .. } =
        run(json!({ "rounds": 200_000, "precision": 0.1, "strategies": strategies }));
    assert_eq!((results[0].ev_se, results[0].ev_margin, comparisons[0].p), (None, None, 1.0));
    assert!(results[0].rounds > 195_000, "it stopped at {}", results[0].rounds);
}

#[test]
fn a_huge_bet_at_a_rare_count_widens_the_interval_before_it_is_seen() {
    let strategies = [counter(json!({ "0": 1, "25": 5000 })), json!("basic")];
    let Results { results, comparisons, .. } = run(json!({ "rounds": 5000, "strategies": strategies }));
    assert_eq!((results[0].net, results[0].average_bet), (results[1].net, 1.0));
    // One such bet would move the EV by about 1.
    assert!(
        results[0].ev_margin > Some(1.0) && comparisons[0].margin > 1.0 && results[1].ev_margin < Some(0.05)
    );
}

#[test]
fn the_figures_under_a_table_limit_are_those_of_a_ramp_cut_to_it() {
    let results = run(json!({
        "rounds": 200_000,
        "strategies": [counter(json!({ "0": 1, "2": 3, "3": 12 })), counter(json!({ "0": 1, "2": 3, "3": 4 }))],
        "bankroll": { "max_bet": 4, "trips": 1, "rounds": 1 },
    }));
    let (wide, cut) = (trips(&results.results[0]), &results.results[1]);
    let limited = wide.under_limit.unwrap();
    assert!((limited.ev - cut.ev).abs() < 1e-12 && (limited.sd - cut.sd).abs() < 1e-12);
    assert!((limited.ev_margin.unwrap() / cut.ev_margin.unwrap() - 1.0).abs() < 0.15);
    assert!((wide.formulas.unwrap().win_per_hour - 100.0 * cut.ev).abs() < 1e-9);
    assert!(trips(cut).under_limit.is_none());
}

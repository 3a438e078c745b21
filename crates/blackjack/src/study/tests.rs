//! A study's figures against those of playing its ramps, and its intervals against the truth.

use serde_json::{Value as Json, json};

use super::leads::Contender;
use super::*;
use crate::Config;
use crate::ramps::{Sample, Terms, Verdict, as_ramp, flat_contest, shoes_for};
use crate::simulation::{CellResult, Shard, Simulation};
use cutcard_input::{Node, Result};
use cutcard_sim::{Kernel, PackedTally, TimeSlice};

fn plan(config: &Json) -> StudyPlan {
    StudyPlan::new(&Config::from_json(config, "test")).unwrap()
}

fn played(config: &Json, shard: Option<Shard>) -> StudyRun {
    let mut run = StudyRun::new(plan(config), Kernel::Auto, shard).unwrap();
    run.play_on(|_| Ok(())).unwrap();
    run
}

fn study(config: &Json) -> Study {
    played(config, None).result().unwrap()
}

fn what_if(saved: &Study, changes: Json) -> Result<Study> {
    let mut config = saved.saved_config();
    for (key, value) in Node::from_json(&changes, "test").table()? {
        config.set(key, value.clone())?;
    }
    saved.answer(&StudyPlan::new(&config)?)
}

/// What `run` gives for a result's saved strategy. It stops at the first shoe that reaches `rounds`.
fn run(result: &StudyResult, rules: &Json, rounds: u64) -> CellResult {
    let config = json!({ "rounds": rounds, "luck_adjusted": true, "rules": rules, "strategies": [result.strategy_file] });
    Simulation::run(Config::from_json(&config, "test").plan().unwrap(), Kernel::Auto)
        .unwrap()
        .results
        .remove(0)
}

fn counter(bet: Json, deviations: Json) -> Json {
    json!({ "policy": "basic", "count": { "system": "hi-lo", "deviations": deviations }, "bet": bet })
}

#[test]
fn a_what_if_is_the_very_play_of_its_ramp_at_its_penetration() {
    let wonger = json!({ "spots": { "0": 1, "2": 2 }, "enter": 1, "leave": -2, "walk": 7 });
    for (mut rules, strategy, sit_out) in [
        (json!({ "blackjack_pays": "6:5", "burn": 1 }), counter(json!({}), json!(["i18"])), false),
        (json!({ "other_players": 2 }), counter(wonger, json!(["i18"])), false),
        (
            json!({ "decks": 1, "rounds_per_shoe": 5 }),
            counter(json!({ "leave": -3, "walk": 2 }), json!([])),
            false,
        ),
        // With no index plays, the stand-in plays just as the counter would.
        (json!({ "decks": 2 }), counter(json!({}), json!([])), true),
    ] {
        let saved = study(
            &json!({ "rounds": 60_000, "rules": rules, "strategies": [strategy], "money": { "minimum": 15, "chip": 5 } }),
        );
        let changes = json!({ "rules.penetration": 0.62, "money.sit_out": sit_out });
        let asked = what_if(&saved, changes).unwrap().results.remove(0);
        rules["penetration"] = 0.62.into();
        let (figures, truly) = (&asked.figures, run(&asked, &rules, asked.rounds));
        assert_eq!(figures.ramp[0].bet == 0.0, sit_out);
        assert_eq!((asked.rounds, saved.passes[0].shoes), (truly.rounds, truly.shoes), "{rules}");
        // A run's own EV also has the second luck taken out, unless the player comes and goes. Its edges by count never do.
        let by_count = truly.by_count.iter().flatten().map(|row| row.frequency * row.bet * row.edge).sum();
        let ev = if strategy["bet"] == json!({}) { by_count } else { truly.ev };
        assert!((figures.ev + figures.fit_allowance - ev).abs() < 1e-6, "{rules}");
        // The two SDs are taken about different estimates of the mean, so their mean squares are compared.
        let variance = truly.sd.powi(2) * (1.0 - 1.0 / truly.rounds as f64);
        let mean_square = variance + truly.dealt_ev.unwrap().powi(2);
        assert!((figures.sd.powi(2) + ev * ev - mean_square).abs() < 1e-6, "{rules}");
        assert!((figures.average_bet - truly.average_bet).abs() < 1e-9, "{rules}");
    }
}

#[test]
fn sitting_out_with_index_plays_agrees_with_a_stand_in_who_has_none() {
    let asked = study(&json!({ "rounds": "2M", "money": { "sit_out": true } })).results.remove(0);
    let truly = run(&asked, &json!({}), 2_000_000);
    assert!(
        (asked.figures.ev - truly.ev).abs()
            < libm::hypot(asked.figures.ev_margin.unwrap(), truly.ev_margin.unwrap())
    );
}

#[test]
fn a_what_if_equals_the_study_that_asked_for_it_at_first() {
    let saved = study(&json!({ "rounds": 100_000, "money": { "bankroll": 900, "maximum": 8 } }));
    let fresh = study(
        &json!({ "rounds": 100_000, "rules": { "penetration": 0.85 }, "money": { "bankroll": 2000, "spread": 16 } }),
    );
    let changes = json!({ "rules.penetration": 0.85, "money.bankroll": 2000.0, "money.spread": 16.0 });
    assert!(json!(what_if(&saved, changes).unwrap()) == json!(fresh));
    let error = what_if(&saved, json!({ "rules.penetration": 0.95 })).unwrap_err();
    assert!(error.reason().contains("`rules.penetration` needs new play"), "{error}");
}

#[test]
fn shards_merge_into_the_whole_study_and_a_short_one_extends_to_a_long_one() {
    let config = |rounds: u64| json!({ "rounds": rounds, "strategies": ["hi-lo", "ko"] });
    let whole = json!(study(&config(90_000)));
    let shard =
        |index: u32| Ok((index.to_string(), played(&config(90_000), Some(Shard { index, of: 3 })).result()?));
    assert!(json!(StudyRun::merge([3, 1, 2].map(shard)).unwrap().result().unwrap()) == whole);
    assert!(StudyRun::merge([3, 1].map(shard)).err().unwrap().reason().contains("2/3"));

    let mut longer = StudyRun::new(plan(&config(90_000)), Kernel::Auto, None).unwrap();
    longer.resume(played(&config(20_000), None).checkpoint(), "it").unwrap();
    assert!(!longer.result().unwrap().complete);
    longer.play_on(|_| Ok(())).unwrap();
    assert!(json!(longer.result().unwrap()) == whole);
}

#[test]
fn a_precision_stops_a_study_early() {
    let found = study(&json!({ "precision": 0.002 })).results.remove(0);
    assert!(found.figures.ev_margin.unwrap() <= 0.002 && found.rounds < 1_000_000, "{}", found.rounds);
}

#[test]
fn the_best_ramp_keeps_to_the_money_and_a_simpler_one_does_too() {
    let money = json!({ "bankroll": "$25,000", "minimum": "$15", "maximum": 300, "chip": 5 });
    let found = study(&json!({ "rounds": "1M", "rules": { "penetration": "5/6" }, "money": money }))
        .results
        .remove(0);
    let simpler = found.simpler.unwrap();
    for figures in [&found.figures, &simpler.figures] {
        let bets: Vec<f64> = figures.ramp.iter().map(|step| step.bet).collect();
        assert!(
            bets.is_sorted() && bets[0] == 15.0 && bets.iter().all(|bet| bet % 5.0 == 0.0 && *bet <= 300.0),
            "{bets:?}"
        );
        assert_eq!(figures.verdict, Verdict::MeetsRisk);
        assert!((0.04..=0.05).contains(&figures.prospects.lifetime_ruin.unwrap()));
    }
    assert!(simpler.figures.ramp.len() <= 4 && found.figures.ramp.len() > 4);
    assert!((0.0..0.1 * found.figures.prospects.win_per_hour).contains(&simpler.cost_per_hour));
}

/// Samples of one two-deck game, each on the shoes of another seed.
fn samples(rounds: u64, seeds: std::ops::Range<u64>) -> Vec<Sample> {
    let pass = plan(&json!({ "rules": { "decks": 2 } })).passes.remove(0);
    let (mut contest, cut) = (flat_contest(&pass.strategy, &pass.game, Kernel::Auto).unwrap(), 78);
    let shoes = 0..shoes_for(rounds, &pass.game.rules);
    let sample = |seed| {
        contest.seed = seed;
        let played = PackedTally::default().with_shoes(&contest, shoes.clone(), TimeSlice::unlimited());
        Sample::new(played.unwrap().unwrap().1.at_cuts(&[cut]).remove(0), &pass.strategy.bet.spots)
    };
    seeds.map(sample).collect()
}

fn terms(bankroll: Option<f64>) -> Terms {
    Terms { spread: 12.0, unit: 1.0, chip: 1.0, bankroll, risk: 0.05, sit_out: false, rounds_per_hour: 100.0 }
}

/// The truth of each short sample's ramp is its figure on a sample 300 times as long.
#[test]
fn a_fitted_ramps_figures_are_unbiased_and_their_intervals_cover() {
    const SAMPLES: u64 = 200;
    let (truth, samples) = (samples(3_000_000, 0..1).remove(0), samples(10_000, 1..SAMPLES + 1));
    for terms in [terms(None), terms(Some(700.0))] {
        let (mut ev_misses, mut score_misses, mut bias, mut allowed) = (0, 0, 0.0, 0.0);
        for sample in &samples {
            let own = RampFigures::new(&sample.best_ramp(&terms), &terms);
            let truly = RampFigures::new(&truth.price(&as_ramp(&own.ramp), &terms), &terms);
            let score_gap = (own.prospects.score.unwrap() - truly.prospects.score.unwrap()).abs();
            ev_misses += u32::from((own.ev - truly.ev).abs() > own.ev_margin.unwrap());
            score_misses += u32::from(score_gap > 2.0 * own.score_se.unwrap());
            bias += (own.ev - truly.ev) / own.ev_se.unwrap() / SAMPLES as f64;
            allowed += own.fit_allowance / own.ev_se.unwrap() / SAMPLES as f64;
        }
        let found =
            format!("{ev_misses} and {score_misses} misses, a bias of {bias} after {allowed} was allowed");
        // Ten misses are expected. More than 19 come once in 300 tries, as does a mean this far from 0.
        assert!(ev_misses <= 19 && score_misses <= 19 && bias.abs() < 0.27 && allowed > 0.05, "{found}");
    }
}

#[test]
fn equal_games_seldom_have_a_real_lead() {
    let terms = terms(Some(700.0));
    let contender = |sample: &Sample| Contender { priced: sample.best_ramp(&terms), terms };
    let contenders: Vec<Contender> = samples(10_000, 0..240).iter().map(contender).collect();
    let leads = |three: &[Contender]| leads::compare(&three.iter().enumerate().collect::<Vec<_>>());
    let leads: Vec<Vec<Lead>> = contenders.chunks(3).map(leads).collect();
    let claims = |is_real: fn(&Lead) -> bool| leads.iter().filter(|leads| leads.iter().any(is_real)).count();
    let claims = [claims(|lead| lead.score.real), claims(|lead| lead.win_per_hour.real)];
    // At most four of the 80 are expected to, and more than ten do once in 500 tries.
    assert!(claims.iter().all(|&claims| claims <= 10), "{claims:?}");
}

#[test]
fn a_deeper_game_has_a_real_lead_and_its_twin_none() {
    let money = json!({ "bankroll": 600 });
    let games = json!([{ "name": "shallow", "rules": { "penetration": 0.7 } }, { "name": "twin", "rules": { "penetration": 0.7 } }, { "name": "deep" }]);
    let found = study(&json!({ "rounds": 400_000, "rules": { "decks": 2 }, "money": money, "games": games }));
    assert_eq!((found.results[0].game.as_str(), found.passes.len()), ("deep", 1));
    assert_eq!(found.comparisons.iter().map(|lead| lead.score.real).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn an_option_changes_every_game_and_a_game_changes_the_config() {
    let games =
        json!([{ "name": "a", "money": { "maximum": 100 }, "rules": { "decks": 2 } }, { "name": "b" }]);
    let mut config =
        Config::from_json(&json!({ "money": { "minimum": 10, "spread": 20 }, "games": games }), "test");
    let rows = |config: &Config| -> Vec<(f64, usize)> {
        StudyPlan::new(config)
            .unwrap()
            .rows
            .iter()
            .map(|row| (row.money.terms().spread, row.rules.cut()))
            .collect()
    };
    assert_eq!(rows(&config), [(10.0, 78), (20.0, 234)]);
    for (key, value) in [("money.spread", "4"), ("rules.decks", "1")] {
        config.set(key, cutcard_input::Node::from_option("--set", key, value)).unwrap();
    }
    assert_eq!(rows(&config), [(4.0, 39), (4.0, 39)]);
    let resolved = StudyPlan::new(&config).unwrap().resolved;
    assert_eq!(plan(&resolved).resolved.to_string(), resolved.to_string());
}

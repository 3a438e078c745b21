//! Every engine against the reference engine, over random rules and strategies as users would write them.

mod luck;
mod side_bets;

use std::ops::Range;
use std::sync::Arc;

use cutcard_game::{Action, Card, Chances, Chart, Play, Policy, Row, Rules, Stage, Turn};
use cutcard_input::{Node, Source};
use cutcard_sim::{
    Bankroll, Contest, Edges, Entrant, Kernel, Progression, Tally, TimeSlice, TripTally, Trips,
};
use cutcard_stats::Stream;
use proptest::prelude::{ProptestConfig, Strategy as Generator, TestCaseError, any};
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use proptest::{prop_assert, prop_assert_eq, prop_oneof, proptest};

use crate::{Charts, PolicyKind, Section, Strategy};

pub(crate) fn seeded_cases(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, max_shrink_iters: 100, failure_persistence: None, ..Default::default() }
}

fn node(text: &str) -> Node {
    Node::from_toml(Source::typed("test", text)).unwrap()
}

/// The rules that the mask kernel plays, over the whole range of each, and as often as not at its ends.
fn classic_rules() -> impl Generator<Value = String> {
    let share = || prop_oneof![select(&[0.0, 1.0][..]), 0.0..=1.0f64, 0.9..=1.0f64];
    let shoe = (
        prop_oneof![select(&[0, 1, 1, 2, 32][..]), 1..=8u8],
        select(&[true, true, true, false][..]),
        share(),
        share(),
        0..3,
    );
    let table = (
        select(&["peek", "peek", "none", "none-original-bets"][..]),
        select(&["any", "any", "9-11", "10-11", "none"][..]),
        select(&["none", "late", "early", "early-not-ace"][..]),
        select(&["3:2", "6:5", "100:1"][..]),
        1..=4,
    );
    (shoe, table, any::<[bool; 5]>()).prop_map(|(shoe, table, [h17, das, resplit, hit, spanish])| {
        let ((decks, cuts, dealt, burnt, burns), (hole, double, surrender, pays, hands)) = (shoe, table);
        let cards = f64::from(decks.max(1)) * if spanish { 48.0 } else { 52.0 };
        let cut = (dealt * cards).round().max(1.0);
        let burn = if burns == 0 { ((cut - 1.0) * burnt).round() } else { 0.0 };
        let decks = if decks == 0 { "'infinite'".to_owned() } else { decks.to_string() };
        let shuffle = if cuts { "cut-card" } else { "every-round" };
        format!(
            "decks = {decks}\nshuffle = '{shuffle}'\npenetration = '{cut} cards'\nburn = {burn}\nspanish_deck = {spanish}\n\
             hole_card = '{hole}'\ndouble = '{double}'\nsurrender = '{surrender}'\nmax_hands = {hands}\n\
             blackjack_pays = '{pays}'\ndealer_hits_soft_17 = {h17}\ndouble_after_split = {das}\n\
             resplit_aces = {resplit}\nhit_split_aces = {hit}\n"
        )
    })
}

const VARIANTS: [&str; 14] = [
    "charlie = 5",
    "double_any_cards = true",
    "double_rescue = true",
    "player_21_wins = true",
    "natural_beats_natural = true",
    "dealer_22_pushes = true",
    "free_bets = true",
    "suited_blackjack_pays = '9:4'",
    "bonuses = [{ ranks = '678', suits = 'same', pays = 2 }, { ranks = '777', suits = 'spades', pays = 3 }, \
     { ranks = 'AA22', pays = 5 }, { total = 21, cards = 5, pays = 1.5 }]",
    "bonus_after_split = false",
    "dealer_always_finishes = true",
    "dealer_natural_is_21 = true",
    "natural_pushes_21 = true",
    "hit_21 = true",
];
const TABLES: [&str; 3] = ["show_hole_card = false", "face_down = true", "rounds_per_shoe = 3"];

fn any_rules() -> impl Generator<Value = Rules> {
    let extras = (
        subsequence(&VARIANTS[..], 0..4),
        subsequence(&TABLES[..], 0..=3),
        select(&[0u8, 0, 1, 2, 4][..]),
        0..5u8,
    );
    (classic_rules(), extras).prop_filter_map(
        "the rules conflict",
        |(classic, (variants, tables, others, after))| {
            let seats = format!("other_players = {others}\nplayers_after = {}", after.min(others));
            Rules::read(&node(&format!("{classic}{seats}\n{}\n{}", variants.join("\n"), tables.join("\n"))))
                .ok()
        },
    )
}

fn random_chart(seed: u64) -> Chart {
    let mut stream = Stream::new(seed, "chart", 0);
    Chart::from_fn(|row, _| {
        let fits = |play: &Play| matches!(row, Row::Pair(_)) || !play.splits();
        let plays: Vec<Play> =
            Play::ALL.into_iter().chain([Play::Hit, Play::Split, Play::Split]).filter(fits).collect();
        plays[stream.below(plays.len() as u64) as usize]
    })
}

/// A policy that makes some choice that depends on all that it `reads`.
#[derive(Clone, Copy, Debug)]
struct Arbitrary {
    seed: u64,
    reads: Reads,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reads {
    Cards,
    Count,
    Shoe,
    /// Its cards, and then it leaves the choice to chance.
    Chance,
}

impl Arbitrary {
    fn action(&self, turn: &Turn<'_>, salt: u64) -> Action {
        let extra = match self.reads {
            Reads::Count if turn.total() == 15 => (turn.count() / 2) as u64,
            Reads::Shoe if turn.cards().count() == 3 => turn.unseen().count(Card::TEN).into(),
            _ => 0,
        };
        let key = turn.hand().key() * 11 + u64::from(turn.up().value());
        let may_hit = turn.total() < 18 || turn.is_soft() || turn.stage() == Stage::Doubled;
        let choices: Vec<Action> =
            turn.legal().iter().filter(|&action| may_hit || action != Action::Hit).collect();
        choices
            [Stream::new(self.seed ^ salt ^ extra << 8, "policy", key).below(choices.len() as u64) as usize]
    }
}

impl Policy for Arbitrary {
    fn decide(&self, turn: &Turn<'_>) -> Action {
        self.action(turn, 0)
    }

    fn chances(&self, turn: &Turn<'_>) -> Chances {
        let other = self.action(turn, (self.reads == Reads::Chance).into());
        Chances::new([(self.decide(turn), 0.75), (other, 0.25)]).unwrap()
    }
}

/// The `[count]` and `[bet]` tables of a counter. `extras` may add to each.
fn counting(extras: impl Generator<Value = (&'static str, &'static str)>) -> impl Generator<Value = String> {
    let deviation = (
        select(&["16", "12", "11", "9", "A,7", "A,2", "8,8", "A,A", "T,T", "20"][..]),
        select(&["2", "6", "9", "T", "A"][..]),
        select(&["stand", "hit", "double", "surrender", "no-surrender", "split"][..]),
        select(&[">=", "<"][..]),
        prop_oneof![9 => -4..5, 1 => select(&[-120, 120][..])],
        any::<bool>(),
    )
        .prop_map(|(hand, up, action, sign, index, both_sides)| {
            let hand = if action == "split" { "8,8" } else { hand };
            let otherwise = if both_sides && action != "hit" { " else hit" } else { "" };
            format!("{hand} v {up}: {action} {sign} {index}{otherwise}")
        });
    (
        select(&["system = 'hi-lo'", "system = 'halves'", "system = 'ko'", "system = 'red-7'", "tags = { 5 = 20, T = -5 }"][..]),
        select(&["floor", "truncate", "nearest"][..]),
        select(&["'exact'", "0.25", "1"][..]),
        select(&[-120, -2, 0, 1, 3][..]),
        proptest::collection::vec(deviation, 0..25),
        select(&["{ 0 = 1 }", "{ 0 = 1, 1 = 2.5, 4 = 10000 }", "{ -1 = 0, 0 = 1, 3 = 8 }"][..]),
        extras,
    )
        .prop_map(|(system, rounding, estimate, insurance, deviations, ramp, (count, bet))| {
            format!(
                "[count]\n{system}\nrounding = '{rounding}'\ndeck_estimate = {estimate}\ninsurance = {insurance}\n\
                 deviations = {deviations:?}\n{count}\n[bet]\nramp = {ramp}\n{bet}"
            )
        })
}

fn any_counting() -> impl Generator<Value = String> {
    let bets = [
        "",
        "spots = 2",
        "spots = { 0 = 1, 1 = 3 }",
        "enter = 1",
        "leave = -2\nwalk = 3",
        "enter = 2\nleave = -1",
    ];
    prop_oneof![1 => select(&["", "bet.spots = 2"][..]).prop_map(str::to_owned), 3 => counting((select(&["", "ace_side_count = 1.5"][..]), select(bets.to_vec())))]
}

/// A strategy that plays by `chart`, with more of its file in `tables`.
fn by_chart(chart: Chart, tables: &str) -> Strategy {
    let charts = Charts::from_iter([("own".to_owned(), Arc::new(chart))]);
    Strategy::read(&node(&format!("policy = 'chart'\nfile = 'own'\n{tables}")), &charts).unwrap()
}

fn written(text: &str) -> Strategy {
    Strategy::read(&node(text), &Charts::new()).unwrap()
}

fn contest(rules: Rules, strategy: &Strategy, seed: u64, luck_adjusted: bool) -> Contest {
    let entrants = vec![Entrant::new(strategy.player(&rules).unwrap(), luck_adjusted)];
    Contest { seed, rules, entrants, kernel: Kernel::Reference }
}

/// As a run keeps it, merged into an empty one. `None` if some round needed more cards than the shoe holds.
fn tally(contest: &Contest, shoes: Range<u64>, workers: usize) -> Option<Tally> {
    let mut kept = Tally::default();
    kept.merge(&contest.play(shoes, TimeSlice { workers, ..TimeSlice::unlimited() }).ok()?.unwrap().1[0]);
    Some(kept)
}

fn kernels_agree(mut contest: Contest) -> Result<(), TestCaseError> {
    let shoes = 5..70 + 15_000 / (contest.rules.cut() as u64 + 8);
    let expected = tally(&contest, shoes.clone(), 1);
    for (workers, kernel) in (1..).zip(Kernel::available().skip(1)) {
        contest.kernel = kernel;
        prop_assert!(tally(&contest, shoes.clone(), workers) == expected, "{kernel:?} differs");
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn the_mask_kernel_equals_the_reference_engine(rules in classic_rules(), seed in any::<u64>()) {
        let contest = contest(Rules::with(&rules), &by_chart(random_chart(seed), ""), seed, false);
        prop_assert!(contest.entrants[0].fits_mask_kernel());
        kernels_agree(contest)?;
    }

    #[test]
    fn the_mask_kernel_counts_as_the_reference_engine_does(
        rules in classic_rules(),
        tables in counting(select(&[("", "")][..])),
        seed in any::<u64>(),
    ) {
        kernels_agree(contest(Rules::with(&rules), &by_chart(random_chart(seed), &tables), seed, false))?;
    }

    #[test]
    fn the_table_engine_equals_the_reference_engine(rules in any_rules(), tables in any_counting(), seed in any::<u64>()) {
        // Measuring luck puts even a classic game on the table engine.
        kernels_agree(contest(rules, &by_chart(random_chart(seed), &tables), seed, seed % 3 > 0))?;
    }
}

proptest! {
    #![proptest_config(seeded_cases(32))]

    #[test]
    fn play_by_hand_is_the_same_on_every_engine(rules in classic_rules(), seed in any::<u64>()) {
        let count = if seed % 4 == 0 { "count = { system = 'hi-lo', deviations = 'i18' }" } else { "" };
        let strategy = written(&format!("policy = 'expected-value'\nknowledge = 'hand'\n{count}"));
        let contest = contest(Rules::with(&rules), &strategy, seed, false);
        prop_assert_eq!(contest.entrants[0].fits_mask_kernel(), count.is_empty());
        kernels_agree(contest)?;
    }

    #[test]
    fn a_programs_own_policy_is_the_same_on_every_engine(
        rules in any_rules(),
        tables in any_counting(),
        reads in select(&[Reads::Cards, Reads::Count, Reads::Shoe, Reads::Chance][..]),
        seed in any::<u64>(),
    ) {
        let policy = PolicyKind::Custom { policy: Arc::new(Arbitrary { seed, reads }) };
        kernels_agree(contest(rules, &Strategy { policy, ..by_chart(random_chart(seed), &tables) }, seed, true))?;
    }
}

#[test]
fn a_burn_that_leaves_too_few_cards_for_a_round_is_played_from_the_discards() {
    for burn in 47..52 {
        let rules = Rules::with(&format!("decks = 1\npenetration = 1\nburn = {burn}"));
        kernels_agree(contest(rules, &written("policy = 'mimic-dealer'"), 1, false)).unwrap();
    }
}

#[test]
fn trips_are_the_same_on_every_kernel_when_money_runs_short() {
    let counter = "[count]\nsystem = 'hi-lo'\ninsurance = 1\n[bet]\nramp = { -2 = 0, -1 = 1, 2 = 2.5 }";
    let walker =
        "count.system = 'hi-lo'\nbet = { spots = { 0 = 1, 1 = 2 }, enter = 0, leave = -2, walk = 4 }";
    let bankroll = Bankroll::read(&node("start = 40\nrounds = 150\ngoal = 55")).unwrap();
    let cases = [
        ("", "", None),
        ("decks = 1\npenetration = 0.95\nblackjack_pays = '6:5'", counter, None),
        ("decks = 'infinite'", "", Some(Progression::Martingale)),
        ("decks = 2\nother_players = 1", walker, None),
        ("free_bets = true\nsuited_blackjack_pays = '9:4'", "", None),
    ];
    for (rules, tables, progression) in cases {
        let mut contest = contest(Rules::with(rules), &by_chart(random_chart(2), tables), 3, false);
        let tallies = Kernel::available().map(|kernel| {
            contest.kernel = kernel;
            let trips = Trips {
                contest: &contest,
                entrant: &contest.entrants[0],
                progression,
                bankroll,
                edges: Edges::default(),
            };
            trips.play(3..200, TimeSlice::unlimited()).unwrap().unwrap().1
        });
        let tallies: Vec<TripTally> = tallies.collect();
        assert!(tallies[0].rounds_to_ruin.count() > 0, "{rules}");
        assert!(tallies.iter().all(|tally| *tally == tallies[0]), "{rules}");
    }
}

#[test]
fn a_shoe_dealt_to_its_end_runs_dry_and_parts_of_a_run_merge_exactly() {
    let strategy = by_chart(random_chart(1), "count.system = 'hi-lo'");
    let contest = Contest {
        kernel: Kernel::Portable,
        ..contest(Rules::with("decks = 1\npenetration = 1"), &strategy, 1, true)
    };
    let merged = |parts: &[(Range<u64>, usize)]| {
        let mut whole = Tally::default();
        parts
            .iter()
            .for_each(|(shoes, workers)| whole.merge(&tally(&contest, shoes.clone(), *workers).unwrap()));
        whole
    };
    let whole = merged(&[(0..3000, 2)]);
    assert_eq!(merged(&[(1001..3000, 1), (0..1001, 3)]), whole);
    assert!((2000..3000).contains(&whole.ran_dry), "{}", whole.ran_dry);
}

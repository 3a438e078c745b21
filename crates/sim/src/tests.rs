//! The deal against its definition, and every kernel against the reference engine.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Tally;
use cutcard_game::{Card, Chart, Play, Row, Rules, Shoe};
use cutcard_input::{Node, Source};
use cutcard_stats::Stream;
use cutcard_strategy::{Charts, Player, Progression, Strategy as Playing};

/// The deal as `docs/method.md` defines it: `rows[depth][lane]`.
fn deal_by_definition(shoe: Shoe, seed: u64, number: u64, depth: usize) -> Vec<Vec<Card>> {
    let (mut bits, mut redraws) = (Stream::new(seed, "deal", number), Stream::new(seed, "redraw", number));
    let sorted: Vec<Card> = Card::ALL.iter().flat_map(|&card| vec![card; shoe.count(card).into()]).collect();
    let mut shoes = vec![sorted; LANES];
    let mut deal_row = || {
        let words: Vec<u64> = (0..LANES / 4).map(|_| bits.bits()).collect();
        let deal = |(lane, cards): (usize, &mut Vec<Card>)| {
            let left = cards.len() as u64;
            let product = (words[lane / 4] >> (lane % 4 * 16) & 0xffff) * left;
            let place = if product % 65536 < 65536 % left { redraws.below(left) } else { product / 65536 };
            if shoe.is_infinite() { cards[place as usize] } else { cards.remove(place as usize) }
        };
        shoes.iter_mut().enumerate().map(deal).collect()
    };
    (0..depth).map(|_| deal_row()).collect()
}

#[test]
fn every_kernel_deals_what_the_definition_says() {
    for shoe in [1, 6, 7, 8, 32].map(Shoe::of_decks).into_iter().chain([Shoe::infinite()]) {
        let depth = if shoe.is_infinite() { 200 } else { shoe.cards().into() };
        let expected = deal_by_definition(shoe, 7, 3, depth);
        for kernel in Kernel::available() {
            let mut block = Block::at_level(shoe, kernel.level().unwrap());
            block.shuffle(1, 1);
            block.deal_to(9);
            block.shuffle(7, 3);
            block.deal_to(45);
            let dealt: Vec<Vec<Card>> =
                (0..depth).map(|depth| (0..LANES).map(|lane| block.card(depth, lane)).collect()).collect();
            assert!(dealt == expected, "{kernel:?} on {shoe:?}");
        }
    }
}

fn rules() -> impl Strategy<Value = Rules> {
    let shoe = (
        select(&["1", "1", "2", "6", "8", "'infinite'"][..]),
        select(&["cut-card", "cut-card", "cut-card", "every-round"][..]),
        select(&[0.12, 0.5, 0.75, 0.95, 1.0][..]),
        select(&[0, 0, 1, 5][..]),
    );
    let table = (
        select(&["peek", "peek", "none", "none-original-bets"][..]),
        select(&["any", "any", "9-11", "10-11", "none"][..]),
        select(&["none", "late", "early", "early-not-ace"][..]),
        1..=4,
    );
    (shoe, table, any::<[bool; 4]>()).prop_map(
        |(
            (decks, shuffle, penetration, burn),
            (hole, double, surrender, hands),
            [h17, das, resplit, hit],
        )| {
            Rules::with(&format!(
                "decks = {decks}\nshuffle = '{shuffle}'\npenetration = {penetration}\nburn = {burn}\n\
                 hole_card = '{hole}'\ndouble = '{double}'\nsurrender = '{surrender}'\nmax_hands = {hands}\n\
                 dealer_hits_soft_17 = {h17}\ndouble_after_split = {das}\nresplit_aces = {resplit}\n\
                 hit_split_aces = {hit}"
            ))
        },
    )
}

fn chart(seed: u64) -> Chart {
    let mut stream = Stream::new(seed, "chart", 0);
    Chart::from_fn(|row, _| {
        let fits = |play: &Play| matches!(row, Row::Pair(_)) || !play.splits();
        let plays: Vec<Play> =
            Play::ALL.into_iter().chain([Play::Hit, Play::Split, Play::Split]).filter(fits).collect();
        plays[stream.below(plays.len() as u64) as usize]
    })
}

/// The `[count]` and `[bet]` tables of a counter.
fn counting() -> impl Strategy<Value = String> {
    let deviation = (
        select(&["16", "12", "11", "9", "A,7", "A,2", "8,8", "A,A", "T,T", "20"][..]),
        select(&["2", "6", "9", "T", "A"][..]),
        select(&["stand", "hit", "double", "surrender", "no-surrender", "split"][..]),
        select(&[">=", "<"][..]),
        -4..5,
    )
        .prop_map(|(hand, up, action, sign, index)| {
            let hand = if action == "split" { "8,8" } else { hand };
            format!("{hand} v {up}: {action} {sign} {index}")
        });
    (
        select(&["system = 'hi-lo'", "system = 'halves'", "system = 'ko'", "system = 'red-7'", "tags = { 5 = 20, T = -5 }"][..]),
        select(&["floor", "truncate", "nearest"][..]),
        select(&["'exact'", "0.25", "1"][..]),
        -2..4,
        proptest::collection::vec(deviation, 0..25),
        select(&["{ 0 = 1 }", "{ 0 = 1, 1 = 2.5, 4 = 12 }", "{ -1 = 0, 0 = 1, 3 = 8 }"][..]),
    )
        .prop_map(|(system, rounding, estimate, insurance, deviations, ramp)| {
            format!(
                "[count]\n{system}\nrounding = '{rounding}'\ndeck_estimate = {estimate}\ninsurance = {insurance}\n\
                 deviations = {deviations:?}\n[bet]\nramp = {ramp}"
            )
        })
}

fn contest(rules: Rules, chart: Chart, tables: &str, seed: u64) -> Contest {
    let charts = Charts::from_iter([("own".to_owned(), Arc::new(chart))]);
    seat(rules, &format!("policy = 'chart'\nfile = 'own'\n{tables}"), &charts, seed)
}

fn seat(rules: Rules, text: &str, charts: &Charts, seed: u64) -> Contest {
    let strategy = Playing::read(&Node::from_toml(Source::typed("strategy", text)).unwrap(), charts).unwrap();
    let entrant = Entrant::new(Player::new(&strategy, &rules).unwrap());
    Contest { seed, rules, entrants: vec![entrant], kernel: Kernel::Reference }
}

fn tally(contest: &Contest, shoes: std::ops::Range<u64>, workers: usize) -> Tally {
    contest.play(shoes, Shift { workers, ..Shift::unlimited() }).unwrap().unwrap().1.remove(0)
}

fn kernels_agree(mut contest: Contest) -> Result<(), TestCaseError> {
    prop_assume!(contest.entrants[0].needs_reference().is_none());
    let shoes = 5..if contest.rules.cut() > 100 { 200 } else { 1500 };
    let expected = tally(&contest, shoes.clone(), 1);
    for (workers, kernel) in (1..).zip(Kernel::available().skip(1)) {
        contest.kernel = kernel;
        prop_assert!(tally(&contest, shoes.clone(), workers) == expected, "{kernel:?} differs");
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        max_global_rejects: 40,
        max_shrink_iters: 200,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn kernels_equal_the_reference_engine(rules in rules(), seed in any::<u64>()) {
        kernels_agree(contest(rules, chart(seed), "", seed))?;
    }

    #[test]
    fn kernels_count_as_the_reference_engine_does(rules in rules(), tables in counting(), seed in any::<u64>()) {
        kernels_agree(contest(rules, chart(seed), &tables, seed))?;
    }
}

#[test]
fn kernels_play_by_hand_as_the_reference_engine_does() {
    let config = ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(config, |(rules in rules(), seed in any::<u64>())| {
        let contest = seat(rules, "policy = 'expected-value'\nknowledge = 'hand'", &Charts::new(), seed);
        prop_assert_eq!(contest.entrants[0].needs_reference(), None);
        kernels_agree(contest)?;
    });
}

#[test]
fn trips_are_the_same_on_every_kernel_when_money_runs_short() {
    let counter = "[count]\nsystem = 'hi-lo'\ninsurance = 1\n[bet]\nramp = { -2 = 0, -1 = 1, 2 = 2.5 }";
    let bankroll = Node::from_toml(Source::typed("bankroll", "start = 40\nrounds = 150\ngoal = 55")).unwrap();
    let cases = [
        ("", "", None),
        ("decks = 1\npenetration = 0.95\nblackjack_pays = '6:5'", counter, None),
        ("decks = 'infinite'", "", Some(Progression::Martingale)),
    ];
    for (rules, tables, progression) in cases {
        let mut contest = contest(Rules::with(rules), chart(2), tables, 3);
        let tallies = Kernel::available().map(|kernel| {
            contest.kernel = kernel;
            let (entrant, bankroll) = (&contest.entrants[0], Bankroll::read(&bankroll).unwrap());
            let trips = Trips { contest: &contest, entrant, progression, bankroll, edges: Edges::default() };
            trips.play(3..200, Shift::unlimited()).unwrap().unwrap().1
        });
        let tallies: Vec<TripTally> = tallies.collect();
        assert!(tallies[0].rounds_to_ruin.len() > 0, "{rules}");
        assert!(tallies.iter().all(|tally| *tally == tallies[0]), "{rules}");
    }
}

#[test]
fn a_shoe_dealt_to_its_end_runs_dry_and_parts_of_a_run_merge_exactly() {
    let mut contest = contest(Rules::with("decks = 1\npenetration = 1"), chart(1), "", 1);
    contest.kernel = Kernel::Portable;
    let (whole, mut parts) = (tally(&contest, 0..3000, 2), tally(&contest, 1001..3000, 1));
    parts.merge(&tally(&contest, 0..1001, 3));
    assert_eq!(parts, whole);
    assert!((2000..3000).contains(&whole.ran_dry), "{}", whole.ran_dry);
}

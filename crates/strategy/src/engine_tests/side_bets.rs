//! Side bets on every engine, and their tallies against the rounds themselves.

use cutcard_sim::{PlayedShoe, Player, ShoeTally, Sums};

use super::*;

const BETS: [&str; 7] = [
    "perfect-pairs = 2.5",
    "'21+3' = { bet = 1, pays = [100, 40, 30, 10, 5] }",
    "lucky-ladies = { from_count = 1, tags = [1, 1, 1, 1, 1, 1, 1, 1, 0, -2] }",
    "under-13 = { bet = 3, to_count = 0, tags = { 5 = 1 } }",
    "buster = 1",
    "natural = { cards = 'dealer', lines = [{ dealer = 'natural', pays = 19 }] }",
    "bust-six = { cards = ['second', 'up', 'dealer'], lines = [{ up = 6, colours = 'same', dealer = 'bust', pays = 0.5 }] }",
];

fn staking(tables: &str, bets: &[&str]) -> Strategy {
    by_chart(random_chart(bets.len() as u64), &format!("{tables}\n[side_bets]\n{}", bets.join("\n")))
}

proptest! {
    #![proptest_config(seeded_cases(80))]

    #[test]
    fn the_table_engine_settles_them_as_the_reference_engine_does(
        rules in any_rules(),
        tables in any_counting(),
        bets in subsequence(&BETS[..], 1..4),
        seed in any::<u64>(),
    ) {
        kernels_agree(contest(rules, &staking(&tables, &bets), seed, seed % 3 == 0))?;
    }
}

/// Each round's whole result in units, or nothing if it was only watched.
struct Nets<'a>(&'a Player, Vec<Option<f64>>);

impl ShoeTally for Nets<'_> {
    fn add(&mut self, _: u64, played: &PlayedShoe) {
        for (number, round) in played.rounds.iter().enumerate() {
            let bet = self.0.wager(round.count, round.entered).bet as f64 / 100.0;
            let side = self
                .0
                .side_bets
                .iter()
                .enumerate()
                .map(|(index, bet)| played.side_bet(index)[number].net(bet));
            let net = bet * round.outcome.net(self.0.rules.blackjack_pays) + side.sum::<i64>() as f64 / 1e4;
            assert!(bet > 0.0 || net == 0.0);
            self.1.push((bet > 0.0).then_some(net));
        }
    }

    fn merge(&mut self, other: Self) {
        self.1.extend(other.1);
    }
}

#[test]
fn the_tally_holds_the_net_the_squares_and_the_signs_of_whole_rounds() {
    let tables =
        "count.system = 'hi-lo'\nbet = { ramp = { -2 = 0, -1 = 1, 2 = 2.5 }, spots = { 0 = 1, 1 = 2 } }";
    let rules = Rules::with("blackjack_pays = '7:4'\nsuited_blackjack_pays = '9:4'");
    let contest = Contest { kernel: Kernel::Portable, ..contest(rules, &staking(tables, &BETS), 1, false) };
    let player = &contest.entrants[0].player;
    let nets =
        contest.play_into(0..300, TimeSlice::unlimited(), |_| Nets(player, Vec::new())).unwrap().unwrap().1;
    let (nets, tally) = (nets[0].1.iter().flatten(), tally(&contest, 0..300, 2).unwrap());
    let (side, bet) = (tally.side.as_ref().unwrap(), |count| f64::from(player.bet.ramp.at(count)) / 100.0);

    assert_eq!(Sums::units(tally.batches.iter().copied(), rules.blackjack_pays), nets.clone().sum::<f64>());
    let with_sign =
        |sign: f64| nets.clone().filter(|&&net| (net * 1e9).clamp(-1.0, 1.0) == sign).count() as u64;
    assert_eq!(side.signs, [1.0, 0.0, -1.0].map(with_sign));
    let main_squares = tally.outcomes.iter().map(|(&(count, outcome), &rounds)| {
        (bet(count) * outcome.net(rules.blackjack_pays)).powi(2) * rounds as f64
    });
    let squares = main_squares.sum::<f64>() + side.added_squares(rules.blackjack_pays, bet);
    assert!((squares / nets.map(|net| net * net).sum::<f64>() - 1.0).abs() < 1e-12);
}

#[test]
fn only_a_bet_that_needs_the_dealers_draws_changes_the_main_game() {
    for (rules, bet, changes) in [
        ("", "lucky-ladies = 1", false),
        ("", "'21+3' = 1", false),
        ("hole_card = 'none'", "lucky-ladies = 1", true),
        ("", "buster = 1", true),
    ] {
        let outcomes = |rules: &str, tables: &str| {
            let strategy = written(&format!("policy = 'mimic-dealer'\n{tables}"));
            tally(&contest(Rules::with(rules), &strategy, 1, false), 0..100, 1).unwrap().outcomes
        };
        let plain = outcomes(&format!("{rules}\ndealer_always_finishes = {changes}"), "");
        assert!(outcomes(rules, &format!("side_bets.{bet}")) == plain, "{bet}");
    }
}

#[test]
fn trips_stake_them_alike_on_every_kernel_and_never_with_money_that_is_not_there() {
    let bankroll = Bankroll::read(&node("start = 30\nrounds = 150")).unwrap();
    let strategy = staking("count.system = 'hi-lo'\nbet.spots = { 0 = 1, 2 = 2 }", &BETS[..5]);
    let mut contest = contest(Rules::with("decks = 2\nblackjack_pays = '6:5'"), &strategy, 3, false);
    let tallies = Kernel::available().map(|kernel| {
        contest.kernel = kernel;
        let (entrant, edges) = (&contest.entrants[0], Edges::default());
        let trips = Trips { contest: &contest, entrant, progression: None, bankroll, edges };
        trips.play(0..200, TimeSlice::unlimited()).unwrap().unwrap().1
    });
    let tallies: Vec<TripTally> = tallies.collect();
    assert!(tallies.iter().all(|tally| *tally == tallies[0]));
    assert!(tallies[0].rounds_to_ruin.count() > 100);
    assert!(tallies[0].end.quantiles([0.001])[0] >= 0.0);
}

//! Each kind of bias is planted in the real deal or simulator, and must be caught; with none, the checks keep their level.

use std::ops::Range;

use super::deal_tally::{Shoes, depth};
use super::play::Played;
use super::*;
use cutcard_game::{Card, Rules};
use cutcard_poker::exact::PokerCard;
use cutcard_stats::Stream;

/// About the threshold of a whole run.
const THRESHOLD: f64 = 5.3e-6;

fn failed(checks: &[Check]) -> Vec<&str> {
    checks.iter().filter(|check| check.finding.p < THRESHOLD).map(|check| check.test.as_str()).collect()
}

#[track_caller]
fn assert_caught(checks: &[Check], test: &str) {
    assert!(failed(checks).contains(&test), "`{test}` passed; these failed: {:?}", failed(checks));
}

/// The tests of the smallest run, on a deal in which `spoil` has altered each block.
fn spoilt_deal(shoe: Shoe, spoil: impl Fn(&mut Shoes, &mut Stream) + Sync) -> Vec<Check> {
    let dealer = |shoe, depth, seed, block| {
        let mut shoes = engine::deal(shoe, depth, seed, block);
        spoil(&mut shoes, &mut Stream::new(seed, "spoil", block));
        shoes
    };
    deal::test(&dealer, ("shoe", shoe), 1, CHEAPER * LEAST_ROUNDS)
}

/// Brings `card` to a position by a swap, so that the shoe keeps its cards.
fn bring(cards: &mut [Card], card: Card, to: usize, stream: &mut Stream) {
    let places: Vec<usize> = (0..cards.len()).filter(|&at| cards[at] == card).collect();
    if !places.is_empty() {
        cards.swap(to, places[stream.below(places.len() as u64) as usize]);
    }
}

#[test]
fn a_bias_at_one_position_is_caught_however_deep() {
    for (shoe, one_in) in [(Shoe::of_decks(1), 40), (Shoe::of_decks(32), 5), (Shoe::infinite(), 25)] {
        for position in [0, depth(shoe) - 1] {
            let checks = spoilt_deal(shoe, |shoes, stream| {
                for cards in shoes {
                    if stream.below(one_in) == 0 {
                        bring(cards, Card::ACE, position, stream);
                    }
                }
            });
            assert_caught(&checks, "worst position");
        }
    }
}

#[test]
fn the_textbook_wrong_shuffles_are_caught() {
    // Swapping with any card at all, and never leaving a card where it is (Sattolo).
    let choices: [fn(usize, &mut Stream) -> usize; 2] =
        [|_, stream| stream.below(52) as usize, |at, stream| at + 1 + stream.below(51 - at as u64) as usize];
    for choose in choices {
        let checks = spoilt_deal(Shoe::of_decks(1), |shoes, stream| {
            for cards in shoes {
                cards.sort();
                (0..51).for_each(|at| cards.swap(at, choose(at, stream)));
            }
        });
        assert_caught(&checks, "all positions");
    }
}

#[test]
fn a_drift_too_slight_for_any_one_position_is_caught() {
    let checks = spoilt_deal(Shoe::of_decks(6), |shoes, stream| {
        for cards in shoes {
            (0..3).for_each(|_| bring(cards, Card::TEN, stream.below(100) as usize, stream));
        }
    });
    assert_caught(&checks, "top to bottom");
    assert!(!failed(&checks).contains(&"worst position"));
}

#[test]
fn one_wrong_card_is_caught() {
    let checks = spoilt_deal(Shoe::of_decks(6), |shoes, stream| {
        if stream.below(10) == 0 {
            shoes[63][311] = Card::ACE;
        }
    });
    assert_eq!(failed(&checks), ["every card once"]);
}

#[test]
fn one_biased_lane_is_caught() {
    let checks = spoilt_deal(Shoe::of_decks(1), |shoes, stream| {
        (0..2).for_each(|position| bring(&mut shoes[40], Card::ACE, position, stream));
    });
    assert_caught(&checks, "lane by lane");
}

#[test]
fn cards_that_echo_an_earlier_one_are_caught() {
    for (shoe, gap) in [(Shoe::of_decks(1), 1), (Shoe::of_decks(32), 2), (Shoe::infinite(), 3)] {
        let checks = spoilt_deal(shoe, |shoes, stream| {
            for cards in shoes {
                for _ in 0..cards.len() / 52 {
                    let at = stream.below((cards.len() - gap) as u64) as usize;
                    let card = cards[at];
                    bring(cards, card, at + gap, stream);
                }
            }
        });
        assert_caught(&checks, "successive cards");
    }
}

#[test]
fn lanes_that_share_cards_are_caught() {
    let checks = spoilt_deal(Shoe::infinite(), |shoes, _| {
        (1..64).for_each(|lane| shoes[lane][lane] = shoes[lane - 1][lane])
    });
    assert_caught(&checks, "neighbouring lanes");
    let checks = spoilt_deal(Shoe::of_decks(1), |shoes, stream| {
        if stream.below(8) == 0 {
            shoes[37] = shoes[5].clone();
        }
    });
    assert_eq!(failed(&checks), ["any two lanes"]);
}

#[test]
fn careless_seeding_is_caught() {
    type Seeding = fn(u64, u64) -> (u64, u64);
    let seedings: [(Seeding, &str); 3] = [
        (|seed, block| (seed, block - u64::from(block % 50 == 1)), "neighbouring blocks"),
        (|seed, block| (if block % 50 == 0 { 0 } else { seed }, block), "neighbouring seeds"),
        (|seed, block| (0, seed + block), "next seed against next block"),
    ];
    for (seeding, test) in seedings {
        let dealer = |shoe, depth, seed, block| {
            let (seed, block) = seeding(seed, block);
            engine::deal(shoe, depth, seed, block)
        };
        assert_caught(&deal::test(&dealer, shoes()[0], 1, CHEAPER * LEAST_ROUNDS), test);
    }
}

#[test]
fn a_deck_with_a_card_twice_is_caught() {
    let mut stock = Deck::PLAIN.cards();
    stock[..4].fill(PokerCard::Suited(Rank::ACE, 0));
    assert_caught(&hands::poker(poker_games()[0], &stock, 1, LEAST_ROUNDS), "all cells");
}

#[test]
fn a_rare_cell_that_pooling_hides_is_caught_alone() {
    let checks = check::cell_checks(Group::Patterns, "", &[8, 92, 99_900], &[1e-6, 999e-6, 0.999]);
    assert_eq!(failed(&checks), ["worst cell"]);
}

#[test]
fn dealing_with_replacement_is_caught_in_the_dealers_totals() {
    let dealer = |_, depth, seed, block| engine::deal(Shoe::infinite(), depth, seed, block);
    assert_caught(&hands::dealer_totals(&dealer, dealer_rules()[0], 1, 5 * LEAST_ROUNDS), "all cells");
}

fn honest(game: Scenario, seeds: Range<u64>, rounds: u64) -> Result<Vec<Played>> {
    engine::play(Kernel::Auto, game, seeds, rounds)
}

#[test]
fn wrong_pay_and_wrong_play_are_caught() {
    let played_as = |other: Scenario| {
        play::policy(&|_, seeds, rounds| honest(other, seeds, rounds), UNSPLIT, 1, CHEAPER * LEAST_ROUNDS)
            .unwrap()
    };
    let short_pay =
        Scenario { rules: "shuffle = 'every-round', decks = 1, blackjack_pays = '6:5'", ..UNSPLIT };
    assert_eq!(failed(&played_as(short_pay)), ["EV"]);
    assert_caught(&played_as(Scenario { strategy: "'stand-on:16'", ..UNSPLIT }), "win, draw, loss");
}

#[test]
fn a_bias_of_a_hundredth_of_a_percent_is_caught_once_luck_is_out() {
    // A natural is paid in 4.5% of rounds, so paying 0.0022 too much for it adds 0.01%.
    let fair = Scenario { rules: "decks = 32, shuffle = 'every-round'", strategy: "'basic'", ..UNSPLIT };
    let generous = "decks = 32, shuffle = 'every-round', blackjack_pays = 1.5022";
    let overpaying = |game, seeds, rounds| honest(Scenario { rules: generous, ..game }, seeds, rounds);
    let rounds = 4 * CHEAPER * LEAST_ROUNDS;
    assert_caught(&play::adjusted_policy(&overpaying, fair, 1, rounds).unwrap(), "EV, luck-adjusted");
    assert!(failed(&play::adjusted_policy(&honest, fair, 1, rounds).unwrap()).is_empty());
    assert!(failed(&play::policy(&overpaying, fair, 1, rounds).unwrap()).is_empty());
}

#[test]
fn a_bias_in_the_order_of_faces_is_caught() {
    assert!(failed(&faces::test(&engine::deal_faces, 1, LEAST_ROUNDS)).is_empty());
    let sorted = |rules: &Rules, depth, seed, block| {
        let mut shoes = engine::deal_faces(rules, depth, seed, block);
        shoes.iter_mut().step_by(8).for_each(|faces| faces[depth - 2..].sort_by_key(|face| face.suit()));
        shoes
    };
    assert_caught(&faces::test(&sorted, 1, 4 * LEAST_ROUNDS), "all cells");
}

#[test]
fn error_bars_that_are_too_narrow_or_too_wide_are_caught() {
    for by in [0.7, 1.5] {
        let scaled = |game, seeds, rounds| {
            let scale = |run: &Played| Played { se: by * run.se, margin: by * run.margin, ..*run };
            Ok(honest(game, seeds, rounds)?.iter().map(scale).collect())
        };
        assert_eq!(failed(&play::error_bars(&scaled, UNSPLIT, 1, 250).unwrap()), ["95% coverage"]);
        assert_caught(&play::cut_card_errors(&scaled, COUNTED, 1, 250).unwrap(), "scatter");
    }
}

#[test]
fn an_error_that_stops_shrinking_is_caught() {
    // As with a generator whose period is short.
    let repeating = |game, seeds, rounds: u64| honest(game, seeds, rounds.min(1000));
    let checks = play::error_bars(&repeating, UNSPLIT, 1, 250).unwrap();
    assert_eq!(failed(&checks), ["error in 4000 rounds", "power of n"]);
}

#[test]
fn a_failed_check_fails_the_run() {
    let one_seed = |shoe, depth, _, block| engine::deal(shoe, depth, 0, block);
    let result = verify(VerifyConfig { seed: 1, rounds: 1 }, &one_seed, &honest).unwrap();
    assert!(result.failures().all(|check| check.test == "neighbouring seeds"));
    assert_eq!(result.verdict().unwrap_err().kind(), ErrorKind::CheckFailed);
    assert!((result.threshold / THRESHOLD - 1.0).abs() < 0.05);
}

/// A wrong variance or count of degrees shows as a mean that is off, long before it shows as alarms.
#[test]
fn on_a_sound_deal_each_statistic_has_its_stated_mean() {
    const SEEDS: u64 = 200;
    for shoe in [Shoe::of_decks(1), Shoe::infinite()] {
        let runs: Vec<_> =
            (0..SEEDS).map(|seed| deal::test(&engine::deal, ("shoe", shoe), 2 * seed, 40_000)).collect();
        for (at, check) in runs[0].iter().enumerate() {
            let findings = || runs.iter().map(|run| run[at].finding);
            let alarms = findings().filter(|finding| finding.p < 0.1).count();
            assert!(alarms < 36, "{}: {alarms} of {SEEDS} at the 10% level", check.test);
            if let (Some(degrees), None) = (check.finding.degrees, check.finding.worst_of) {
                let sum: f64 = findings().filter_map(|finding| finding.chi_square).sum();
                let expected = (SEEDS * degrees) as f64;
                assert!((sum - expected).abs() < 4.0 * (2.0 * expected).sqrt(), "{}: {sum}", check.test);
            }
        }
    }
}

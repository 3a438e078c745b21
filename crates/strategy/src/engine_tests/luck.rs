//! Luck averages zero, whatever the worths are and whatever the player does.

use cutcard_solver::table_value;

use super::*;

/// A mean per round and its standard error, from sums by batch.
fn per_round(tally: &Tally, sums: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let rounds = tally.rounds() as f64;
    let mean = sums.clone().sum::<f64>() / rounds;
    let squares: f64 =
        sums.zip(&tally.batches).map(|(sum, batch)| (sum - mean * batch.rounds as f64).powi(2)).sum();
    (mean, squares.sqrt() / rounds)
}

fn adjusted(contest: Contest, shoes: u64) -> (f64, f64) {
    let tally = tally(&Contest { kernel: Kernel::Portable, ..contest }, 0..shoes, 2).unwrap();
    per_round(&tally, tally.luck.as_ref().unwrap().batches())
}

fn exact(contest: &Contest) -> f64 {
    table_value(&contest.rules, contest.entrants[0].player.table.as_ref().unwrap()).ev
}

/// One deck shows any slip in the chances most. The burn and the cards before the round leave few in the shoe.
#[test]
fn adjusted_results_meet_the_exact_values_of_a_single_deck() {
    for rules in ["", "hole_card = 'none'", "surrender = 'early'\ndealer_hits_soft_17 = true", "burn = 24"] {
        let rules = Rules::with(&format!("decks = 1\nshuffle = 'every-round'\n{rules}"));
        let contest = contest(rules, &written("policy = 'basic'"), 1, true);
        let (exact, (ev, se)) = (exact(&contest), adjusted(contest, 400_000));
        assert!((ev - exact).abs() < 3.5 * se, "{rules}: {ev} ± {se}, and not {exact}");
        // Plain rounds would give 0.0018.
        assert!(se < if rules.burn > 0 { 0.0004 } else { 0.0002 }, "{rules}: {se}");
    }
}

#[test]
fn wrong_worths_only_widen_the_interval() {
    let (rules, basic) = (Rules::with("decks = 2\nshuffle = 'every-round'"), written("policy = 'basic'"));
    let right = contest(rules, &basic, 1, true);
    let (exact, (_, right_se)) = (exact(&right), adjusted(right, 400_000));
    let mut noise = Stream::new(1, "worths", 0);
    let wrong = Entrant::with_wrong_worths(basic.player(&rules).unwrap(), |worth| {
        worth + noise.below(100) as f32 / 200.0
    });
    let (ev, se) =
        adjusted(Contest { entrants: vec![wrong.unwrap()], ..contest(rules, &basic, 1, true) }, 400_000);
    assert!(se > 1.5 * right_se, "{se} against {right_se}");
    assert!((ev - exact).abs() < 3.5 * se, "{ev} ± {se}, and not {exact}");
}

proptest! {
    #![proptest_config(seeded_cases(24))]

    #[test]
    fn luck_averages_zero_and_leaves_the_cards_and_counts_alone(rules in any_rules(), tables in any_counting(), seed in any::<u64>()) {
        let (strategy, shoes) = (by_chart(random_chart(seed), &tables), 0..256 + 400_000 / (rules.cut() as u64 + 8));
        proptest::prop_assume!(strategy.check_bet(&rules).is_ok());
        let play = |luck_adjusted| tally(&Contest { kernel: Kernel::Portable, ..contest(rules, &strategy, seed, luck_adjusted) }, shoes.clone(), 2);
        let (plain, mut adjusted) = (play(false), play(true));
        let luck = adjusted.as_mut().and_then(|tally| tally.luck.take());
        prop_assert!(plain == adjusted);
        if let Some((plain, luck)) = plain.zip(luck) {
            let dealt = plain.batches.iter().map(|&batch| cutcard_sim::Sums::units([batch], rules.blackjack_pays));
            let (mean, se) = per_round(&plain, dealt.zip(luck.batches()).map(|(dealt, adjusted)| dealt - adjusted));
            prop_assert!(mean.abs() <= 4.0 * se + 1e-6, "{mean} ± {se}");
        }
    }
}

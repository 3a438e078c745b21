use cutcard_game::{Next, Round, Seating};
use cutcard_stats::Stream;

use super::*;

/// Goes by everything that a policy may see, but by its cards and the count only against some up cards.
fn arbitrary(Question { spot, cards, count }: Question) -> Reply {
    let reads = Reads {
        cards: spot.up.value() % 3 == 1,
        count: spot.up.value() == 2 || (spot.up.value() == 4 && spot.row == Row::Hard(9)),
    };
    let cards = if reads.cards { cards.key() } else { 0 };
    let steps = if reads.count { count.clamp(-2, 3) } else { 0 };
    let mut stream = Stream::new(cards, "policy", (spot.row.index() * 10 + (steps + 2) as usize) as u64);
    let legal: Vec<Action> = spot.legal.iter().collect();
    let mut pick = || legal[stream.below(legal.len() as u64) as usize];
    Reply { answer: Chances::new([(pick(), 0.25), (pick(), 0.75)]).unwrap().into(), reads }
}

fn tabulated(setting: Setting) -> Tabulated {
    Tabulated::ask::<Error>(&[setting], |question| Ok(arbitrary(question))).unwrap()
}

#[test]
fn the_text_answers_every_turn_of_real_rounds_as_the_policy_does() {
    for changes in [
        "surrender = 'early'\nresplit_aces = true\nmax_hands = 3\ndouble = '9-11'",
        "double_any_cards = true\ndouble_rescue = true\ndouble_after_split = false\nhit_21 = true\nhit_split_aces = true",
    ] {
        let rules = Rules::with(&format!("decks = 'infinite'\n{changes}"));
        let text = tabulated(Setting { rules, has_bankroll: true }).text;
        let policy = Arc::new(Tabulated::parse(text).unwrap()).under(rules);
        let (mut stream, shoe) = (Stream::new(1, "test", 0), rules.full_shoe());
        for _ in 0..20_000 {
            let mut round = Round::<1>::new(Seating::new(&rules, 1));
            loop {
                let next = round.next(&rules);
                let (Next::Action(decision) | Next::EarlySurrender(decision)) = next else {
                    match next {
                        Next::Card => {
                            round.deal(&rules, Card::ALL[stream.below(10) as usize], None, &mut |_| {})
                        }
                        Next::Insurance { .. } => round.insure(&rules, false, &mut |_| {}),
                        _ => break,
                    }
                    continue;
                };
                let poor = decision.choices.without(Action::Double).without(Action::Split);
                let is_poor = stream.below(4) == 0 && poor != Actions::only(Action::Stand);
                let (legal, count) =
                    (if is_poor { poor } else { decision.choices }, stream.below(9) as i8 - 4);
                let turn = Turn::of(decision.hand, decision.up, legal, &shoe).at_count(count);
                let spot = Spot { row: Row::of(&turn), up: decision.up, legal };
                let (chances, question) =
                    (policy.chances(&turn), Question { spot, cards: turn.hand(), count });
                assert_eq!(Answer::from(chances), arbitrary(question).answer, "{question:?}");
                match (next, chances.pick(stream.bits())) {
                    (Next::Action(_), action) => round.act(&rules, action, &mut |_| {}),
                    (_, action) => round.surrender_early(&rules, action == Action::Surrender, &mut |_| {}),
                }
            }
        }
    }
}

#[test]
fn rules_that_it_was_not_asked_about_are_refused() {
    let plain = Setting { rules: Rules::default(), has_bankroll: false };
    let stands = Reply { answer: Answer::Play(Play::Stand), reads: Reads::default() };
    let table = Tabulated::ask::<Error>(&[plain], |_| Ok(stands)).unwrap();
    assert!(table.check_covers(plain).is_ok());
    let refusal = table.check_covers(Setting { rules: Rules::with("surrender = 'late'"), ..plain });
    assert!(refusal.unwrap_err().to_string().contains("or surrender on hard 4 against A"));
}

#[test]
fn a_bad_line_is_named() {
    for line in [
        "hard 16 v T (SH): H=0.5",
        "hard 16 v T (SH): D=1",
        "hard 16 v T (SH): H; from 2: S; from 1: H",
        "hard 16 v T (SH) T,6: H",
        "hard 12 v T (SH) T,6: H",
        "hard 12 v T (SH): S",
    ] {
        let error = Tabulated::parse(format!("hard 12 v T (SH): H\n{line}").into()).err().unwrap();
        assert!(error.to_string().contains("line 2"), "{line}");
    }
}

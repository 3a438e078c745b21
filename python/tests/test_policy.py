import csv
import functools
import random

import pytest

import cutcard

RULES = {
    "rules.surrender": ["none", "late", "early"],
    "rules.double": ["any", "10-11", "none"],
    "rules.max_hands": [1, 4],
    "rules.double_after_split": [True, False],
}


def stand_on(total, hand, up):
    return "stand" if hand.total >= total else "hit"


def figures(result):
    return [(cell.wins, cell.draws, cell.losses, cell.net) for cell in result.results]


@pytest.fixture(scope="module")
def chart(root):
    return root / "strategies/chart-h17.csv"


@pytest.fixture(scope="module")
def by_chart(chart):
    rows = {row["hand"]: row for row in csv.DictReader(chart.read_text().splitlines())}

    def cell(hand, up):
        def label(value):
            return "A" if value == 1 else str(value)

        total = f"{'soft' if hand.is_soft else 'hard'} {hand.total}"
        return rows[f"pair {label(hand.pair)}" if hand.can_split else total][label(up)]

    return cell


def test_a_function_plays_as_the_built_in_policy_does_on_the_vector_kernel():
    result = cutcard.run(strategies=[functools.partial(stand_on, 15), "stand-on:15"], rounds=50_000)
    assert [cell.strategy for cell in result.results] == ["stand_on", "stand-on:15"]
    assert figures(result)[0] == figures(result)[1]
    assert result.timing.kernel != "reference"
    assert cutcard.run(result.config) == result


def test_cell_codes_play_as_the_chart_under_every_rule(chart, by_chart):
    ours, theirs = (cutcard.run(strategy=own, over=RULES, rounds=5000) for own in (by_chart, chart))
    assert figures(ours) == figures(theirs)


def test_a_function_that_picks_its_own_fallbacks_plays_as_the_chart(chart, by_chart):
    def choosy(hand, up):
        first, *rest = by_chart(hand, up)
        allowed = {"D": hand.can_double, "R": hand.can_surrender}.get(first, True)
        return first if allowed else rest[0]

    sweep = {**RULES, "rules.double": ["any", "10-11"], "rules.double_after_split": [True]}
    ours, theirs = (cutcard.run(strategy=own, over=sweep, rounds=5000) for own in (choosy, chart))
    assert figures(ours) == figures(theirs)


def test_it_counts_bets_and_solves(chart, by_chart):
    counter = {"count": {"system": "hi-lo", "insurance": 3}, "bet": {"ramp": {0: 1, 2: 8}}}
    strategies = [{"policy": by_chart, **counter}, {"policy": "chart", "file": chart, **counter}]
    ours, theirs = cutcard.run({"strategies": strategies}, rounds=20_000).results
    assert ours.net == theirs.net
    assert ours.average_bet > 1
    ours, theirs = cutcard.solve(strategies=[by_chart, chart]).results
    assert ours.ev == theirs.ev


def test_it_is_asked_only_the_questions_of_the_rules():
    asked = []
    cutcard.run(
        "article", strategy=lambda *question: asked.append(question) or "S", rounds=100, over={"seed": [1, 2]}
    )
    assert len(set(asked)) == (17 + 9) * 10
    assert len(asked) <= 8 * len(set(asked))
    assert {up for _, up in asked} == set(range(1, 11))
    assert not any(hand.can_double or hand.can_split or hand.can_surrender for hand, _ in asked)


def test_an_action_that_is_not_allowed_falls_back_with_a_warning():
    def policy(double):
        return lambda hand, up: double if hand.total == 11 else stand_on(17, hand, up)

    with pytest.warns(cutcard.CutcardWarning, match="hard 11.*can_double"):
        result = cutcard.run(strategies=[policy("double"), policy("Dh")], rounds=5000)
    assert figures(result)[0] == figures(result)[1]


def test_a_policy_that_answers_at_random_is_refused():
    chance = random.Random(1)

    def exploring(hand, up):
        return chance.choice(["hit", "stand"]) if chance.random() < 0.1 else stand_on(17, hand, up)

    with pytest.raises(ValueError, match=r"`exploring` answers at random.* against "):
        cutcard.solve(strategy=exploring)


def test_its_exception_names_the_hand_and_keeps_its_class():
    def policy(hand, up):
        return 1 / 0 if up == 7 and hand.total == 13 and hand.cards == (3, 4, 6) else "stand"

    with pytest.raises(ZeroDivisionError, match="hard 13 against 7 with the cards 3,4,6") as raised:
        cutcard.run(strategy=policy)
    assert isinstance(raised.value, ValueError)
    with pytest.raises(KeyError, match=r"^the policy `policy` fails on hard 4 against A: KeyError: 4"):
        cutcard.run(strategy=lambda hand, up: {}[hand.total])


@pytest.mark.parametrize(
    "answer",
    [
        "fold",
        None,
        True,
        3,
        7,
        0.5,
        "",
        "split",
        "Rp",
        {},
        {"hit": 0.5},
        {"hit": 2, "stand": -1},
        {"fold": 1},
    ],
)
def test_a_bad_answer_names_the_hand(answer):
    def policy(hand, up):
        return answer if (hand.total, hand.soft, up) == (13, False, 7) else "stand"

    with pytest.raises(ValueError, match="on hard 13 against 7"):
        cutcard.run(strategy=policy)


def test_play_that_no_chart_holds_is_tabulated():
    def policy(hand, up):
        return "double" if hand.can_double else "split" if hand.can_split else "stand"

    assert cutcard.run(strategy=policy, rounds=100).config.strategies[0].policy == "chart"
    result = cutcard.run(strategy=policy, rounds=100, rules={"double_after_split": False})
    assert result.config.strategies[0].policy == "tabulated"


def by_cards_and_chance(hand, up):
    if hand.total == 16 and len(hand.cards) == 2:
        return {"hit": 0.25, "stand": 0.75}
    return "split" if hand.pair == 8 else stand_on(16, hand, up)


def test_cards_and_chances_play_alike_on_every_engine_and_near_their_exact_value():
    arguments = {"strategy": by_cards_and_chance, "rules": {"shuffle": "every-round", "decks": 1}}
    fast = cutcard.run(**arguments, rounds=200_000)
    assert fast.timing.kernel != "reference"
    assert cutcard.run(fast.config, kernel="reference", threads=3) == fast
    [result], [solved] = fast.results, cutcard.solve(strategy=by_cards_and_chance, rules={"decks": 1}).results
    assert (solved.exact, solved.ev) == (True, pytest.approx(result.exact_ev))
    assert abs(result.z) < 4


def test_a_cache_around_a_policy_changes_nothing():
    plain, cached = cutcard.solve(
        strategies=[by_cards_and_chance, functools.cache(by_cards_and_chance)]
    ).results
    assert plain.ev == cached.ev


def test_the_count_and_a_bet_function_play_as_deviations_and_a_ramp():
    def policy(hand, up):
        deviates = (hand.total, hand.soft, up) == (16, False, 10) and hand.count >= -1
        return "stand" if deviates else stand_on(17, hand, up)

    count = {"system": "hi-lo"}
    ours = {"policy": policy, "count": count, "bet": lambda count: min(max(count, 1), 3) * (count > -3)}
    theirs = {
        "policy": "stand-on",
        "total": 17,
        "count": {**count, "deviations": ["16 v T: stand >= -1"]},
        "bet": {"ramp": {-3: 0, -2: 1, 2: 2, 3: 3}},
    }
    result = cutcard.run(strategies=[ours, theirs], rounds=50_000, bankroll={"start": 5, "trips": 50})
    assert figures(result)[0] == figures(result)[1]
    assert result.results[0].bankroll == result.results[1].bankroll
    assert not cutcard.solve(strategy=ours).results[0].exact
    with pytest.raises(ValueError, match="needs a count"):
        cutcard.run(strategy=policy)
    with pytest.raises(ValueError, match="count of -120"):
        cutcard.run(strategy={**ours, "bet": lambda count: "lots"})

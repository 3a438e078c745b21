"""Gymnasium's game and its interface, against the real package."""

import csv
import runpy
from collections import defaultdict
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.envs.toy_text import blackjack
from gymnasium.utils.env_checker import check_env, data_equivalence

import cutcard.gym

ENV = "cutcard/Blackjack-v0"
MODES = {
    "gymnasium": {"sab": True, "natural": False},
    "gymnasium-plain": {"sab": False, "natural": False},
    "gymnasium-natural": {"sab": False, "natural": True},
}
POLICIES = {
    "optimal": "basic",
    "stick20": lambda observation: int(observation[0] < 20),
    "random": lambda hand, up: {"hit": 0.5, "stand": 0.5},
}
LINES = (Path(__file__).parents[2] / "tests/data/gymnasium.csv").read_text().splitlines()
REFERENCE = list(csv.DictReader(line for line in LINES if not line.startswith("#")))
RICH = {"decks": 1, "surrender": "early", "other_players": 2, "players_after": 1, "penetration": 1}


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: f"{row['config']}-{row['policy']}")
def test_exact_values_match_the_reference(row):
    [solved] = cutcard.solve(row["config"], strategy=POLICIES[row["policy"]]).results
    wanted = [float(row[key]) for key in ("return", "win", "draw", "loss", "sd")]
    assert solved.exact
    assert [solved.ev, solved.win, solved.draw, solved.loss, solved.sd] == pytest.approx(wanted, abs=1e-9)


def values(cards):
    return [" A23456789T".index(card) for card in cards.split()]


@pytest.mark.parametrize("config", MODES)
def test_the_real_step_pays_each_round_as_we_do(config, monkeypatch):
    def sometimes_wild(hand, up):
        return {"hit": 0.2, "stand": 0.8} if hand.total >= 17 else {"hit": 0.7, "stand": 0.3}

    hands = cutcard.history(config, strategy=sometimes_wild, rounds=20_000)
    real, stack = gym.make("Blackjack-v1", **MODES[config]).unwrapped, []
    # Where our dealer stops early the result is settled, so any further card must do.
    monkeypatch.setattr(blackjack, "draw_card", lambda random: stack.pop(0) if stack else 5)
    for hand in hands.itertuples():
        cards, dealer = values(hand.cards), values(hand.dealer)
        real.player, real.dealer = cards[:2], [*dealer, 5][:2]
        stack[:] = cards[2:] + dealer[2:]
        steps = [real.step(int(action == "H")) for action in hand.actions.split()]
        assert [step[2] for step in steps] == [False] * (len(steps) - 1) + [True]
        assert (steps[-1][0][:2], steps[-1][1], stack) == ((hand.total, dealer[0]), hand.net, [])
    assert ((hands.total == 21) & (hands.dealer_total == 21)).sum() > 50


def test_a_review_prices_every_mistake():
    review = cutcard.review("gymnasium", strategy=POLICIES["stick20"])
    assert review.regret == pytest.approx(0.350111146088 - 0.043113105413, abs=1e-9)
    assert sum(mistake.cost for mistake in review.mistakes) == pytest.approx(review.regret, abs=1e-12)
    assert (review.mistakes[0].hand, review.mistakes[0].best) == ("hard 19", "stand")
    # The values are there even for hands that this policy never reaches.
    timid = cutcard.review("gymnasium", strategy="stand-on:4")
    q = {(it.total, it.up, it.soft): it.evs for it in timid.decisions if it.hand != "natural"}
    assert len(q) == (18 + 10) * 10
    assert q[16, 10, False] == pytest.approx(cutcard.hand("gymnasium", "T 6", 10).actions, abs=1e-12)
    best = cutcard.review("gymnasium", strategy=q)
    assert (best.regret, best.mistakes) == (0, [])


def stick20_as(form):
    actions = np.broadcast_to((np.arange(32) < 20)[:, None, None], (32, 11, 2)).astype(int)
    q = np.stack([-0.3 * actions, 0.1 * actions - 0.2], axis=-1)
    states = [(total, up, soft) for total in range(4, 22) for up in range(1, 11) for soft in (False, True)]
    visited = {state: q[state[0], state[1], 0] for state in states if state[0] < 20}
    return {
        "actions": actions,
        "values": q.astype(np.float32),
        "one-hot": np.eye(2)[actions],
        "from 12": q[12:22, 1:],
        "lists": cutcard.QTable(q.tolist()),
        "dict of actions": {state: actions[state[0], 0, 0] for state in states},
        "defaultdict": defaultdict(lambda: np.zeros(2), visited),
        "by action": defaultdict(float, {(state, int(state[0] < 20)): 0.5 for state in states}),
        "batched": cutcard.Batched(lambda rows: q[tuple(rows.T)]),
        "model": type("Model", (), {"predict": lambda self, rows: (rows[:, 0] < 20) * 1.0})(),
    }[form]


@pytest.mark.parametrize(
    "form",
    [
        "actions",
        "values",
        "one-hot",
        "from 12",
        "lists",
        "dict of actions",
        "defaultdict",
        "by action",
        "batched",
        "model",
    ],
)
def test_an_agent_is_taken_as_it_comes(form):
    agent = stick20_as(form)
    size = len(agent) if isinstance(agent, dict) else None
    assert cutcard.solve("gymnasium", strategy=agent).results[0].ev == pytest.approx(
        -0.350111146088, abs=1e-9
    )
    assert size is None or len(agent) == size


def test_an_array_of_chances_is_played_by_chance():
    [solved] = cutcard.solve("gymnasium", strategy=np.full((32, 11, 2, 2), 0.5)).results
    assert solved.ev == pytest.approx(-0.394174557022, abs=1e-9)


def test_a_bad_table_names_the_hand_or_the_shape():
    for entry in ([np.nan, 0.5], [0.5, 0.6], [-0.5, 1.5]):
        chances = np.full((32, 11, 2, 2), 0.5)
        chances[13, 7, 0] = entry
        with pytest.raises(ValueError, match=r"hard 13 against 7.*add up to 1"):
            cutcard.solve("gymnasium", strategy=chances)
    with pytest.raises(ValueError, match=r"hard 4 against A.*nan"):
        cutcard.solve("gymnasium", strategy=np.full((32, 11, 2, 2), np.nan))
    with pytest.raises(ValueError, match=r"shape \(32, 11\)"):
        cutcard.solve("gymnasium", strategy=np.zeros((32, 11)))
    with pytest.warns(cutcard.CutcardWarning, match="no entry"):
        cutcard.solve("gymnasium", strategy={(12, 2, False): 1})


def test_a_batched_policy_is_asked_once():
    calls = []

    by_count = cutcard.Batched(
        lambda rows: calls.append(rows) or (rows[:, 0] < 16 + (rows[:, 3] < 0)) * 1, count=True
    )
    policies = [by_count, lambda hand, up: int(hand.total < 16 + (hand.count < 0))]
    strategies = [{"policy": policy, "count": {"system": "hi-lo"}} for policy in policies]
    first, second = cutcard.run(
        strategies=strategies, rounds=5000, rules={"double": "none", "max_hands": 1}
    ).results
    assert (first.net, len(calls)) == (second.net, 1)

    by_cards = cutcard.Batched(lambda rows: (rows[:, 3:].sum(axis=1) < 3) * 1, cards=True)
    first, second = cutcard.solve(
        "gymnasium", strategies=[by_cards, lambda hand, up: int(len(hand.cards) < 3)]
    ).results
    assert first.ev == second.ev


@pytest.mark.parametrize(
    "arguments", [{"config": "gymnasium"}, {"config": "spanish-21"}, {"rules": RICH, "count": True}]
)
def test_the_checker_passes(arguments):
    check_env(gym.make(ENV, **arguments).unwrapped)


def test_gymnasiums_game_has_gymnasiums_spaces():
    ours, theirs = gym.make(ENV, config="gymnasium"), gym.make("Blackjack-v1")
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)


def test_the_vector_form_plays_as_single_tables_do():
    arguments = {"rules": RICH, "count": "zen"}
    fast, plain = (gym.make_vec(ENV, 8, mode, **arguments) for mode in ("vector_entry_point", "sync"))
    assert data_equivalence(fast.reset(seed=5), plain.reset(seed=5))
    for actions in np.random.default_rng(1).integers(5, size=(300, 8)):
        assert data_equivalence(fast.step(actions), plain.step(actions))
    assert data_equivalence(fast.reset(), plain.reset())


@pytest.mark.parametrize("rules", [{"surrender": "early"}, {"hole_card": "none", "other_players": 1}])
def test_an_agent_earns_its_exact_value(rules):
    def policy(total, mask):
        return np.select(
            [mask[3], mask[2] & (total < 12), mask[4] & (total == 16), mask[1] & (total < 15)], [3, 2, 4, 1]
        )

    exact = cutcard.solve(
        rules=rules, strategy=lambda hand, up: policy(hand.total, np.array(hand.action_mask))
    )
    envs, rewards = gym.make_vec(ENV, 1000, rules={**rules, "shuffle": "every-round"}), []
    observation, info = envs.reset(seed=1)
    for _ in range(300):
        observation, reward, is_over, _, info = envs.step(policy(observation[0], info["action_mask"].T == 1))
        assert not info["fell_back"].any()
        rewards.append(reward[is_over])
    rewards = np.concatenate(rewards)
    assert abs(rewards.mean() - exact.results[0].ev) < 4 * rewards.std() / len(rewards) ** 0.5


def test_the_count_never_shows_the_hole_card():
    # With these tags and a fresh shoe each round, the count is the value of the cards that have been counted.
    count = {"tags": dict(zip("A23456789T", range(1, 11), strict=True)), "start": 0}
    env = gym.make(ENV, rules={"shuffle": "every-round", "decks": 1}, count=count)
    env.reset(seed=1)
    for _ in range(500):
        for total, up, soft, counted in (env.reset()[0], env.step(0)[0]):
            assert counted == total - 10 * soft + up


def test_bad_actions_and_steps_are_refused():
    env = gym.make(ENV, config="gymnasium").unwrapped
    env.reset(seed=1)
    for action in (2, -1, 0.5, "hit", None, [0]):
        with pytest.raises(ValueError, match="from 0 to 1"):
            env.step(action)
    env.step(0)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)


def test_the_example_learns(root):
    learnt = runpy.run_path(root / "python/examples/learning_curve.py")
    assert learnt["regrets"][0] > 0.05
    assert learnt["regrets"][-1] < 0.003
    assert Path("regret.png").stat().st_size > 0

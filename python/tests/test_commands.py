"""Each function gives what the command line gives."""

import io
import itertools
import shlex
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cutcard

CALLS = {
    "run article --rounds 20000": lambda: cutcard.run("article", rounds=20_000),
    "run --rounds 2e4 --seed 5 --strategy basic --strategy stand-on:15 --set rules.decks=2": lambda: (
        cutcard.run(
            rounds=2e4,
            seed=5,
            strategies=["basic", "stand-on:15"],
            rules={"decks": 2},
            threads=3,
            kernel="portable",
        )
    ),
    "run counter --rounds 20k --set bankroll.trips=20": lambda: cutcard.run(
        "counter", rounds="20k", bankroll={"trips": 20}
    ),
    "run --set precision=0.01": lambda: cutcard.run(precision=0.01),
    "sweep --rounds 5000 --strategy threshold:0.4 --over strategy.threshold=0:1:0.5 --over rules.decks=1,2": (
        lambda: cutcard.run(
            set=["rounds=5000"],
            strategy="threshold:0.4",
            over={"strategy.threshold": "0:1:0.5", "rules.decks": range(1, 3)},
        )
    ),
    "solve article": lambda: cutcard.solve("article"),
    "solve --effects --set rules.decks=1": lambda: cutcard.solve(set={"rules.decks": 1}, effects=True),
    "hand --cards A7 --up 9 --seen 55T": lambda: cutcard.hand(cards="A 7", up=9, seen=[5, 5, "T"]),
    "hand casino --cards A,A --up A": lambda: cutcard.hand("casino", [1, 1], 1),
    "run --rounds 2000 --luck-adjusted": lambda: cutcard.run(rounds=2000, luck_adjusted=True),
    "compare --rounds 900 --strategy basic --strategy hi-lo": lambda: cutcard.compare(
        rounds=900, strategies=["basic", "hi-lo"]
    ),
    "reproduce --rounds 500": lambda: cutcard.reproduce(rounds=500),
    "replay --cards '8 6 8 T 3 T 9 4' --actions 'P D S'": lambda: cutcard.replay(
        cards=[8, 6, 8, "T", 3, "T", 9, 4], actions="P D S"
    ),
    "replay --shoe 3 --seed 2": lambda: cutcard.replay(shoe=3, seed=2),
    "review gymnasium --strategy stand-on:20": lambda: cutcard.review("gymnasium", strategy="stand-on:20"),
    "chart chart-h17 --set rules.decks=2": lambda: cutcard.chart("chart-h17", rules={"decks": 2}),
    "optimize ramp --strategy hi-lo --rounds 200k --spread 8": lambda: cutcard.optimize(
        "ramp", strategy="hi-lo", rounds="200k", spread=8
    ),
    "side-bet perfect-pairs --pays 30,10,5 --set rules.decks=8": lambda: cutcard.side_bet(
        "perfect-pairs", pays=[30, 10, 5], rules={"decks": 8}
    ),
    "study --rounds 50k --set money.minimum=15": lambda: cutcard.study(rounds="50k", money={"minimum": 15}),
    "poker": cutcard.poker,
    "poker --jokers 1 --explain --high A,K": lambda: cutcard.poker(jokers=1, explain=True, high=["A", "K"]),
    "poker --cards 6 --wild 2 --sample 1000": lambda: cutcard.poker({"cards": 6, "wild": 2}, sample=1000),
    "poker --pay-table jacks-or-better --hand 'As Ks Qs Js Jd'": lambda: cutcard.poker(
        "jacks-or-better", hand="As Ks Qs Js Jd"
    ),
    "patterns starters --swaps --set hand=6": lambda: cutcard.patterns(
        "starters", swaps=True, set={"hand": 6}
    ),
    "patterns starters --split starter=6:9": lambda: cutcard.patterns("starters", split={"starter": "6:9"}),
    "patterns london --sample 500 --seed 3": lambda: cutcard.patterns("london", sample=500, seed=3),
}


def files_in(folder):
    files = (file for file in Path(folder).rglob("*") if file.is_file() and file.name != "checkpoint.json")
    return {file.relative_to(folder): file.read_bytes() for file in files}


@pytest.mark.parametrize("command", CALLS)
def test_result_table_and_report_are_the_command_lines(cli, command):
    result = CALLS[command]()
    assert result.to_dict() == cli.json(*shlex.split(command), "--out", "theirs")
    assert type(result) is cutcard.results.KINDS[result.kind] is type(cutcard.load("theirs"))
    assert cutcard.load("theirs") == result
    result.save("ours")
    assert files_in("ours") == files_in("theirs")
    assert result.to_json() == Path("theirs/result.json").read_text(encoding="utf-8")
    assert result.to_html() == Path("theirs/report.html").read_text(encoding="utf-8")
    table = pd.read_csv(io.StringIO(Path("theirs/results.csv").read_text(encoding="utf-8")))
    pd.testing.assert_frame_equal(result.to_pandas(), table)


def test_every_command_is_a_function(cli):
    listed = cli.print("--help").partition("Commands:\n")[2].partition("\n\n")[0]
    commands = {line.split()[0].replace("-", "_") for line in listed.splitlines()}
    assert commands - set(cutcard.__all__) <= {"help", "completions", "serve"}


def test_shards_merge_from_disk_and_memory():
    cutcard.run(rounds=3000, shard="1/2", out="first")
    merged = cutcard.merge("first", cutcard.run(rounds=3000, shard="2/2"), out="whole")
    assert merged == cutcard.run(rounds=3000) == cutcard.report("whole", out="again") == cutcard.load("again")
    assert cutcard.run(rounds=9000, out="whole", resume=True) == cutcard.run(rounds=9000)


@pytest.mark.filterwarnings("ignore::cutcard.CutcardWarning")
def test_a_study_takes_a_policy_and_answers_a_what_if():
    mine = {"policy": lambda hand, up: int(hand.total < 17), "count": {"system": "hi-lo"}}
    played = cutcard.study(strategy=mine, rounds=50_000, money={"minimum": 10})
    faster = cutcard.study(from_=played, money={"rounds_per_hour": 200})
    assert faster.results[0].win_per_hour == pytest.approx(2 * played.results[0].win_per_hour)


def test_results_of_the_first_release_load(root):
    saved = list((root / "tests/data/format-1").rglob("result.json"))
    assert saved
    assert all(cutcard.load(path).kind in cutcard.results.KINDS for path in saved)


def test_the_commands_with_no_repeatable_result():
    assert Path("mine/configs/casino.toml") in cutcard.init("mine")
    assert cutcard.bench(rounds=2000).signature
    assert cutcard.optimize("indices", strategy="hi-lo", rounds=20_000, top=1).kind == "optimize-indices"
    with pytest.raises(ValueError, match="`rounds` must be"):
        cutcard.verify(rounds=0)
    with pytest.raises(TypeError, match=r"solve\(\) got an unexpected keyword argument 'rounds'"):
        cutcard.solve(rounds=5)


def test_a_dict_is_read_as_its_file_is(cli, root):
    chart = root / "strategies/chart-h17.csv"
    Path("mine.toml").write_text(
        f"""
        rounds = 10_000
        strategies = ['{chart}', {{ policy = "basic", count.system = "hi-lo", bet.ramp = {{0 = 1, 2 = 4}} }}]
        rules = {{ penetration = 0.5, blackjack_pays = 1.2, dealer_hits_soft_17 = true }}
        sweep = {{ "rules.decks" = [1, 2] }}
        """
    )
    counter = {"policy": "basic", "count": {"system": "hi-lo"}, "bet": {"ramp": {0: 1, np.int8(2): 4}}}
    config = {
        "name": "mine",
        "rounds": np.int64(10_000),
        "precision": None,
        "strategies": (chart, counter),
        "rules": {
            "penetration": np.float32(0.5),
            "blackjack_pays": Fraction(6, 5),
            "dealer_hits_soft_17": np.True_,
        },
        "sweep": {"rules.decks": np.arange(1, 3)},
    }
    assert cutcard.run(config) == cutcard.run(Path("mine.toml")) == cli.json("run", "mine.toml")


def test_patterns_from_a_dict_match_a_count_by_hand():
    deck = {"deck": 40, "hand": 5, "groups": {"starter": 9}, "conditions": {"dry": "starter == 0"}}
    assert cutcard.patterns(deck).results[0].conditions.dry.count == 31 * 30 * 29 * 28 * 27 // 120


def test_a_results_config_repeats_it():
    result = cutcard.run("martingale", rounds=5000, seed="random", bankroll={"trips": 10})
    assert cutcard.run(result.config) == result
    assert cutcard.run(result.config, seed="random").seed != result.seed


@pytest.mark.parametrize("command", ["run", "solve", "patterns"])
@pytest.mark.parametrize("text", ["[rules]\ndecks = 99", "rouns = 5", "= =", None])
def test_a_bad_file_raises_the_command_lines_message(cli, command, text):
    if text:
        Path("bad.toml").write_text(text)
    with pytest.raises(ValueError, match=r"bad\.toml") as raised:
        getattr(cutcard, command)("bad.toml")
    assert cli.call(command, "bad.toml").stderr == f"error: {raised.value}\n"


def holding_itself():
    config = {}
    config["rules"] = config
    return config


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"config": {"rules": {"decks": 99}}}, "`rules.decks` must be"),
        ({"config": {"rouns": 5}}, "did you mean `rounds`"),
        ({"config": 5}, "must be a table"),
        ({"config": holding_itself()}, "nested"),
        ({"config": {"seed": object()}}, "`seed` must be"),
        ({"rounds": float("nan")}, "`rounds` must be"),
        ({"rounds": 10**400}, "out of range"),
        ({"rounds": True}, "`rounds` must be"),
        ({"threads": 0}, "`threads` must be"),
        ({"kernel": "avx"}, "`kernel` must be"),
        ({"strategies": []}, "empty"),
        ({"strategies": "basic", "strategy": "basic"}, "not both"),
        ({"strategy": "basik"}, "did you mean `basic`"),
        ({"set": 3}, "`set` must be"),
        ({"over": {"seed": itertools.count()}}, "limit"),
        ({"shards": 4}, "client"),
        ({"client": "127.0.0.1"}, "`client` must be"),
    ],
)
def test_bad_arguments_raise_value_errors(arguments, message):
    with pytest.raises(ValueError, match=message):
        cutcard.run(**arguments)


def test_bad_cards_and_poker_keys_raise_value_errors():
    with pytest.raises(ValueError, match="unknown card `X`"):
        cutcard.hand(cards="A X", up=9)
    with pytest.raises(ValueError, match="needs `cards` and `up`"):
        cutcard.hand(cards="A 7")
    with pytest.raises(ValueError, match="unknown key `joker`"):
        cutcard.poker({"joker": 1})


def test_warnings_point_at_the_callers_line():
    with pytest.warns(cutcard.CutcardWarning, match="only trips follow") as caught:
        cutcard.run(strategy="martingale", rounds=100)
    assert caught[0].filename == __file__


def test_the_version_is_the_crates(cli):
    assert cli.print("--version").split() == ["cutcard", cutcard.__version__]

import io

import pandas as pd
import pytest

import cutcard


def test_the_frame_is_the_command_lines_csv_with_types(cli):
    frame = cutcard.history(strategies=["basic", "wonger"], rounds=3000, over={"rules.decks": [1, 6]})
    words = "history --strategy basic --strategy wonger --rounds 3000 --over rules.decks=1,6"
    text = pd.read_csv(io.StringIO(cli.print(*words.split())), dtype=frame.dtypes.to_dict())
    text["actions"] = text["actions"].fillna("")
    pd.testing.assert_frame_equal(frame, text)
    kinds = {name: str(frame[name].dtype) for name in ("strategy", "round", "count", "cards", "net")}
    assert kinds == {
        "strategy": "category",
        "round": "int64",
        "count": "Int8",
        "cards": "category",
        "net": "float64",
    }


def test_it_holds_the_rounds_of_a_policy_that_chooses_by_chance():
    arguments = {"strategy": lambda hand, up: {"hit": 0.3, "stand": 0.7}, "rounds": 5000, "seed": 4}
    frame, [result] = cutcard.history(**arguments), cutcard.run(**arguments).results
    assert (frame.net.sum(), frame["round"].nunique()) == (result.net, result.rounds)


def test_more_than_memory_holds_is_refused():
    with pytest.raises(ValueError, match="50 million"):
        cutcard.history(rounds=1e12)

import copy
import json
import pickle
from html.parser import HTMLParser
from pathlib import Path

import pytest

import cutcard


@pytest.fixture(scope="module")
def result():
    return cutcard.run({"name": '"</iframe><script>&amp;'}, rounds=2000, threads=1)


def test_fields_are_keys_and_attributes(result):
    assert (
        result.results[0].ev == result["results"][0]["ev"] == result.results[0].net / result.results[0].rounds
    )
    assert "comparisons" in dir(result)
    assert json.loads(json.dumps(result)) == json.loads(result.to_json())
    assert cutcard.Record({"return": 0.5}).return_ == 0.5
    with pytest.raises(AttributeError, match="no field `evv`"):
        _ = result.results[0].evv


def test_only_a_copy_can_be_changed(result):
    for change in (result.clear, result.results.clear, result.config.rules.popitem):
        with pytest.raises(TypeError, match="read-only"):
            change()
    with pytest.raises(TypeError, match="read-only"):
        result.seed = 2
    result.to_dict()["results"].clear()
    assert len(result.results) == 1


def test_equality_leaves_timing_out(result):
    again = cutcard.run(result.config, threads=2)
    assert (result.timing.threads, again["timing"]["threads"]) == (1, 2)
    assert again == result != cutcard.run(result.config, seed=2)


def test_it_pickles_and_copies_whole_and_in_part(result):
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert (twin, twin.timing, repr(twin)) == (result, result.timing, repr(result))
    assert pickle.loads(pickle.dumps(result.results))[0].ev == result.results[0].ev


def test_the_repr_is_the_command_lines_text(cli):
    assert repr(cutcard.poker()) == cli.print("poker").rstrip()


def test_a_notebook_gets_the_whole_report_in_one_frame(result):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(result._repr_html_())
    [(tag, attributes)] = tags
    assert (tag, attributes["sandbox"], attributes["srcdoc"]) == ("iframe", "", result.to_html())


def test_saving_spares_another_experiment(result):
    result.save("report")
    with pytest.raises(ValueError, match="different experiment"):
        cutcard.poker().save("report")
    cutcard.poker().save(Path("report"), force=True)
    with pytest.raises(OSError, match="cannot write"):
        result.save("report/result.json")


def test_the_package_is_typed():
    assert {"py.typed", "_native.pyi"} <= {file.name for file in Path(cutcard.__file__).parent.iterdir()}

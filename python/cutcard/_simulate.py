"""The commands that play rounds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, overload

from ._cluster import run_on_cluster
from ._history import data_frame
from ._options import Cards, Config, Path, Sample, Saving, Strategy, request_for, saved, typed
from ._request import Changes
from ._result import Result
from .results import (
    BenchResult,
    IndicesResult,
    RampResult,
    ReplayResult,
    RunResult,
    StudyResult,
    VerifyResult,
)

if TYPE_CHECKING:
    import pandas
    from distributed import Client
    from typing_extensions import Unpack


class Simulation(Sample, total=False):
    """The keywords of `run`."""

    bankroll: Mapping[str, Any] | None
    over: Changes | None
    kernel: str | None
    shard: str | None
    resume: bool
    client: Client | None
    shards: int | None


def run(
    config: Config | None = None,
    *,
    strategies: Strategy | Iterable[Strategy] | None = None,
    strategy: Strategy | Iterable[Strategy] | None = None,
    rounds: float | str | None = None,
    seed: int | str | None = None,
    precision: float | str | None = None,
    luck_adjusted: bool | None = None,
    rules: Mapping[str, Any] | None = None,
    bankroll: Mapping[str, Any] | None = None,
    set: Changes | None = None,
    over: Changes | None = None,
    threads: int | None = None,
    kernel: str | None = None,
    client: Client | None = None,
    shards: int | None = None,
    shard: str | None = None,
    out: Path | None = None,
    resume: bool = False,
    force: bool = False,
) -> RunResult:
    """Simulates a config's strategies, over its sweep if it has one.

    Args:
        config: A path, the name of a shipped config, or a dict. By default, the usual rules.
        strategies: Played instead of the config's. Each is a short name, a path, a dict or a policy.
        strategy: Another name for `strategies`.
        rounds: How many to play, such as `1e9` or "250M".
        seed: The seed of the deal, or "random".
        precision: Stop once each 95% interval reaches no further than this from its `ev`.
        luck_adjusted: Take the luck of the cards out of the estimate, which then needs far fewer rounds.
        rules: Changes to the config's rules, such as `{"decks": 2}`.
        bankroll: Changes to the config's bankroll, such as `{"start": 100, "rounds": 1000}`.
        set: Changes to any config keys, such as `{"strategy.threshold": 0.4}`.
        over: Axes to sweep, such as `{"rules.decks": [1, 2, 6]}`.
        threads: By default one for each core, or with `client` one for each shard.
        kernel: "auto", "reference", "portable", "avx2" or "avx512". The result is the same on each.
        client: A Dask client, whose workers then play the run. The result is the same.
        shards: How many tasks `client` gets. By default, 16 for each of its workers' threads.
        shard: Play only this part, such as "3/8", for `merge` to join.
        out: Save the report in this folder, with checkpoints on the way.
        resume: Go on from the checkpoint in `out`.
        force: Overwrite files that Cutcard did not write for this experiment.

    Raises:
        ValueError: With the command line's message, for bad input.
    """
    keywords = dict(locals())
    return _simulate("run", keywords.pop("config"), keywords)


def sweep(config: Config | None = None, **keywords: Unpack[Simulation]) -> RunResult:
    """As `run`, but a config with nothing to sweep is refused."""
    return _simulate("sweep", config, keywords)


def compare(config: Config | None = None, **keywords: Unpack[Simulation]) -> RunResult:
    """As `run`, but a config with only one result is refused."""
    return _simulate("compare", config, keywords)


def reproduce(**keywords: Unpack[Simulation]) -> RunResult:
    """Plays the article's runs, and sets them beside its figures. The keywords are those of `run`."""
    if keywords.get("client") is not None:
        raise ValueError('`reproduce` is not played on a cluster\nhelp: use run("article", client=client)')
    return _simulate("reproduce", None, keywords)


def _simulate(command: str, config: Config | None, keywords: Mapping[str, Any]) -> RunResult:
    given = dict(keywords)
    client, shards, over = (given.pop(key, None) for key in ("client", "shards", "over"))
    request = request_for(command, config, given, Simulation, purpose=command, over=over)
    if client is None:
        if shards is not None:
            raise ValueError(
                "`shards` are played by a Dask cluster\nhelp: pass `client` too, or leave `shards` out"
            )
        return RunResult(request.answer("run"))
    for key in filter(given.get, ("shard", "out", "resume")):
        raise ValueError(f"`{key}` is for a run on this machine\nhelp: leave it out, and save() the result")
    return run_on_cluster(client, request, shards, given.get("threads"), given.get("kernel"))


def history(
    config: Config | None = None, *, over: Changes | None = None, **keywords: Unpack[Sample]
) -> pandas.DataFrame:
    """A row for each of the player's hands in the rounds that `run` plays with the same arguments."""
    if keywords.get("out") is not None:
        raise ValueError(
            "a history has no report for `out`\nhelp: use the DataFrame's to_csv() or to_parquet()"
        )
    return data_frame(request_for("history", config, keywords, Sample, over=over))


def replay(
    config: Config | None = None,
    *,
    cards: Cards | None = None,
    shoe: int | None = None,
    actions: str | Iterable[str] | None = None,
    **keywords: Unpack[Sample],
) -> ReplayResult:
    """Tells a stacked or seeded shoe card by card.

    Args:
        cards: In dealing order: player, up card, player, hole card, then draws.
        shoe: A shoe of the seeded run. The first is 0.
        actions: H, S, D, P or R for each decision, after I to insure. By default the strategy decides.
    """
    own = {"cards": typed(cards), "shoe": shoe, "actions": typed(actions)}
    return ReplayResult(request_for("replay", config, keywords, Sample, **own).answer("replay"))


class Studying(Sample, total=False):
    """The keywords of `run` that a study takes, and changes to its `[money]`, such as `{"minimum": 15}`."""

    money: Mapping[str, Any] | None
    kernel: str | None
    shard: str | None
    resume: bool


def study(
    config: Config | None = None,
    *,
    from_: Path | Result | None = None,
    over: Changes | None = None,
    **keywords: Unpack[Studying],
) -> StudyResult:
    """Ranks a counter's games and counts in money, each with its best ramp.

    Args:
        from_: Answer from this study, saved or in memory, and play no rounds. `money`, `set` and `over` may
            then change `money.` keys, `rules.penetration` or `strategy.bet.ramp`.
    """
    request = request_for("study", config, keywords, Studying, over=over)
    if from_ is None:
        return StudyResult(request.answer("study"))
    if config is not None or any(map(keywords.get, ("kernel", "shard", "resume"))):
        raise ValueError("`from_` plays no rounds, so it takes no config, `kernel`, `shard` or `resume`")
    return StudyResult(request.answer("study from", results=[saved(from_)]))


class Optimizing(Sample, total=False):
    """The keywords that both optimisers take. `save` is a TOML file for the new strategy."""

    save: Path | None
    kernel: str | None


def optimize_ramp(
    config: Config | None = None,
    *,
    spread: float | None = None,
    unit: float | str | None = None,
    chip: float | str | None = None,
    bankroll: float | str | None = None,
    risk: float | str | None = None,
    sit_out: bool = False,
    **keywords: Unpack[Optimizing],
) -> RampResult:
    """Finds the best bet at each count, and confirms it on fresh shoes.

    Args:
        spread: The largest bet, as a multiple of the smallest. By default, 12.
        unit: The smallest bet, in money.
        chip: Larger bets are multiples of this.
        bankroll: The money behind the bets. With none, the best SCORE is sought.
        risk: The lifetime risk of ruin to accept.
        sit_out: Let the ramp sit out poor counts.
    """
    terms = {"spread": spread, "unit": unit, "chip": chip, "bankroll": bankroll, "risk": risk}
    request = request_for("optimize", config, keywords, Optimizing, sit_out=sit_out, **terms)
    return RampResult(request.answer("optimize ramp"))


def optimize_indices(
    config: Config | None = None,
    *,
    top: int | None = None,
    risk_averse: bool = False,
    **keywords: Unpack[Optimizing],
) -> IndicesResult:
    """Finds the index plays, or the `top` most valuable, each with its uncertainty and its worth.

    With `risk_averse` each index allows for the variance that its play adds.
    """
    return IndicesResult(
        request_for("optimize", config, keywords, Optimizing, top=top, risk_averse=risk_averse).answer(
            "optimize indices"
        )
    )


@overload
def optimize(part: Literal["ramp"], config: Config | None = None, **keywords: Any) -> RampResult: ...
@overload
def optimize(part: Literal["indices"], config: Config | None = None, **keywords: Any) -> IndicesResult: ...
def optimize(part: str, config: Config | None = None, **keywords: Any) -> RampResult | IndicesResult:
    """`optimize_ramp` or `optimize_indices`, chosen as on the command line."""
    if part not in ("ramp", "indices"):
        raise ValueError(f'the first argument of `optimize` must be "ramp" or "indices", not {part!r}')
    return optimize_ramp(config, **keywords) if part == "ramp" else optimize_indices(config, **keywords)


def verify(
    *, rounds: float | str = "2M", seed: int | str = 1, kernel: str | None = None, **keywords: Unpack[Saving]
) -> VerifyResult:
    """Tests the simulator's deal, draw and error bars against exact values.

    Raises:
        RuntimeError: If a check fails.
    """
    request = request_for("verify", None, keywords, Saving, rounds=rounds, seed=seed, kernel=kernel)
    return VerifyResult(request.answer("verify"))


def bench(
    config: Config | None = None, *, kernel: str | None = None, **keywords: Unpack[Sample]
) -> BenchResult:
    """Times each kernel, by default on one thread, and checks that they agree."""
    request = request_for("bench", config, {"threads": 1, **keywords}, Sample, kernel=kernel)
    return BenchResult(request.answer("bench"))

"""The arguments that the commands share."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterable, Mapping
from os import PathLike, fsdecode
from typing import Any, Protocol, TypedDict

from ._agents import Batched
from ._policy import Answer, Policy
from ._request import Changes, Request
from ._result import Result


class Array(Protocol):
    def tolist(self) -> Any: ...


class Model(Protocol):
    def predict(self, observations: Any, /) -> Any: ...


Path = str | PathLike[str]
Config = Path | Mapping[str, Any]
Agent = Policy | Callable[[tuple[int, int, int]], Answer] | Batched | Array | Model
Strategy = Path | Mapping[Any, Any] | Agent
Cards = str | int | Iterable[str | int]


class Saving(TypedDict, total=False):
    """Where the report goes, and how many threads work on it. `run` describes them."""

    out: Path | None
    force: bool
    threads: int | None


class Game(Saving, total=False):
    """Those, and changes to the config."""

    rules: Mapping[str, Any] | None
    set: Changes | None


class Players(Game, total=False):
    """Those, and who plays."""

    strategies: Strategy | Iterable[Strategy] | None
    strategy: Strategy | Iterable[Strategy] | None


class Sample(Players, total=False):
    """Those, and the rounds that are played."""

    rounds: float | str | None
    seed: int | str | None
    precision: float | str | None
    luck_adjusted: bool | None


def request_for(
    command: str, config: Config | None, shared: Mapping[str, Any], accepted: type, **own: object
) -> Request:
    """The request for a call that got the keywords `shared`, which must be among those of `accepted`."""
    for key in shared.keys() - accepted.__annotations__.keys():
        raise TypeError(f"{command}() got an unexpected keyword argument {key!r}")
    given, axes = dict(shared), own.pop("over", None)
    changes, players = given.pop("set", None), (given.pop("strategies", None), given.pop("strategy", None))
    keys = {
        key: given.pop(key, None)
        for key in ("rules", "money", "bankroll", "rounds", "precision", "luck_adjusted")
    }
    request = Request(config, **given, **own)
    request.change(changes, **keys)
    request.play(*players)
    request.sweep(axes)
    return request


def saved(result: Path | Result) -> dict[str, str]:
    """A result on disk or in memory, as the engine takes it."""
    return {"json": result.to_json()} if isinstance(result, Result) else {"path": fsdecode(result)}


def typed(cards: object, between: str = " ") -> object:
    """Cards as the command line takes them."""
    if isinstance(cards, numbers.Integral):
        return "A" if cards == 1 else str(cards)
    if isinstance(cards, Iterable) and not isinstance(cards, str | bytes):
        return between.join(str(typed(card, between)) for card in cards)
    return cards

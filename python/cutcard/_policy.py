"""Python's functions and agents, written out as data that the engine plays."""

from __future__ import annotations

import enum
import functools
import inspect
import math
import numbers
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from . import _native
from ._agents import Batched, Observation, QTable, plain
from ._hand import ACTIONS, Hand, describe, has_read
from ._warning import warn

Answer = str | int | Mapping[str, float] | Mapping[int, float] | Sequence[float]
Policy = Callable[[Hand, int], Answer]
"""A function of the hand and the dealer's up card, which is from 1 for an ace to 10.

It returns one of `ACTIONS`, its letter (S, H, D, P or R) or its number; or a cell of a chart, such as "Ds";
or the chance of each action, such as `{"hit": 0.5, "stand": 0.5}`.
"""


class PolicyError(ValueError):
    """A policy or a bet raised an exception. This is also an instance of that exception's class."""

    def __str__(self) -> str:
        return str(self.args[0])


class PolicyData(NamedTuple):
    is_chart: bool
    """Whether `text` is a chart, or else a tabulated policy's `plays`."""
    text: str


def is_policy(value: object) -> bool:
    """Whether it is a function or an agent, and so no strategy's name or dict, nor a list of those."""
    if isinstance(value, Mapping):
        is_untrained = isinstance(value, defaultdict) and not value
        return is_untrained or any(isinstance(key, tuple) for key in value)
    is_agent = isinstance(value, Batched) or hasattr(value, "predict") or getattr(value, "ndim", 0) > 1
    return is_agent or callable(value)


def name_of(policy: Any) -> str:
    if isinstance(policy, Batched):
        policy = getattr(policy.function, "__self__", policy.function)
    while isinstance(policy, functools.partial):
        policy = policy.func
    if not (callable(policy) or hasattr(policy, "predict")):
        return "table"
    name = getattr(policy, "__name__", type(policy).__name__)
    return "policy" if name == "<lambda>" else name


def tabulate(policy: Any, name: str, request: str) -> PolicyData:
    """What `policy` answers to each question that the rules of `request` bring up."""
    if hasattr(policy, "predict") and not callable(policy):
        policy = Batched(policy.predict)
    if isinstance(policy, Batched):
        return _ask(policy.answer(_observations(policy, request)), name, request, checks_repeats=False)
    if isinstance(policy, QTable) or not callable(policy):
        return _ask(policy if callable(policy) else QTable(policy), name, request, checks_repeats=False)
    if _takes_an_observation(policy):
        return _ask(lambda hand, up: policy((hand.total, up, int(hand.soft))), name, request)
    return _ask(policy, name, request)


def _observations(policy: Batched, request: str) -> list[Observation]:
    met: dict[Observation, str] = {}
    _ask(
        lambda hand, up: met.setdefault(policy.observe(hand, up), "stand"), "", request, checks_repeats=False
    )
    return list(met)


def _takes_an_observation(function: Callable[..., Any]) -> bool:
    """Whether it has room for one argument only, as a policy for Gymnasium has."""
    try:
        inspect.signature(function).bind_partial(None, None)
    except TypeError:
        return True
    except ValueError:
        return False
    return False


def _ask(policy: Policy, name: str, request: str, *, checks_repeats: bool = True) -> PolicyData:
    def ask(fields: tuple[Any, ...], up: int) -> tuple[Any, ...]:
        hand = Hand(*fields)
        try:
            answer = policy(hand, up)
        except Warning:
            raise
        except Exception as cause:
            raise _failure(f"the policy `{name}` fails on {describe(hand, up)}", cause) from cause
        return (answer if type(answer) is str else _said(answer), *has_read(hand))

    is_chart, text, warning = _native.tabulate(request, name, checks_repeats, ask)
    if warning:
        warn(warning)
    return PolicyData(is_chart, text)


def _said(answer: object) -> str | list[tuple[str, float]]:
    answer = plain(answer)
    chances = dict(enumerate(answer)) if isinstance(answer, list | tuple) else answer
    if isinstance(chances, Mapping) and all(isinstance(plain(it), numbers.Real) for it in chances.values()):
        return [(_word(action), float(chance)) for action, chance in chances.items()]
    return _word(answer)


def _word(action: object) -> str:
    """What is no action is given as its repr, for the error that says so."""
    action = plain(action)
    if isinstance(action, enum.Enum):
        action = action.value if isinstance(action.value, str) else action.name
    # True could as well mean "stand" as "hit".
    if isinstance(action, int | float) and not isinstance(action, bool) and action in range(len(ACTIONS)):
        return ACTIONS[int(action)]
    return action if isinstance(action, str) else repr(action)


def _failure(message: str, cause: Exception) -> Exception:
    """An error that names the hand, and that whoever expects the policy's own exception still catches."""
    message = f"{message}: {type(cause).__name__}: {cause}"
    try:
        both: type[Exception] = type(
            PolicyError.__name__, (PolicyError, type(cause)), {"__module__": __package__}
        )
        failure = both.__new__(both)
    except TypeError:
        return PolicyError(message)
    failure.args = (message,)
    vars(failure).update(vars(cause))
    return failure


def ramp_of(bet: Callable[[int], float]) -> dict[str, float]:
    """The ramp that bets as this function of the count does."""
    bets = {count: _units(bet, count) for count in range(-_native.MAX_COUNT, _native.MAX_COUNT + 1)}
    if any(abs(units - round(units, 2)) > 1e-9 for units in bets.values()):
        warn("the bets are rounded to hundredths of a unit")
    bets = {count: round(units, 2) for count, units in bets.items()}
    steps = [count for count, units in bets.items() if units != bets.get(count - 1, units)]
    # A ramp's lowest step extends downwards.
    return {str(count): bets[count] for count in [steps[0] - 1 if steps else 0, *steps]}


def _units(bet: Callable[[int], float], count: int) -> float:
    try:
        units = plain(bet(count))
    except Exception as cause:
        raise _failure(f"the bet fails at a count of {count}", cause) from cause
    if isinstance(units, bool) or not isinstance(units, numbers.Real) or not math.isfinite(units):
        raise ValueError(f"the bet at a count of {count} is {units!r}, which is not a number of units")
    return float(units)

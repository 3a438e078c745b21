"""Trained agents as policies: Q-tables, arrays and batched models.

They all go by Gymnasium's observation: the total, the up card with an ace as 1, and whether the hand is soft.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ._hand import ACTIONS, Hand
from ._warning import warn

Observation = tuple[int, ...]
NUMBERS = {"stick": 0, **{name: number for number, name in enumerate(ACTIONS)}}
# How far from 1 the sum of some chances may be.
TOLERANCE = 1e-6
# Sutton and Barto's tables start here, since a lower hand is always hit.
FIRST_DECISION = 12


def plain(value: Any) -> Any:
    """An array, tensor or NumPy scalar as Python's own lists and numbers."""
    return value.tolist() if hasattr(value, "tolist") else value


class QTable:
    """A policy given by a table. A dict or array that is passed as a strategy becomes one of these.

    Args:
        table: A dict by `(total, up, soft)` or `((total, up, soft), action)`, where the observation may
            end with the count; or an array indexed `[total, up, soft]`, or from 12 and the ace if its shape
            starts `(10, 10, 2)`. Each entry is an action, or a number for each action.
        chances: Whether those numbers are chances, or else values of which the highest legal one is
            taken. By default they are chances if most entries add up to 1.
    """

    __name__ = "table"

    def __init__(self, table: Any, *, chances: bool | None = None) -> None:
        self._entries = _by_observation(table) if isinstance(table, Mapping) else _indexed(plain(table))
        self._chances = are_chances(self._entries.values()) if chances is None else chances
        self._counts = sorted({observation[3] for observation in self._entries if len(observation) == 4})
        # Reading a defaultdict would add to it.
        self._default = getattr(table, "default_factory", None)
        self._has_warned = False

    def __call__(self, hand: Hand, up: int) -> Any:
        observation: Observation = (hand.total, up, int(hand.soft))
        if self._counts:
            observation += (min(max(hand.count, self._counts[0]), self._counts[-1]),)
        if observation in self._entries:
            return choose(self._entries[observation], hand, self._chances)
        if self._default:
            return choose(plain(self._default()), hand, self._chances)
        if hand.total >= FIRST_DECISION and not self._has_warned:
            self._has_warned = True
            warn(f"the table has no entry for {observation}; wherever it has none, it stands on 12 or more")
        return "hit" if hand.total < FIRST_DECISION else "stand"


def _by_observation(table: Mapping[Any, Any]) -> dict[Observation, Any]:
    entries: dict[Observation, Any] = {}
    for key, entry in table.items():
        is_of_action = isinstance(key, tuple) and len(key) == 2 and isinstance(key[0], tuple)
        observation = key[0] if is_of_action else key
        if not (isinstance(observation, tuple) and len(observation) in (3, 4)):
            raise ValueError(
                f"a table's keys are (total, up, soft) or ((total, up, soft), action), not {key!r}"
            )
        if is_of_action:
            entries.setdefault(observation, {})[key[1]] = plain(entry)
        else:
            entries[observation] = plain(entry)
    default = getattr(table, "default_factory", None)
    if default and any(isinstance(key[0], tuple) for key in table):
        # An action that was never tried has the default value.
        actions = {key[1] for key in table}
        untried = dict.fromkeys(actions, default())
        entries = {observation: untried | tried for observation, tried in entries.items()}
    return entries


def _indexed(array: Any) -> dict[Observation, Any]:
    shape, inner = [], array
    while isinstance(inner, list | tuple) and inner:
        shape.append(len(inner))
        inner = inner[0]
    from_twelve = shape[:3] == [10, 10, 2]
    if len(shape) not in (3, 4) or not (from_twelve or (shape[0] >= 22 and shape[1:3] == [11, 2])):
        raise ValueError(
            f"an array of the shape {tuple(shape)} is no policy\n"
            "help: index it by [total, up card, soft] as Gymnasium does, in the shape (32, 11, 2); "
            "or from 12 and the ace, in (10, 10, 2). A last axis may hold a number for each action"
        )
    first_total, first_up = (FIRST_DECISION, 1) if from_twelve else (0, 0)
    return {
        (total, up, soft): plain(array[total - first_total][up - first_up][soft])
        for soft in (0, 1)
        for total in range(FIRST_DECISION if soft or from_twelve else 4, 22)
        for up in range(1, 11)
    }


def _numbered(entry: Any) -> dict[Any, Any] | None:
    """An entry's number for each action, unless it is just an action."""
    if isinstance(entry, Mapping):
        return {NUMBERS.get(action, action): number for action, number in entry.items()}
    return dict(enumerate(entry)) if isinstance(entry, list | tuple) else None


def _add_up(numbers: Iterable[float]) -> bool:
    return abs(sum(number if number >= 0 else math.inf for number in numbers) - 1) <= TOLERANCE


def are_chances(entries: Iterable[Any]) -> bool:
    """Whether most add up to 1, which no table of values does. Entries of all zeros say nothing."""
    rows = [row.values() for row in map(_numbered, entries) if row and any(row.values())]
    return 2 * sum(map(_add_up, rows)) > len(rows)


def choose(entry: Any, hand: Hand, as_chances: bool) -> Any:
    """A policy's answer from an agent's entry. What is wrong with chances is left for the engine to say."""
    numbers = _numbered(entry)
    if numbers is None:
        return entry
    if not numbers or not all(action in range(len(ACTIONS)) for action in numbers):
        raise ValueError(f"{entry} does not give a number for each of the actions 0 to 4, or the first few")
    mask = hand.action_mask
    legal = {action: numbers[action] for action in sorted(numbers) if mask[action]}
    if as_chances:
        share = sum(legal.values())
        is_masked = _add_up(numbers.values()) and share > 0
        return {action: chance / share for action, chance in legal.items()} if is_masked else numbers
    if any(map(math.isnan, legal.values())):
        raise ValueError(f"its values are {entry}")
    return max(legal, key=legal.__getitem__, default=0)


@dataclass(frozen=True)
class Batched:
    """A policy that is asked once, about every observation together.

    Args:
        function: It gets an array of `int64` with a row for each observation: the total, the up card and
            whether the hand is soft, and then what the options below add, in their order. For each row it
            gives an action, or a number for each action.
        count: Adds the count.
        cards: Adds how many cards of each value the hand holds, aces first.
        mask: Adds whether each of the five actions is allowed.
        chances: As for `QTable`.
    """

    function: Callable[[Any], Any]
    count: bool = False
    cards: bool = False
    mask: bool = False
    chances: bool | None = None

    def observe(self, hand: Hand, up: int) -> Observation:
        count = (hand.count,) if self.count else ()
        cards = map(hand.cards.count, range(1, 11)) if self.cards else ()
        return (hand.total, up, hand.soft, *count, *cards, *(hand.action_mask if self.mask else ()))

    def answer(self, observations: list[Observation]) -> Callable[[Hand, int], Any]:
        """Asks the function, and gives the policy that its answers make."""
        import numpy

        answers = plain(self.function(numpy.array(observations, dtype=numpy.int64)))
        if not isinstance(answers, list | tuple) or len(answers) != len(observations):
            raise ValueError(f"a batched policy must give an answer for each of its {len(observations)} rows")
        answers = [row[0] if isinstance(row, list) and len(row) == 1 else row for row in map(plain, answers)]
        entries = dict(zip(observations, answers, strict=True))
        as_chances = are_chances(answers) if self.chances is None else self.chances
        return lambda hand, up: choose(entries[self.observe(hand, up)], hand, as_chances)

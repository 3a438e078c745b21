"""Python functions as policies."""

from __future__ import annotations

import enum
import functools
from collections.abc import Callable
from dataclasses import dataclass

from . import _native


@dataclass(frozen=True, slots=True)
class Hand:
    """A hand below 21 that needs a decision, and what the rules allow on it."""

    total: int
    """The best total."""
    soft: bool
    """Whether an ace counts as 11 in the total."""
    pair: int | None
    """If the hand may be split, the value of each card, from 1 for aces to 10."""
    can_double: bool
    can_surrender: bool

    @property
    def is_soft(self) -> bool:
        return self.soft

    @property
    def can_split(self) -> bool:
        return self.pair is not None


Policy = Callable[[Hand, int], str]
"""A function of the hand and the dealer's up card, which is from 1 for an ace to 10.

It returns "hit", "stand", "double", "split" or "surrender"; or H, S, D, P or R; or a cell of a
chart, such as "Ds".
"""


def name_of(policy: Policy) -> str:
    while isinstance(policy, functools.partial):
        policy = policy.func
    name = getattr(policy, "__name__", type(policy).__name__)
    return "policy" if name == "<lambda>" else name


def tabulate(policy: Policy, name: str, request: str) -> tuple[str, str | None]:
    """The chart that plays as `policy` does under the rules of `request`, and any warning."""

    def ask(hand: tuple[int, bool, int | None, bool, bool], up: int) -> str:
        answer: object = policy(Hand(*hand), up)
        if isinstance(answer, enum.Enum):
            answer = answer.value if isinstance(answer.value, str) else answer.name
        # Anything but text is no play, and its repr is for the error that says so.
        return answer if isinstance(answer, str) else repr(answer)

    return _native.tabulate(request, name, ask)

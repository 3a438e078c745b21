"""What a policy is shown."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

ACTIONS = ("stand", "hit", "double", "split", "surrender")
"""The actions by their numbers. The first two are Gymnasium's."""


@dataclass(frozen=True, init=False, eq=False)
class Hand:
    """A hand that needs a decision, and what the rules allow on it.

    It notes whether `cards` or `count` has been read, since only then need a policy be asked about others.
    """

    total: int
    """The best total."""
    soft: bool
    """Whether an ace counts as 11 in the total."""
    pair: int | None
    """If the hand may be split, the value of each card, from 1 for aces to 10."""
    can_double: bool
    can_surrender: bool

    def __init__(
        self,
        total: int,
        soft: bool,
        pair: int | None,
        can_double: bool,
        can_surrender: bool,
        can_hit: bool = True,
        cards: Iterable[int] = (),
        count: int = 0,
    ) -> None:
        totals = (total, soft, pair, can_double, can_surrender)
        vars(self).update(
            total=total, soft=soft, pair=pair, can_double=can_double, can_surrender=can_surrender
        )
        vars(self).update(_totals=totals, _can_hit=can_hit, _cards=cards, _count=count)

    @classmethod
    def of(cls, cards: Iterable[int], *, count: int = 0, can_surrender: bool = False) -> Hand:
        """These cards under the usual rules, for testing a policy. An ace is 1."""
        held = sorted(cards)
        if len(held) < 2 or held[0] < 1 or held[-1] > 10 or sum(held) > 21:
            raise ValueError(f"a hand is two or more values from 1 to 10 that are not bust, not {held}")
        soft, is_new = held[0] == 1 and sum(held) <= 11, len(held) == 2
        pair = held[0] if is_new and held[0] == held[1] else None
        return cls(sum(held) + 10 * soft, soft, pair, is_new, can_surrender, cards=held, count=count)

    @cached_property
    def cards(self) -> tuple[int, ...]:
        """The value of each card, lowest first, from 1 for an ace to 10."""
        return tuple(vars(self)["_cards"])

    @cached_property
    def count(self) -> int:
        """The count that the strategy keeps, rounded as it says."""
        return int(vars(self)["_count"])

    @property
    def is_soft(self) -> bool:
        return self.soft

    @property
    def can_hit(self) -> bool:
        """False on split aces that may only be split again, and on a double that may be rescued."""
        return bool(vars(self)["_can_hit"])

    @property
    def can_split(self) -> bool:
        return self.pair is not None

    @property
    def action_mask(self) -> tuple[bool, ...]:
        """Whether each of `ACTIONS` is allowed."""
        return (True, self.can_hit, self.can_double, self.can_split, self.can_surrender)

    def __hash__(self) -> int:
        return hash(vars(self)["_totals"])

    def __eq__(self, other: object) -> bool:
        # Cards and count are compared only once they have been read. So a table keyed by totals finds its
        # entry, and a cache around a policy that reads more does not give another hand's answer.
        if not isinstance(other, Hand):
            return NotImplemented
        read = (name for name in ("cards", "count") if name in vars(self) or name in vars(other))
        return vars(self)["_totals"] == vars(other)["_totals"] and all(
            getattr(self, name) == getattr(other, name) for name in read
        )


def has_read(hand: Hand) -> tuple[bool, bool]:
    """Whether its cards have been read, and whether its count."""
    return "cards" in vars(hand), "count" in vars(hand)


def describe(hand: Hand, up: int) -> str:
    """The hand as messages name it, with as much of it as has been read."""
    total = f"{'soft' if hand.soft else 'hard'} {hand.total}"
    row = total if hand.pair is None else f"pair {'A' if hand.pair == 1 else hand.pair}"
    letters, (cards, count) = " A23456789T", has_read(hand)
    with_cards = f" with the cards {','.join(letters[card] for card in hand.cards)}" if cards else ""
    return f"{row} against {letters[up]}{with_cards}{f' at a count of {hand.count}' if count else ''}"

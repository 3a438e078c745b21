"""The commands for other card games."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ._options import Cards, Config, Path, Saving, request_for, typed
from ._request import Changes
from .results import PatternsResult, PokerResult

if TYPE_CHECKING:
    from typing_extensions import Unpack


def poker(
    config: Config | None = None,
    *,
    cards: int | None = None,
    jokers: int | None = None,
    wild: str | int | None = None,
    decks: int | None = None,
    short_deck: bool | None = None,
    high: Cards | None = None,
    explain: bool | None = None,
    pay_table: Path | None = None,
    set: Changes | None = None,
    over: Changes | None = None,
    hand: str | Iterable[str] | None = None,
    sample: float | str | None = None,
    seed: int | str | None = None,
    **keywords: Unpack[Saving],
) -> PokerResult:
    """Counts poker hands exactly, or finds video poker's return and best holds.

    Args:
        config: A dict of the arguments below, or else `pay_table`.
        cards: Cards dealt, of which the best five count: 5 (the default) to 7.
        jokers: Jokers in all, fully wild: 0 (the default) to 2.
        wild: A rank whose cards are all wild.
        decks: Decks shuffled together: 1 (the default) to 8.
        short_deck: Use only 6 to A.
        high: Count the high-card hands led by these ranks, such as "J" or "A,K".
        explain: Show each count as rank patterns times suit assignments.
        pay_table: Play video poker by this file, or a shipped table such as "jacks-or-better".
        set: Changes to the pay table, such as `{"pays.full-house": 8}`.
        over: Its keys to sweep, such as `{"pays.flush": [5, 6]}`.
        hand: Name the best five of these cards, such as "As Ks Qs Js Jd"; with `pay_table`, rank their holds.
        sample: Also deal this many hands at random, and compare them with the exact chances.
        seed: The seed of `sample`, or "random".
    """
    options: dict[str, Any] = {
        "cards": cards,
        "jokers": jokers,
        "wild": wild,
        "decks": decks,
        "short_deck": short_deck,
        "high": high,
        "explain": explain,
        "pay_table": pay_table,
        "hand": hand,
        "sample": sample,
        "seed": seed,
    }
    for key, value in (config if isinstance(config, Mapping) else {"pay_table": config}).items():
        if key not in options:
            raise ValueError(f"unknown key `{key}`\nhelp: the keys are {', '.join(options)}")
        if options[key] is None:
            options[key] = value
    options.update(high=typed(options["high"], ","), hand=typed(options["hand"]))
    request = request_for("poker", None, keywords, Saving, over=over, **options)
    request.change(set)
    return PokerResult(request.answer("poker"))


def patterns(
    config: Config,
    *,
    set: Changes | None = None,
    over: Changes | None = None,
    list: bool | None = None,
    swaps: bool | None = None,
    split: Mapping[str, Any] | None = None,
    goal: str | None = None,
    sample: float | str | None = None,
    seed: int | str | None = None,
    **keywords: Unpack[Saving],
) -> PatternsResult:
    """Finds the exact chances of a trading-card deck's opening hands.

    Args:
        config: A patterns file or a deck list, the name of a shipped example, or a dict.
        set: Changes to its keys, such as `{"hand": 6}`.
        over: Axes to sweep, such as `{"groups.starter": range(7, 13)}`.
        list: List every pattern, not only the likeliest.
        swaps: Rank every one-card swap.
        split: Find the best split of the deck within these bounds, such as `{"starter": "6:14"}`.
        goal: The condition that every choice, swap and split serves. By default, the first.
        sample: Also deal this many hands at random, and compare them with the exact chances.
        seed: The seed of `sample`, or "random".
    """
    request = request_for("patterns", config, keywords, Saving, seed=seed, over=over)
    request.change(set, split=split, list=list, swaps=swaps, goal=goal, sample=sample)
    return PatternsResult(request.answer("patterns"))

"""The command line's commands, as functions."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from ._cluster import run_on_cluster
from ._policy import Policy
from ._request import Changes, Request
from ._result import Result

if TYPE_CHECKING:
    from distributed import Client

Config = str | PathLike[str] | Mapping[str, Any]
Strategy = str | PathLike[str] | Mapping[str, Any] | Policy
Cards = str | int | Iterable[str | int]


def run(
    config: Config | None = None,
    *,
    strategies: Strategy | Iterable[Strategy] | None = None,
    strategy: Strategy | Iterable[Strategy] | None = None,
    rounds: float | str | None = None,
    seed: int | str | None = None,
    precision: float | str | None = None,
    rules: Mapping[str, Any] | None = None,
    bankroll: Mapping[str, Any] | None = None,
    set: Changes | None = None,
    over: Changes | None = None,
    threads: int | None = None,
    kernel: str | None = None,
    client: Client | None = None,
    shards: int | None = None,
) -> Result:
    """Simulates a config's strategies, over its sweep if it has one.

    Args:
        config: A path, the name of a shipped config, or a dict. By default, the usual rules.
        strategies: Played instead of the config's. Each is a short name, a path, a dict or a `Policy`.
        strategy: Another name for `strategies`.
        rounds: How many to play, such as `1e9` or "250M".
        seed: The seed of the deal, or "random".
        precision: Stop once each 95% interval reaches no further than this from its `ev`.
        rules: Changes to the config's rules, such as `{"decks": 2}`.
        bankroll: Changes to the config's bankroll, such as `{"start": 100, "rounds": 1000}`.
        set: Changes to any config keys, such as `{"strategy.threshold": 0.4}`.
        over: Axes to sweep, such as `{"rules.decks": [1, 2, 6]}`.
        threads: By default one for each core, or with `client` one for each shard.
        kernel: "auto", "reference", "portable", "avx2" or "avx512". The result is the same on each.
        client: A Dask client, whose workers then play the run. The result is the same.
        shards: How many tasks `client` gets. By default, 16 for each of its workers' threads.

    Raises:
        ValueError: With the command line's message, for bad input.
    """
    request = Request(config, threads=threads, kernel=kernel, seed=seed)
    request.change(set, rules=rules, bankroll=bankroll, rounds=rounds, precision=precision)
    request.play(strategies, strategy)
    request.sweep(over)
    if client is not None:
        return run_on_cluster(client, request, shards, threads, kernel)
    if shards is not None:
        raise ValueError(
            "`shards` are played by a Dask cluster\nhelp: pass `client` too, or leave `shards` out"
        )
    return Result(request.answer("run"))


def solve(
    config: Config | None = None,
    *,
    strategies: Strategy | Iterable[Strategy] | None = None,
    strategy: Strategy | Iterable[Strategy] | None = None,
    rules: Mapping[str, Any] | None = None,
    set: Changes | None = None,
    over: Changes | None = None,
    effects: bool = False,
    rule_values: bool = False,
    threads: int | None = None,
) -> Result:
    """Works out each strategy's exact value off a full shoe, and its chart.

    Args:
        effects: Also find the effect of removing one card of each value.
        rule_values: Also find what each single change of rule is worth.

    The other arguments are those of `run`.
    """
    request = Request(config, threads=threads, effects=effects, rule_values=rule_values)
    request.change(set, rules=rules)
    request.play(strategies, strategy)
    request.sweep(over)
    return Result(request.answer("solve"))


def hand(
    config: Config | None = None,
    cards: Cards | None = None,
    up: str | int | None = None,
    seen: Cards | None = None,
    *,
    rules: Mapping[str, Any] | None = None,
    set: Changes | None = None,
    threads: int | None = None,
) -> Result:
    """Works out the exact value of each action on one hand.

    Args:
        cards: The player's cards, such as "A 7" or `["A", 7]`. As a number, an ace is 1.
        up: The dealer's up card.
        seen: Other cards that have left the shoe.

    The other arguments are those of `run`.
    """
    if cards is None or up is None:
        raise ValueError('`hand` needs `cards` and `up`\nhelp: for example hand(cards="A 7", up=9)')
    request = Request(config, threads=threads, cards=_typed(cards), up=_typed(up), seen=_typed(seen))
    request.change(set, rules=rules)
    return Result(request.answer("hand"))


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
    pay_table: str | PathLike[str] | None = None,
    set: Changes | None = None,
    over: Changes | None = None,
    hand: str | Iterable[str] | None = None,
    sample: float | str | None = None,
    seed: int | str | None = None,
    threads: int | None = None,
) -> Result:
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
        threads: By default one for each core.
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
    options.update(high=_typed(options["high"], ","), hand=_typed(options["hand"]))
    request = Request(threads=threads, **options)
    request.change(set)
    request.sweep(over)
    return Result(request.answer("poker"))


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
    threads: int | None = None,
) -> Result:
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
        threads: By default one for each core.
    """
    request = Request(config, threads=threads, seed=seed)
    request.change(set, split=split, list=list, swaps=swaps, goal=goal, sample=sample)
    request.sweep(over)
    return Result(request.answer("patterns"))


def _typed(cards: object, between: str = " ") -> object:
    """Cards as the command line takes them."""
    if isinstance(cards, numbers.Integral):
        return "A" if cards == 1 else str(cards)
    if isinstance(cards, Iterable) and not isinstance(cards, str | bytes):
        return between.join(str(_typed(card, between)) for card in cards)
    return cards

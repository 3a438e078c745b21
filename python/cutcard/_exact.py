"""The commands that solve blackjack exactly."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ._options import Cards, Config, Game, Path, Players, request_for, typed
from ._request import Changes
from .results import ChartResult, HandResult, ReviewResult, SideBetResult, SolveResult

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    config: Config | None = None,
    *,
    over: Changes | None = None,
    effects: bool = False,
    rule_values: bool = False,
    save_chart: Path | None = None,
    **keywords: Unpack[Players],
) -> SolveResult:
    """Works out each strategy's exact value off a full shoe, and its chart.

    Args:
        effects: Also find the effect of removing one card of each value.
        rule_values: Also find what each single change of rule is worth.
        save_chart: Save the chart as a CSV file that `strategy` reads back.

    The other arguments are those of `run`.
    """
    own = {"over": over, "effects": effects, "rule_values": rule_values, "save_chart": save_chart}
    return SolveResult(request_for("solve", config, keywords, Players, **own).answer("solve"))


def review(config: Config | None = None, **keywords: Unpack[Players]) -> ReviewResult:
    """Finds one `strategy`'s exact value, its regret, the value of every action and its dearest mistakes."""
    return ReviewResult(request_for("review", config, keywords, Players).answer("review"))


def hand(
    config: Config | None = None,
    cards: Cards | None = None,
    up: str | int | None = None,
    seen: Cards | None = None,
    **keywords: Unpack[Game],
) -> HandResult:
    """Works out the exact value of each action on one hand.

    Args:
        cards: The player's cards, such as "A 7" or `["A", 7]`. As a number, an ace is 1.
        up: The dealer's up card.
        seen: Other cards that have left the shoe.

    The other arguments are those of `run`.
    """
    if cards is None or up is None:
        raise ValueError('`hand` needs `cards` and `up`\nhelp: for example hand(cards="A 7", up=9)')
    request = request_for("hand", config, keywords, Game, cards=typed(cards), up=typed(up), seen=typed(seen))
    return HandResult(request.answer("hand"))


def side_bet(
    bet: Path,
    *,
    config: Config | None = None,
    pays: str | Iterable[float | str] | None = None,
    seen: Cards | None = None,
    **keywords: Unpack[Game],
) -> SideBetResult:
    """Works out a side bet's exact odds, and how to count it.

    Args:
        bet: A bet's file, or a shipped one such as "perfect-pairs".
        config: For its rules.
        pays: What each line pays to 1, from the top, such as `[25, 12, 6]`.
        seen: Cards that have left the shoe, with or without suits.
    """
    request = request_for("side_bet", config, keywords, Game, bet=bet, pays=pays, seen=typed(seen))
    return SideBetResult(request.answer("side-bet"))


def chart(
    files: Path | Iterable[Path],
    *,
    config: Config | None = None,
    save: Path | None = None,
    **keywords: Unpack[Game],
) -> ChartResult:
    """Shows a strategy chart as it is understood, and prices its mistakes.

    Args:
        files: A file, several files or a folder that hold the chart, or a shipped one such as "chart-s17".
        config: For its rules.
        save: Save the chart in its clean form, as CSV.
    """
    return ChartResult(request_for("chart", config, keywords, Game, files=files, save=save).answer("chart"))

"""A workbench for blackjack strategies: a seeded vector simulator, checked by exact solvers.

>>> import cutcard
>>> result = cutcard.run(strategies=["basic", "mimic-dealer"], rounds=100_000)
>>> result.comparisons[0].difference > 0
True
"""

from . import _native, results
from ._agents import Batched, QTable
from ._cards import patterns, poker
from ._exact import chart, hand, review, side_bet, solve
from ._files import init, load, merge, report
from ._hand import ACTIONS, Hand
from ._policy import Policy, PolicyError
from ._result import Record, Result
from ._simulate import (
    bench,
    compare,
    history,
    optimize,
    optimize_indices,
    optimize_ramp,
    replay,
    reproduce,
    run,
    study,
    sweep,
    verify,
)
from ._warning import CutcardWarning

__version__: str = _native.VERSION
DEAL: int = _native.DEAL
"""The version of the seeded deal. One seed gives the same cards wherever this is the same."""

__all__ = [
    "ACTIONS",
    "DEAL",
    "Batched",
    "CutcardWarning",
    "Hand",
    "Policy",
    "PolicyError",
    "QTable",
    "Record",
    "Result",
    "__version__",
    "bench",
    "chart",
    "compare",
    "hand",
    "history",
    "init",
    "load",
    "merge",
    "optimize",
    "optimize_indices",
    "optimize_ramp",
    "patterns",
    "poker",
    "replay",
    "report",
    "reproduce",
    "results",
    "review",
    "run",
    "side_bet",
    "solve",
    "study",
    "sweep",
    "verify",
]

"""A workbench for blackjack strategies: a seeded vector simulator, checked by exact solvers.

>>> import cutcard
>>> result = cutcard.run(strategies=["basic", "mimic-dealer"], rounds=100_000)
>>> result.comparisons[0].difference > 0
True
"""

from . import _native
from ._commands import hand, patterns, poker, run, solve
from ._policy import Hand, Policy
from ._request import CutcardWarning
from ._result import Record, Result

__version__: str = _native.VERSION
DEAL: int = _native.DEAL
"""The version of the seeded deal. One seed gives the same cards wherever this is the same."""

__all__ = [
    "DEAL",
    "CutcardWarning",
    "Hand",
    "Policy",
    "Record",
    "Result",
    "__version__",
    "hand",
    "patterns",
    "poker",
    "run",
    "solve",
]

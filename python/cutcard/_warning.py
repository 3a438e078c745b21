"""Warnings that point at the caller's line."""

from __future__ import annotations

import inspect
import warnings


class CutcardWarning(UserWarning):
    """What the command line prints as a warning."""


def warn(message: str) -> None:
    """Warns at the nearest line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, CutcardWarning, stacklevel=level)

"""Turning a call's arguments into the JSON that the engine reads."""

from __future__ import annotations

import hashlib
import inspect
import json
import math
import numbers
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from . import _native
from ._policy import Policy, name_of, tabulate

# Far deeper than any config, and a dict that holds itself ends here.
MAX_DEPTH = 32
# An axis may have no more values, and an endless iterator ends here.
MAX_ITEMS = 100_000

Changes = Mapping[str, Any] | Iterable[str]


class CutcardWarning(UserWarning):
    """What the command line prints as a warning."""


def warn(message: str) -> None:
    """Warns at the nearest line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, CutcardWarning, stacklevel=level)


class Request:
    """A config, the changes to it and a command's options. An argument of None is left out."""

    def __init__(self, config: object = None, **options: object) -> None:
        self._policies: list[tuple[Policy, dict[str, Any]]] = []
        self._fields: dict[str, Any] = {"config": self._plain(config, "config"), "set": [], "over": []}
        self._fields["options"] = {
            key: self._plain(value, key) for key, value in options.items() if value is not None
        }

    def change(self, changes: Changes | None, **keys: object) -> None:
        """Sets config keys. A table among `keys` changes only the entries that it has."""
        self._fields["set"] += self._changes(changes, "set")
        for key, value in keys.items():
            if isinstance(value, Mapping):
                self.change({f"{key}.{own}": item for own, item in value.items()})
            else:
                self.change({key: value})

    def sweep(self, axes: Changes | None) -> None:
        self._fields["over"] += self._changes(axes, "over")

    def play(self, strategies: object, strategy: object) -> None:
        """Replaces the config's strategies."""
        if strategies is not None and strategy is not None:
            raise ValueError("give `strategies` or `strategy`, not both")
        self._fields["strategies"] = self._plain(strategies if strategy is None else strategy, "strategies")

    def answer(
        self, command: str, poll: Callable[[], None] | None = None, *, quiet: bool = False, **fields: object
    ) -> str:
        """Does the work, without the GIL. `poll` is called now and then, and may raise to stop it."""
        self._tabulate_policies()
        request = json.dumps({"command": command, **self._fields, **fields})
        return _native.answer(request, (lambda _: None) if quiet else warn, poll)

    def _tabulate_policies(self) -> None:
        if not self._policies:
            return
        with_stand_ins = json.dumps(self._fields)
        for policy, table in self._policies:
            chart, warning = tabulate(policy, str(table["name"]), with_stand_ins)
            if warning:
                warn(warning)
            # Named by its content, so that it cannot take the place of a chart that the config has.
            file = f"policy-{hashlib.sha256(chart.encode()).hexdigest()[:8]}"
            table.update(policy="chart", file=file)
            self.change({f"charts.{file}": chart})
        self._policies = []

    def _changes(self, changes: Changes | None, argument: str) -> list[Any]:
        if isinstance(changes, Mapping):
            given = ((str(key), value) for key, value in changes.items() if value is not None)
            return [[key, self._plain(value, key)] for key, value in given]
        typed = [] if changes is None else self._plain(changes, argument)
        typed = typed if isinstance(typed, list) else [typed]
        if not all(isinstance(text, str) for text in typed):
            raise ValueError(f'`{argument}` must be a dict by config key, or text such as "rules.decks=2"')
        return typed

    def _plain(self, value: Any, key: str, depth: int = 0) -> Any:
        """`value` made of what JSON has."""
        if depth > MAX_DEPTH:
            raise ValueError(f"`{key}` is nested more than {MAX_DEPTH} deep")
        if hasattr(value, "dtype") and hasattr(value, "tolist"):
            value = value.tolist()
        if value is None or isinstance(value, bool | str):
            return value
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, numbers.Integral):
            return int(value)
        if isinstance(value, numbers.Real | Decimal):
            return float(value) if math.isfinite(value) else str(value)
        if callable(value) and key.endswith("strategies"):
            value = {"policy": value}
        if isinstance(value, Mapping):
            return self._table(value, key, depth + 1)
        if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray | set | frozenset):
            items = [
                self._plain(item, key, depth + 1)
                for item, _ in zip(value, range(MAX_ITEMS + 1), strict=False)
            ]
            if len(items) > MAX_ITEMS:
                raise ValueError(f"`{key}` is past the limit of {MAX_ITEMS:,} values")
            return items
        raise ValueError(
            f"`{key}` must be a number, text, a path, a list or a dict, not a {type(value).__name__}"
        )

    def _table(self, entries: Mapping[Any, Any], key: str, depth: int) -> dict[str, Any]:
        policy = entries.get("policy")
        if not (callable(policy) and key.endswith("strategies")):
            return {str(own): self._plain(item, str(own), depth) for own, item in entries.items()}
        # Any policy can stand in until the rules are known, which the function's questions depend on.
        name = entries.get("name")
        stand_in = {**entries, "name": name_of(policy) if name is None else name, "policy": "mimic-dealer"}
        table = self._table(stand_in, key, depth)
        self._policies.append((policy, table))
        return table

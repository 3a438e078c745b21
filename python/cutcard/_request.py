"""Turning a call's arguments into the JSON that the engine reads."""

from __future__ import annotations

import hashlib
import json
import math
import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from . import _native
from ._policy import is_policy, name_of, ramp_of, tabulate
from ._warning import warn

# Far deeper than any config, and a dict that holds itself ends here.
MAX_DEPTH = 32
# An axis may have no more values, and an endless iterator ends here.
MAX_ITEMS = 100_000

Changes = Mapping[str, Any] | Iterable[str]


class Request:
    """A config, the changes to it and a command's options. An argument of None is left out."""

    def __init__(self, config: object = None, **options: object) -> None:
        self._policies: list[tuple[object, dict[str, Any]]] = []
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

    def sweep(self, axes: object) -> None:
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
        return _native.answer(self.text(command, **fields), (lambda _: None) if quiet else warn, poll)

    def text(self, command: str, **fields: object) -> str:
        """The JSON for the engine, with each policy in it as data."""
        self._tabulate_policies(command)
        return json.dumps({"command": command, **self._fields, **fields})

    def _tabulate_policies(self, command: str) -> None:
        if not self._policies:
            return
        with_stand_ins = json.dumps({"command": command, **self._fields})
        for policy, table in self._policies:
            is_chart, text = tabulate(policy, str(table["name"]), with_stand_ins)
            if not is_chart:
                table.update(policy="tabulated", plays=text)
                continue
            # Named by its content, so that it cannot take the place of a chart that the config has.
            file = f"policy-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
            table.update(policy="chart", file=file)
            self.change({f"charts.{file}": text})
        self._policies = []

    def _changes(self, changes: object, argument: str) -> list[Any]:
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
        if key.endswith("strategies") and is_policy(value):
            value = {"policy": value}
        elif callable(value) and key.rpartition(".")[2] in ("bet", "ramp"):
            value = ramp_of(value) if key.endswith("ramp") else {"ramp": value}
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
        if not (is_policy(policy) and key.endswith("strategies")):
            return {str(own): self._plain(item, str(own), depth) for own, item in entries.items()}
        # Any policy can stand in until the rules are known, which the function's questions depend on.
        name = entries.get("name")
        stand_in = {**entries, "name": name_of(policy) if name is None else name, "policy": "mimic-dealer"}
        table = self._table(stand_in, key, depth)
        self._policies.append((policy, table))
        return table

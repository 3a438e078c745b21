"""Results: the command line's JSON, read by key or by attribute."""

from __future__ import annotations

import json
import keyword
import math
from os import PathLike
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from . import _native

if TYPE_CHECKING:
    import pandas

Value = TypeVar("Value")


def _refuse_change(self: object, *args: object, **kwargs: object) -> NoReturn:
    raise TypeError("a result is read-only; its to_dict() gives a copy that can be changed")


class Items(list[Any]):
    """A read-only list."""

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse_change
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse_change

    def __reduce__(self) -> tuple[Any, ...]:
        return Items, (list(self),)


class Fields(dict[str, Any]):
    """A read-only dict whose keys are also attributes. A keyword takes an underscore: `return_`."""

    __setitem__ = __delitem__ = __setattr__ = __delattr__ = __ior__ = _refuse_change
    clear = pop = popitem = setdefault = update = _refuse_change

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *filter(str.isidentifier, self)]

    def __reduce__(self) -> tuple[Any, ...]:
        return Record, (dict(self),)

    def to_dict(self) -> dict[str, Any]:
        """A copy made of plain dicts and lists."""
        return dict(json.loads(json.dumps(self)))


class ByName(Fields, Generic[Value]):
    """Fields whose names are not known in advance."""

    def __getattr__(self, name: str) -> Value:
        bare = name.removesuffix("_")
        try:
            value: Value = self[bare if keyword.iskeyword(bare) else name]
        except KeyError:
            raise AttributeError(f"there is no field `{name}`, only {', '.join(self)}") from None
        return value


class Record(ByName[Any]):
    """A table of a result: a read-only dict whose keys are also attributes."""


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return Record({key: _frozen(item) for key, item in value.items()})
    return Items(map(_frozen, value)) if isinstance(value, list) else value


class Result(Record):
    """What a command found. Its keys are the fields of the command line's `result.json`.

    A simulation also has `timing`. That is not listed among the keys, so two results of one
    experiment are equal.
    """

    format: int
    kind: str
    _json: str
    _timing: Record | None

    def __init__(self, text: str, timing: dict[str, Any] | None = None) -> None:
        fields = json.loads(text)
        own_timing = fields.pop("timing", None)
        super().__init__(_frozen(fields))
        vars(self).update(_json=text, _timing=_frozen(timing or own_timing))

    def __missing__(self, key: str) -> Record:
        if key == "timing" and self._timing is not None:
            return self._timing
        raise KeyError(key)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._json, self._timing)

    def __repr__(self) -> str:
        return _native.view(self._json, "text").rstrip()

    def _repr_html_(self) -> str:
        # A frame keeps the report's style sheet and the notebook's apart.
        page = self.to_html().replace("&", "&amp;").replace('"', "&quot;")
        style = "width: 100%; height: 42rem; border: 0; resize: vertical"
        return f'<iframe title="Cutcard report" sandbox="" style="{style}" srcdoc="{page}"></iframe>'

    def to_json(self) -> str:
        """The text of `result.json`."""
        return _native.view(self._json, "json")

    def to_html(self) -> str:
        """The text of `report.html`."""
        return _native.view(self._json, "html")

    def to_pandas(self) -> pandas.DataFrame:
        """The table of `results.csv`."""
        try:
            import pandas
        except ImportError as cause:
            raise ImportError("to_pandas() needs pandas: pip install pandas") from cause
        headings, rows = json.loads(_native.view(self._json, "table"))
        rows = [[math.nan if field is None else field for field in row] for row in rows]
        table = pandas.DataFrame(rows, columns=headings)
        if self["kind"] == "patterns":
            # Counts past 64 bits arrive as their digits.
            for name in {"total", "patterns", "count"}.intersection(headings):
                table[name] = [int(count) if isinstance(count, str) else count for count in table[name]]
        return table

    def save(self, folder: str | PathLike[str], *, force: bool = False) -> None:
        """Saves the report as `--out` does. Only `force` overwrites your files or another experiment's."""
        _native.save(self._json, folder, force)

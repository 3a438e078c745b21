"""A history's columns as a DataFrame."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from . import _native
from ._request import Request
from ._warning import warn

if TYPE_CHECKING:
    import pandas


def data_frame(request: Request) -> pandas.DataFrame:
    try:
        import numpy
        import pandas
    except ImportError as cause:
        raise ImportError("history() needs pandas: pip install pandas") from cause
    labels, columns = _native.history(request.text("history"), warn)
    axes, cells = json.loads(labels).values()
    cell_of_row = numpy.repeat(numpy.arange(len(cells)), [cell["rows"] for cell in cells])

    def by_cell(values: list[Any]) -> Any:
        plain = [json.dumps(value) if isinstance(value, dict | list) else value for value in values]
        is_text = any(isinstance(value, str) for value in plain)
        return pandas.Series(plain, dtype="category" if is_text else None).array.take(cell_of_row)

    table = {"strategy": by_cell([cell["strategy"] for cell in cells])}
    table |= {axis: by_cell([cell["parameters"].get(axis) for cell in cells]) for axis in axes}
    for name, dtype, data, words in columns:
        values = numpy.frombuffer(data, dtype)
        table[name] = pandas.Categorical.from_codes(values, pandas.Index(words)) if words else values
    keeps_no_count = numpy.array([not cell["counts"] for cell in cells])[cell_of_row]
    table["count"] = pandas.arrays.IntegerArray(table["count"], keeps_no_count)
    return pandas.DataFrame(table, copy=False)

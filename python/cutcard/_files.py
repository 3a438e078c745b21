"""The commands that start from saved results, and `init`."""

from __future__ import annotations

import json
import os
import pathlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._options import Path, Saving, request_for, saved
from ._result import Result
from ._warning import warn
from .results import KINDS

if TYPE_CHECKING:
    from typing_extensions import Unpack


def load(path: Path) -> Any:
    """Reads a saved result of any kind, given its `result.json` or its folder. Nothing is written."""
    return _of_its_kind(_native.load(path))


def report(result: Path | Result, **keywords: Unpack[Saving]) -> Any:
    """Reads a result as `load` does, and with `out` saves its report there."""
    request = request_for("report", None, keywords, Saving)
    return _of_its_kind(request.answer("report", results=[saved(result)]))


def merge(*shards: Path | Result | Iterable[Path | Result], **keywords: Unpack[Saving]) -> Any:
    """Joins the shards of a run or a study, saved or in memory, into the result of the whole."""
    lists = ([given] if isinstance(given, str | os.PathLike | Result) else given for given in shards)
    results = [saved(shard) for each in lists for shard in each]
    if not results:
        raise ValueError("`merge` needs the shards of a run")
    return _of_its_kind(request_for("merge", None, keywords, Saving).answer("merge", results=results))


def init(folder: Path = ".", *, force: bool = False) -> list[pathlib.Path]:
    """Writes out the example configs, strategies and schemas, and gives the files that it wrote."""
    written, kept = _native.init(folder, force)
    for path in kept:
        warn(f"kept your {path}; force=True overwrites it")
    return written


def _of_its_kind(text: str) -> Result:
    return KINDS.get(json.loads(text)["kind"], Result)(text)

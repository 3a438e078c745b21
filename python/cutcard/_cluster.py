"""Spreading a run's shards over a Dask cluster."""

from __future__ import annotations

import json
import numbers
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TYPE_CHECKING, Any

import cutcard

from ._request import Request
from .results import RunResult

if TYPE_CHECKING:
    from distributed import Client, Future

# More shards even out workers of different speeds and lose less with each death, but each has a set-up cost.
SHARDS_PER_THREAD = 16
# For a cluster that starts its workers only when there is work.
SHARDS_WITHOUT_WORKERS = 64
MAX_SHARDS = 100_000
# Dask gives up on a task that was on a dying worker four times, which on a cluster whose machines come
# and go is no fault of the task's. So it is submitted this many times in all.
SUBMISSIONS = 5

# The finished shards of the last run that failed, by its config and their names.
_kept: dict[str, dict[str, str]] = {}


def run_on_cluster(
    client: Client, request: Request, shards: int | None, threads: int | None, kernel: str | None
) -> RunResult:
    from distributed import Client

    started = time.perf_counter()
    if not isinstance(client, Client) or client.asynchronous:
        raise ValueError("`client` must be a dask.distributed.Client that is not asynchronous")
    if shards is not None and not (isinstance(shards, numbers.Integral) and 1 <= int(shards) <= MAX_SHARDS):
        raise ValueError(f"`shards` must be a whole number from 1 to {MAX_SHARDS}, not {shards!r}")
    config = request.answer("resolve")
    for worker, deal in client.run(deal_version, on_error="ignore").items():
        check_deal(worker, deal, cutcard.DEAL)
    slots = sum(client.nthreads().values())
    count = int(shards or SHARDS_PER_THREAD * slots or SHARDS_WITHOUT_WORKERS)
    names = [f"{index}/{count}" for index in range(1, count + 1)]
    arguments: dict[str, Any] = {
        "config": config,
        "deal": cutcard.DEAL,
        "threads": threads or 1,
        "kernel": kernel,
    }
    finished = _kept.pop(config, {})
    try:
        _play_all(client, lambda own: client.map(play_shard, own, pure=False, **arguments), names, finished)
    except BaseException:
        _kept.clear()
        _kept[config] = finished
        raise
    parts = [finished[name] for name in names]
    timings = [json.loads(part)["timing"] for part in parts]
    whole = Request().answer("merge", quiet=True, results=[{"json": part} for part in parts])
    return RunResult(whole, _joined(timings, slots, time.perf_counter() - started))


def _play_all(
    client: Client,
    submit: Callable[[list[str]], list[Future[str]]],
    names: list[str],
    finished: dict[str, str],
) -> None:
    """Plays each named shard that `finished` lacks, and puts it there."""
    from distributed import KilledWorker, as_completed

    missing = [name for name in names if name not in finished]
    playing = dict(zip(submit(missing), missing, strict=True))
    # Without its loop, this would look for the default client.
    ending = as_completed(list(playing), loop=client.loop)
    deaths = Counter[str]()
    try:
        # Each part is fetched as it ends, so that a worker's death loses only what it was playing.
        for future in ending:
            name = playing.pop(future)
            try:
                finished[name] = future.result()
            except KilledWorker:
                deaths[name] += 1
                if deaths[name] == SUBMISSIONS:
                    raise
                (again,) = submit([name])
                playing[again] = name
                ending.add(again)
            future.release()
    except BaseException:
        if client.status == "running":
            client.cancel(list(playing))
        raise


def play_shard(shard: str, config: str, deal: int, threads: int, kernel: str | None) -> str:
    """A worker's task. The config is resolved, so it needs no file."""
    from distributed import get_worker

    worker = get_worker()
    # This one may have joined since the others were asked.
    check_deal(worker.address, deal_version(), deal)
    task = worker.state.tasks.get(worker.get_current_task())

    def stop_if_cancelled() -> None:
        # Dask cannot interrupt a task's thread; it only marks the task.
        if task is None or task.state == "cancelled":
            raise CancelledError

    return Request(json.loads(config), shard=shard, threads=threads, kernel=kernel).answer(
        "shard", stop_if_cancelled, quiet=True
    )


def deal_version() -> int:
    return cutcard.DEAL


def check_deal(worker: str, own: int, wanted: int) -> None:
    if own != wanted:
        raise ValueError(
            f"the worker {worker} is of deal version {own}, and the client of {wanted}\n"
            "help: install the same version of Cutcard on every machine"
        )


def _joined(timings: list[dict[str, Any]], slots: int, seconds: float) -> dict[str, Any]:
    kernels = ", ".join(sorted({timing["kernel"] for timing in timings}))
    threads = timings[0]["threads"] * min(len(timings), max(slots, 1))
    return {**timings[0], "kernel": kernels, "threads": threads, "seconds": seconds}

"""Spreading a run's shards over a Dask cluster."""

from __future__ import annotations

import json
import numbers
import time
from concurrent.futures import CancelledError
from typing import TYPE_CHECKING, Any

import cutcard

from ._request import Request
from ._result import Result

if TYPE_CHECKING:
    from distributed import Client

# More shards even out workers of different speeds and lose less with each death, but each has a set-up cost.
SHARDS_PER_THREAD = 16
# For a cluster that starts its workers only when there is work.
SHARDS_WITHOUT_WORKERS = 64
MAX_SHARDS = 100_000


def run_on_cluster(
    client: Client, request: Request, shards: int | None, threads: int | None, kernel: str | None
) -> Result:
    from distributed import Client, as_completed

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
    futures = client.map(
        play_shard, names, config=config, deal=cutcard.DEAL, threads=threads or 1, kernel=kernel, pure=False
    )
    parts = []
    try:
        # Each part is fetched as it ends, so that a worker's death loses only what it was playing.
        for future in as_completed(futures):
            parts.append(future.result())
            future.release()
    except BaseException:
        if client.status == "running":
            client.cancel(futures)
        raise
    timings = [json.loads(part)["timing"] for part in parts]
    whole = Request().answer("merge", shards=parts)
    return Result(whole, _joined(timings, slots, time.perf_counter() - started))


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
        "shard", stop_if_cancelled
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

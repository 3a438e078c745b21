"""Measure what Python adds to a run's time, and what a second Dask worker takes off it.

Install a release wheel with its `dask` extra, and use an idle machine with at least two cores.
The two sides of each pair run back to back, in alternating order, and the median ratio is judged.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from distributed import Client, LocalCluster

import cutcard

MOST_PYTHON_COST = 1.05
LEAST_SPEEDUP = 1.7

Work = Callable[[], object]
# Sets up the work, which alone is timed.
Side = Callable[[], AbstractContextManager[Work]]


def median_ratio(sides: dict[str, Side], pairs: int) -> float:
    """The first side's time over the second's. Both must give the same results."""
    seconds: dict[str, list[float]] = {name: [] for name in sides}
    for pair in range(pairs):
        results = []
        for name in reversed(sides) if pair % 2 else sides:
            with sides[name]() as work:
                started = time.perf_counter()
                results.append(work())
                seconds[name].append(time.perf_counter() - started)
        if results[0] != results[1]:
            sys.exit(f"{' and '.join(sides)} give different results")
    for name, times in seconds.items():
        print(f"  {name}: {statistics.median(times):.2f} s ({min(times):.2f} to {max(times):.2f})")
    return statistics.median(first / second for first, second in zip(*seconds.values(), strict=True))


def python_cost(binary: Path, rounds: int, pairs: int) -> float:
    def command_line() -> object:
        command = [str(binary.resolve()), "run", "--rounds", str(rounds), "--format", "json"]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["results"]

    def python() -> object:
        return cutcard.run(rounds=rounds).results

    return median_ratio(
        {"Python": lambda: nullcontext(python), "command line": lambda: nullcontext(command_line)}, pairs
    )


def dask_speedup(rounds: int, pairs: int) -> float:
    # One cluster lives at a time, since even an idle one takes a share of a core.
    @contextmanager
    def on(workers: int) -> Iterator[Work]:
        cluster = LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        )
        with cluster, Client(cluster) as client:
            cutcard.run(rounds=1000, client=client)
            yield lambda: cutcard.run(rounds=rounds, client=client)

    return median_ratio({"one worker": lambda: on(1), "two workers": lambda: on(2)}, pairs)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    built = Path(__file__).parents[1] / "target/release/cutcard"
    parser.add_argument("--binary", type=Path, default=built, help="a release build of the same commit")
    parser.add_argument("--rounds", type=float, default=1e9, help="for Python against the command line")
    parser.add_argument("--dask-rounds", type=float, default=1e10, help="for two workers against one")
    parser.add_argument("--pairs", type=int, default=5, help="of runs for each comparison")
    args = parser.parse_args()
    if not args.binary.is_file():
        parser.error(f"{args.binary} is not a file: run `cargo build --release`, or give --binary")
    if min(args.rounds, args.dask_rounds, args.pairs) < 1:
        parser.error("rounds and pairs must be at least 1")

    print(f"Python against the command line, {args.rounds:,.0f} rounds, {args.pairs} pairs")
    cost = python_cost(args.binary, int(args.rounds), args.pairs)
    print(f"  Python takes {cost:.3f} times as long (target: at most {MOST_PYTHON_COST})")
    print(f"Two one-thread Dask workers against one, {args.dask_rounds:,.0f} rounds, {args.pairs} pairs")
    speedup = dask_speedup(int(args.dask_rounds), args.pairs)
    print(f"  two are {speedup:.2f} times as fast (target: at least {LEAST_SPEEDUP})")
    return 0 if cost <= MOST_PYTHON_COST and speedup >= LEAST_SPEEDUP else 1


if __name__ == "__main__":
    sys.exit(main())

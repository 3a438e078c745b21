"""Measure the vector environment against Gymnasium's own Blackjack-v1 in a SyncVectorEnv.

Install a release wheel with its `gymnasium` extra, and use an idle machine. Both play one game with one
policy, back to back, and the median ratio of their finished hands a second is judged.
"""

import statistics
import sys
import time
from typing import Any

import gymnasium as gym
import numpy as np

import cutcard.gym  # noqa: F401

TABLES = 1024
PAIRS = 5
SECONDS = 1.0
LEAST_RATIO = 50


def hands_per_second(envs: gym.vector.VectorEnv[Any, Any, Any]) -> float:
    observation, _ = envs.reset(seed=1)
    hands, started = 0, time.perf_counter()
    while (seconds := time.perf_counter() - started) < SECONDS:
        observation, _, is_over, _, _ = envs.step((observation[0] < 17).astype(np.int64))
        hands += int(np.count_nonzero(is_over))
    return hands / seconds


def main() -> int:
    ours = gym.make_vec("cutcard/Blackjack-v0", TABLES, config="gymnasium")
    theirs = gym.make_vec("Blackjack-v1", TABLES, vectorization_mode="sync")
    pairs = [(hands_per_second(ours), hands_per_second(theirs)) for _ in range(PAIRS)]
    for name, rates in zip(("cutcard/Blackjack-v0", "Blackjack-v1"), zip(*pairs, strict=True), strict=True):
        print(f"{name}: {statistics.median(rates):,.0f} hands a second")
    ratio = statistics.median(first / second for first, second in pairs)
    print(f"{ratio:.0f} times as many (target: at least {LEAST_RATIO})")
    return 0 if ratio >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())

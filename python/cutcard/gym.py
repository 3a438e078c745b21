"""Blackjack under any rules, as a Gymnasium environment. Importing this registers `cutcard/Blackjack-v0`.

An episode is one round for a bet of 1. The actions are those of `cutcard.ACTIONS`, and the observation is
Gymnasium's own: the total, the up card (an ace is 1), whether the hand is soft, and optionally the count.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

try:
    import gymnasium
except ImportError as cause:
    raise ImportError("cutcard.gym needs Gymnasium: pip install gymnasium") from cause
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native
from ._hand import ACTIONS
from ._options import Config, Game, request_for
from ._request import Changes
from ._warning import warn

__all__ = ["BlackjackEnv", "BlackjackVectorEnv"]

Count = bool | str | Mapping[str, Any]
Info = dict[str, Any]


class _Seen(NamedTuple):
    """What each table shows after a step."""

    observations: NDArray[np.int64]
    masks: NDArray[np.int8]
    rewards: NDArray[np.float64]
    is_over: NDArray[np.bool_]
    fell_back: NDArray[np.bool_]


class _Tables:
    """The engine's tables, with arrays in and out."""

    def __init__(self, config: Config | None, game: Game, count: Count) -> None:
        self._native = self._open(config, game, count)
        if count is True and not self._native.keeps_count:
            self._native = self._open(config, game, "hi-lo")
        for warning in self._native.warnings:
            warn(warning)
        sizes = [(32, 0), (11, 0), (2, 0)] + [(2 * _native.MAX_COUNT + 1, -_native.MAX_COUNT)] * bool(count)
        self.observation_space: spaces.Space[Any] = spaces.Tuple(
            [spaces.Discrete(size, start=start) for size, start in sizes]
        )
        self.actions, self._figures = self._native.actions, len(sizes)

    @staticmethod
    def _open(config: Config | None, game: Game, count: Count) -> _native.Tables:
        request = request_for("make", config, game, Game)
        if count and count is not True:
            table = {"system": count} if isinstance(count, str) else count
            request.play({"name": "the agent", "policy": "mimic-dealer", "count": table}, None)
        return _native.Tables(request.text("environment"))

    def seed(self, table: int, generator: np.random.Generator) -> None:
        self._native.seed(table, int(generator.integers(2**63)))

    def reset(self, chosen: NDArray[np.bool_]) -> _Seen:
        return self._seen(*self._native.reset(chosen.tobytes()))

    def step(self, actions: Any, shape: tuple[int, ...]) -> _Seen:
        numbers = np.asarray(actions)
        is_whole = numbers.dtype.kind in "biu" and numbers.shape == shape
        if not (is_whole and numbers.min() >= 0 and numbers.max() < self.actions):
            wanted = f"{shape[0]} actions, each a" if shape else "a"
            raise ValueError(
                f"a step takes {wanted} whole number from 0 to {self.actions - 1}, not {actions!r}"
            )
        return self._seen(*self._native.step(numbers.astype(np.uint8).tobytes()))

    def _seen(self, numbers: bytearray, masks: bytearray, rewards: bytearray, flags: bytearray) -> _Seen:
        return _Seen(
            np.frombuffer(numbers, np.int64).reshape(4, -1)[: self._figures],
            np.frombuffer(masks, np.int8).reshape(-1, len(ACTIONS))[:, : self.actions],
            np.frombuffer(rewards, np.float64),
            *np.frombuffer(flags, np.bool_).reshape(2, -1),
        )


class BlackjackEnv(gymnasium.Env[tuple[int, ...], Any]):
    """One table. A shoe lasts from episode to episode until its cut card, or until a reset with a seed.

    Args:
        config: As for `cutcard.run`. By default, the usual six-deck rules.
        rules: Changes to its rules, such as `{"decks": 2}`.
        set: Changes to any of its keys.
        count: Adds the count to the observation: a system such as "zen", a strategy's `count` table, or
            True for the count of the config's first strategy, or else Hi-Lo.
    """

    def __init__(
        self,
        config: Config | None = None,
        *,
        rules: Mapping[str, Any] | None = None,
        set: Changes | None = None,
        count: Count = False,
        render_mode: None = None,
    ) -> None:
        self._tables = _Tables(config, {"rules": rules, "set": set}, count)
        self.observation_space = self._tables.observation_space
        self.action_space = spaces.Discrete(self._tables.actions)
        self._seeded_by: np.random.Generator | None = None
        self._seen: _Seen | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[tuple[int, ...], Info]:
        super().reset(seed=seed)
        if self.np_random is not self._seeded_by:
            self._seeded_by = self.np_random
            self._tables.seed(0, self.np_random)
        return self._show(self._tables.reset(np.ones(1, np.bool_)))

    def step(self, action: int | np.integer[Any]) -> tuple[tuple[int, ...], float, bool, bool, Info]:
        if self._seen is None or self._seen.is_over[0]:
            raise gymnasium.error.ResetNeeded("no round is being played: call reset() to deal one")
        seen = self._tables.step(action, ())
        observation, info = self._show(seen)
        return observation, float(seen.rewards[0]), bool(seen.is_over[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The latest `action_mask`, by the name that sb3-contrib looks for."""
        if self._seen is None:
            raise gymnasium.error.ResetNeeded("no round has been dealt: call reset()")
        return np.array(self._seen.masks[0], np.bool_)

    def _show(self, seen: _Seen) -> tuple[tuple[int, ...], Info]:
        self._seen = seen
        info = {"action_mask": seen.masks[0], "fell_back": bool(seen.fell_back[0])}
        return tuple(seen.observations[:, 0].tolist()), info


class BlackjackVectorEnv(VectorEnv[Any, Any, Any]):
    """Many tables, stepped in one call. It plays just as a `SyncVectorEnv` of `BlackjackEnv` does."""

    def __init__(
        self,
        num_envs: int = 1,
        config: Config | None = None,
        *,
        rules: Mapping[str, Any] | None = None,
        set: Changes | None = None,
        count: Count = False,
        render_mode: None = None,
    ) -> None:
        if not (isinstance(num_envs, int | np.integer) and 1 <= num_envs <= 1_000_000):
            raise ValueError(f"`num_envs` must be a whole number from 1 to 1,000,000, not {num_envs!r}")
        self.num_envs, self.metadata = (
            num_envs,
            {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []},
        )
        self._tables = _Tables(config, {"rules": rules, "set": set}, count)
        self.single_observation_space = self._tables.observation_space
        self.single_action_space = spaces.Discrete(self._tables.actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._is_dealt = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[tuple[NDArray[np.int64], ...], Info]:
        """A number seeds the first table, and the others take the numbers that follow it."""
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seed = [None] * self.num_envs if seed is None else range(seed, seed + self.num_envs)
        everywhere = np.ones(self.num_envs, np.bool_)
        chosen = np.asarray((options or {}).get("reset_mask", everywhere), np.bool_)
        if len(seed) != self.num_envs or chosen.shape != everywhere.shape:
            raise ValueError(f"seeds and a `reset_mask` must be given for each of the {self.num_envs} tables")
        chosen = chosen if self._is_dealt else everywhere
        for table, own in enumerate(seed):
            if chosen[table] and (own is not None or not self._is_dealt):
                self._tables.seed(table, self.np_random if own is None else seeding.np_random(own)[0])
        self._is_dealt = True
        seen = self._tables.reset(chosen)
        return tuple(seen.observations), self._info(seen)

    def step(self, actions: Any) -> tuple[tuple[NDArray[np.int64], ...], Any, Any, Any, Info]:
        if not self._is_dealt:
            raise gymnasium.error.ResetNeeded("no round has been dealt: call reset()")
        seen = self._tables.step(actions, (self.num_envs,))
        return (
            tuple(seen.observations),
            seen.rewards,
            seen.is_over,
            np.zeros_like(seen.is_over),
            self._info(seen),
        )

    def _info(self, seen: _Seen) -> Info:
        # Gymnasium's convention: `_key` says which tables have `key`.
        info: Info = {"action_mask": seen.masks, "fell_back": seen.fell_back}
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}


gymnasium.register(
    "cutcard/Blackjack-v0",
    entry_point="cutcard.gym:BlackjackEnv",
    vector_entry_point="cutcard.gym:BlackjackVectorEnv",
)

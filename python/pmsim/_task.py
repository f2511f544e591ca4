"""A batch as a learner sees it: actions in, and observations, rewards and endings out. It needs no Gymnasium."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Error
from ._flags import Button
from ._scenario import Scenario, load
from ._values import Arrays, refuse, whole_number

Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]

MOST_PITCH = 89
# These have no value in row 0, where the trace shows 0.
FOUND_BY_MOVING = ("onground", "onladder", "waterlevel")
# The keys that go with a move above zero and below it. A ladder reads these, and not the moves.
DIRECTION_KEYS = {"forwardmove": (Button.forward, Button.back), "sidemove": (Button.moveright, Button.moveleft)}


@dataclass(frozen=True)
class Outcome:
    observations: Floats
    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags


class Task:
    def __init__(
        self,
        size: int,
        jobs: int | None,
        scenario: Scenario | str | os.PathLike[str] | Mapping[str, Any],
        *,
        reward: str,
        terminated: str | None = None,
        truncated: str | None = None,
        observations: Sequence[str] = ("x", "y", "z", "vx", "vy", "vz", "cos(yaw)", "sin(yaw)", "onground"),
        actions: Sequence[str] = ("forwardmove", "sidemove", "yaw_step", "jump", "duck"),
        max_yaw_step: float = 10,
        frames: int = 1,
    ) -> None:
        self.scenario = scenario if isinstance(scenario, Scenario) else load(scenario)
        self.observations = _names("observations", observations)
        self.actions = _names("actions", actions)
        self._frames = whole_number("frames", frames, 1_000_000)
        if not isinstance(max_yaw_step, (int, float, np.number)) or not 0 < max_yaw_step <= 180:
            refuse("max_yaw_step", "a number above 0 and at most 180", max_yaw_step)
        moves = dict.fromkeys(("forwardmove", "sidemove", "upmove"), self.scenario.full_move)
        self._scales = {**moves, "yaw_step": float(max_yaw_step), "pitch": MOST_PITCH}
        for action in self.actions:
            if action not in self._scales and action not in Button.__members__:
                refuse("actions", f"{', '.join(self._scales)} or a button's name", action)

        measure = {f"observations[{i}]": text for i, text in enumerate(self.observations)}
        self._observed = list(measure)
        measure["truncated"] = "0" if truncated is None else truncated
        if reward is None:
            refuse("reward", "an expression", reward)
        try:
            self._batch = self.scenario.batch(size, jobs, ["frame"], measure=measure, reward=reward, stop=terminated)
        except Error as error:
            raise Error(_in_our_words(str(error))) from None
        for name, flags in (("terminated", self._batch.stopped), ("truncated", _holds(self._batch.rows["truncated"]))):
            if flags.any():
                raise Error(f"{name}: it holds once the scenario's own input is played, so no episode could begin")
        self._lacked_value = False

    def reset(self, mask: ArrayLike = True) -> Floats:
        observations = self._observe(self._batch.reset(mask))
        self._lacked_value &= not np.all(mask)
        return observations

    def step(self, actions: ArrayLike, shape: tuple[int, ...], restarting: Flags | None = None) -> Outcome:
        """Those who are restarting go back to the start, and play no frame."""
        if self._lacked_value:
            raise Error("step: expected a reset, since the outcome of an earlier step had no value")
        segment = self._segment_for(_checked_actions(actions, shape).reshape(-1, len(self.actions)))
        segment["frames"] = self._frames
        if restarting is not None and restarting.any():
            self._batch.reset(restarting)
            segment["frames"] = np.where(restarting, 0, self._frames)
        rows = self._batch.step(**segment)
        self._require_value("reward", rows["reward"], rows)
        return Outcome(self._observe(rows), rows["reward"], self._batch.stopped, _holds(rows["truncated"]))

    def _segment_for(self, actions: NDArray[np.float64]) -> dict[str, Any]:
        segment: dict[str, Any] = {}
        buttons = np.zeros(len(actions), np.int64)
        for name, action in zip(self.actions, actions.T):
            if name not in self._scales:
                buttons |= (action > 0) * int(Button[name])
                continue
            segment[name] = action * self._scales[name]
            for sign, key in zip((1, -1), DIRECTION_KEYS.get(name, ())):
                buttons |= (action * sign > 0) * int(key & self.scenario.buttons)
        return {**segment, "buttons": buttons}

    def _observe(self, rows: Arrays) -> Floats:
        values = np.stack([rows[name] for name in self._observed])
        if not math.isfinite(values.sum()):
            for name, text, column in zip(self._observed, self.observations, values):
                if text in FOUND_BY_MOVING:
                    column[rows["frame"] == 0] = 0
                self._require_value(f"{name}: '{text}'", column, rows)
        return np.ascontiguousarray(values.T, np.float32)

    def _require_value(self, name: str, values: NDArray[np.float64], rows: Arrays) -> None:
        """A NaN would spoil a learner's weights without a word."""
        if math.isfinite(values.sum()):
            return
        self._lacked_value = True
        player = np.argmin(np.isfinite(values))
        frame = rows["frame"][player]
        hint = "; give the scenario a frame of its own, as with usercmds [{}]" if frame == 0 else ""
        raise Error(f"{name}: it has no value at frame {frame} in environment {player}{hint}")


def _holds(values: NDArray[np.float64]) -> Flags:
    flags: Flags = np.nan_to_num(values) != 0
    return flags


def _in_our_words(message: str) -> str:
    """A batch has other names for these arguments."""
    message = re.sub(r"^measure '?([\w\[\]]+)'?:", r"\1:", message)
    return re.sub("^size:", "num_envs:", re.sub("^stop:", "terminated:", message))


def _names(name: str, given: Sequence[str]) -> tuple[str, ...]:
    if isinstance(given, str) or not isinstance(given, Sequence) or not given or len(set(given)) < len(given):
        refuse(name, "a list with at least one item, and none twice", given)
    return tuple(given)


def _checked_actions(given: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    try:
        actions = np.asarray(given)
    except ValueError:
        refuse("action", f"numbers in the shape {shape}", given)
    if actions.dtype.kind not in "fiub" or actions.shape != shape:
        raise Error(f"action: expected numbers in the shape {shape}, found {actions.dtype} in {actions.shape}")
    if not np.isfinite(actions).all():
        place = np.argwhere(~np.isfinite(actions))[0].tolist()
        refuse(f"action{place}", "a finite number", float(actions[tuple(place)]))
    clipped: NDArray[np.float64] = np.clip(actions.astype(np.float64), -1, 1)
    return clipped

"""Environments for Gymnasium. Importing this registers them as "pmsim/Movement-v0"."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._scenario import Scenario
from ._task import Flags, Floats, Task
from ._values import refuse, whole_number

__all__ = ["Env", "VectorEnv"]


def _task_for(size: int, jobs: int | None, scenario: Any, options: dict[str, Any]) -> Task:
    if (mode := options.pop("render_mode", None)) is not None:
        refuse("render_mode", "None", mode)
    known = [*(Task.__init__.__kwdefaults__ or {}), "reward"]
    for name in options:
        if name not in known:
            refuse("options", ", ".join(known), name)
    return Task(size, jobs, scenario, reward=options.pop("reward", None), **options)


def _spaces(task: Task) -> tuple[Box, Box]:
    largest = float(np.finfo(np.float32).max)
    return Box(-largest, largest, (len(task.observations),)), Box(-1, 1, (len(task.actions),))


class Env(gymnasium.Env[Floats, Floats]):
    """One player. Every episode begins where the scenario's own input ends, and nothing is random.

    The options are:

    reward: an expression, added up over a step's frames. It must be given.
    terminated: an expression that ends the episode in the frame in which it holds. By default, the scenario's `stop`.
    truncated: an expression that cuts the episode short, asked after each step.
    observations: a list of expressions.
    actions: a list of forwardmove, sidemove, upmove, yaw_step, pitch and buttons. Each action is from -1 to 1.
    max_yaw_step: the degrees a frame that a `yaw_step` of 1 turns.
    frames: how many a step lasts.
    """

    def __init__(self, scenario: Scenario | str | os.PathLike[str] | Mapping[str, Any], **options: Any) -> None:
        self._task = _task_for(1, 1, scenario, options)
        self.observation_space, self.action_space = _spaces(self._task)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        return self._task.reset()[0], {}

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        now = self._task.step(action, (len(self._task.actions),))
        return now.observations[0], float(now.rewards[0]), bool(now.terminated[0]), bool(now.truncated[0]), {}


class VectorEnv(gymnasium.vector.VectorEnv[Floats, Floats, NDArray[Any]]):
    """`num_envs` of `Env` in one batch. The step after an episode's last starts it again, and ignores its action."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        scenario: Scenario | str | os.PathLike[str] | Mapping[str, Any],
        num_envs: int,
        jobs: int | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self._task = _task_for(num_envs, jobs, scenario, options)
        self._most_steps = math.inf
        if max_episode_steps is not None:
            self._most_steps = whole_number("max_episode_steps", max_episode_steps, 2**62)
        self._steps = np.zeros(num_envs, np.int64)
        self._ended: Flags = np.zeros(num_envs, np.bool_)
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = _spaces(self._task)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        mask = (options or {}).get("reset_mask", True)
        observations = self._task.reset(mask)
        self._ended &= np.logical_not(mask)
        self._steps *= np.logical_not(mask)
        return observations, {}

    def step(self, actions: Floats) -> tuple[Floats, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        now = self._task.step(actions, (self.num_envs, len(self._task.actions)), self._ended)
        self._steps = np.where(self._ended, 0, self._steps + 1)
        truncated = now.truncated | (self._steps >= self._most_steps)
        self._ended = now.terminated | truncated
        return now.observations, now.rewards, now.terminated, truncated, {}


gymnasium.register("pmsim/Movement-v0", entry_point="pmsim.gym:Env", vector_entry_point="pmsim.gym:VectorEnv")

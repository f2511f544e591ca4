from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from . import _core
from ._batch import Batch
from ._flags import Button
from ._run import Run
from ._values import (
    Arrays,
    Row,
    arrays_from,
    column_list,
    items_of,
    job_count,
    json_bytes,
    refuse,
    text_bytes,
    warn_caller,
    whole_number,
)


class Scenario:
    """A world, a player and perhaps some input, as `load` gives them. It never changes, so threads may share it."""

    def __init__(self, file: bytes, text: bytes | None, settings: list[tuple[bytes, bytes]]) -> None:
        self._recipe = (file, text, settings)
        self._handle, self._warnings = _core.load(file, text, settings)
        self._engine, self._full_move, self._buttons = _core.describe_engine(self._handle)

    def __repr__(self) -> str:
        return f"<pmsim.Scenario {os.fsdecode(self._recipe[0])!r} in {self.engine}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Scenario, self._recipe

    def __deepcopy__(self, memo: object) -> Scenario:
        return self

    @property
    def engine(self) -> str:
        return self._engine

    @property
    def full_move(self) -> float:
        """The move that a held direction key sends."""
        return self._full_move

    @property
    def buttons(self) -> Button:
        """Those that the engine's movement reads."""
        return Button(self._buttons)

    def trace(self, columns: Iterable[str] | None = None) -> Arrays:
        """Plays the scenario's input, and returns an array for each column, with row 0 first."""
        return arrays_from(_core.trace(self._handle, column_list(columns)))

    def summary(self) -> Row:
        """Plays the scenario's input, and returns the fields of `pmsim run --summary`."""
        fields, warnings = _core.summary(self._handle)
        warn_caller(warnings)
        return fields

    def sweep(
        self, vary: Mapping[str, Iterable[Any]], jobs: int | None = None, columns: Iterable[str] | None = None
    ) -> Arrays:
        """Plays every combination, and returns the table of `pmsim sweep`. The last path changes fastest.

        Each path has its values, or a str as `--vary` takes it, such as "20:1000:10".
        """
        lists = [(path, _list_of(f"vary {name}", values)) for name, path, values in items_of("vary", vary)]
        table, warnings = _core.sweep(self._handle, lists, column_list(columns), job_count(jobs))
        warn_caller(warnings)
        return arrays_from(table)

    def start(self, columns: Iterable[str] | None = None) -> Run:
        """Plays the scenario's input, and returns the player, to be driven on from there."""
        return Run(_core.start_run(self._handle, column_list(columns)))

    def batch(
        self,
        size: int,
        jobs: int | None = None,
        columns: Iterable[str] | None = None,
        *,
        measure: Mapping[str, str] | None = None,
        reward: str | None = None,
        stop: str | None = None,
    ) -> Batch:
        """Returns `size` players who do not meet, each where the scenario's input ends.

        The rest are expressions. Each of `measure` adds a column with its value in the last row, and `reward` adds one
        with its sum over a step's frames. `stop` replaces the scenario's.
        """
        size = whole_number("size", size, _core.most_players)
        handle = _core.start_batch(
            self._handle,
            size,
            job_count(jobs),
            column_list(columns),
            [(key, text_bytes(f"measure {name}", text)) for name, key, text in items_of("measure", measure)],
            None if reward is None else text_bytes("reward", reward),
            None if stop is None else text_bytes("stop", stop),
        )
        return Batch(handle, size)


def _as_typed(name: str, value: object) -> bytes:
    """A value as on the command line, where a plain word needs no quotes."""
    if isinstance(value, str) and re.fullmatch(r"(?!true|false|null)[a-z][\w-]*", value, re.ASCII):
        return value.encode()
    return json_bytes(name, value)


def _list_of(name: str, values: Iterable[Any]) -> bytes:
    if isinstance(values, str):
        return text_bytes(name, values)
    if isinstance(values, range) and values:
        return f"{values[0]}:{values[-1]}:{values.step}".encode()
    if not isinstance(values, Iterable) or isinstance(values, (Mapping, bytes)):
        refuse(name, "a list of values", values)
    return b",".join(_as_typed(name, value) for value in values) or refuse(name, "at least one value", values)


def load(scenario: str | os.PathLike[str] | Mapping[str, Any], set: Mapping[str, Any] | None = None) -> Scenario:
    """Reads a scenario, an .hltas script or a map, or takes a scenario as a dict. Raises `Error` for bad input.

    `set` changes keys as `--set` does, and None removes one. Its paths, and a dict's, start at the current folder.
    """
    settings = [(path, _as_typed(f"set {name}", value)) for name, path, value in items_of("set", set)]
    if isinstance(scenario, Mapping):
        loaded = Scenario(b"<dict>", json_bytes("<dict>", scenario), settings)
    elif isinstance(scenario, (str, os.PathLike)) and b"\0" not in os.fsencode(scenario):
        loaded = Scenario(os.fsencode(scenario), None, settings)
    else:
        refuse("scenario", "a path or a dict", scenario)
    warn_caller(loaded._warnings)
    return loaded

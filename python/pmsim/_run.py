from __future__ import annotations

from typing import Any

from . import _core
from ._values import Row, json_bytes, text_bytes, warn_caller, with_button_names


class Run:
    """One player, as `Scenario.start` gives it. A call that raises leaves it as it was."""

    def __init__(self, handle: _core._Run) -> None:
        self._handle = handle

    def step(self, /, **segment: Any) -> Row:
        """Plays a segment, given by the keys that it has in `usercmds`, and returns its last row.

        The row's `events` are those of all its frames. `keys` and `buttons` take names, or a mask of `Button`.
        """
        for key in ("keys", "buttons"):
            if key in segment:
                segment[key] = with_button_names(f"step: {key}", segment[key])
        row, warnings = _core.step_run(self._handle, json_bytes("step", segment))
        warn_caller(warnings)
        return row

    @property
    def row(self) -> Row:
        """The present row."""
        return _core.run_row(self._handle)

    @property
    def stopped(self) -> bool:
        """Whether the scenario's `stop` has held or the level has changed, so that no more frames are played."""
        return _core.run_has_stopped(self._handle)

    def save(self, name: str) -> Row:
        """Keeps the present state under a name, and returns its row."""
        return _core.save_run(self._handle, text_bytes("save", name))

    def restore(self, name: str) -> Row:
        """Goes to a state that was saved, and returns its row."""
        return _core.restore_run(self._handle, text_bytes("restore", name))

    def reset(self) -> Row:
        """Goes back to where the scenario's own input ended, and returns that row."""
        return _core.reset_run(self._handle)

    def copy(self) -> Run:
        """Returns a twin that goes on by itself, with all that was saved so far."""
        return Run(_core.copy_run(self._handle))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Run:
        return self.copy()

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._values import Arrays, arrays_from, refuse, warn_caller

# NumPy's kinds that each takes.
_KINDS = {"numbers": "fiu", "integers": "iu", "booleans": "b"}


class Batch:
    """Many players in one world, as `Scenario.batch` gives them. Bad input leaves them all as they were."""

    def __init__(self, handle: _core._Batch, size: int) -> None:
        self._handle = handle
        self._size = size

    def __len__(self) -> int:
        return self._size

    def step(
        self,
        *,
        forwardmove: ArrayLike = 0,
        sidemove: ArrayLike = 0,
        upmove: ArrayLike = 0,
        pitch: ArrayLike | None = None,
        yaw: ArrayLike | None = None,
        yaw_step: ArrayLike = 0,
        buttons: ArrayLike = 0,
        frames: ArrayLike = 1,
    ) -> Arrays:
        """Plays a segment for each player, and returns their last rows, with the `events` of all its frames.

        Each argument is a scalar, or an array with an item for each player. An angle that is left out is held.
        """
        inputs = [
            self._float64_bytes("forwardmove", forwardmove),
            self._float64_bytes("sidemove", sidemove),
            self._float64_bytes("upmove", upmove),
            b"" if pitch is None else self._float64_bytes("pitch", pitch),
            b"" if yaw is None else self._float64_bytes("yaw", yaw),
            self._float64_bytes("yaw_step", yaw_step),
            self._float64_bytes("buttons", buttons, "integers"),
            self._float64_bytes("frames", frames, "integers"),
        ]
        rows, warnings = _core.step_batch(self._handle, inputs)
        warn_caller(warnings)
        return arrays_from(rows)

    def reset(self, mask: ArrayLike | None = None) -> Arrays:
        """Starts again each player whose item is True, or all of them, and returns every player's row."""
        flags = self._array("reset", True if mask is None else mask, "booleans")
        return arrays_from(_core.reset_batch(self._handle, np.broadcast_to(flags, self._size).tobytes()))

    @property
    def rows(self) -> Arrays:
        """The present rows."""
        return arrays_from(_core.batch_rows(self._handle))

    @property
    def stopped(self) -> NDArray[np.bool_]:
        """For whom `stop` has held or the level has changed. They play no frame until they are reset."""
        return np.frombuffer(_core.stopped_in_batch(self._handle), np.bool_)

    def copy(self) -> Batch:
        """Returns a twin that goes on by itself."""
        return Batch(_core.copy_batch(self._handle), self._size)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Batch:
        return self.copy()

    def _float64_bytes(self, name: str, given: ArrayLike, kind: str = "numbers") -> bytes:
        return self._array(name, given, kind).astype(np.float64, copy=False).tobytes()

    def _array(self, name: str, given: ArrayLike, kind: str) -> NDArray[Any]:
        try:
            array = np.asarray(given)
        except (TypeError, ValueError):
            refuse(name, f"an array of {kind}", given)
        if array.dtype.kind not in _KINDS[kind]:
            if array.ndim == 0:
                refuse(name, kind, given)
            raise _core.Error(f"{name}: expected {kind}, found an array of {array.dtype}")
        if array.shape not in ((), (self._size,)):
            raise _core.Error(f"{name}: expected a scalar or the shape ({self._size},), found the shape {array.shape}")
        return array

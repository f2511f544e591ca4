"""Python's values on their way into the compiled part, and its results on their way out."""

from __future__ import annotations

import json
import math
import os
import reprlib
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._flags import Button

Arrays: TypeAlias = dict[str, NDArray[Any]]
Row: TypeAlias = dict[str, Any]

MOST_JOBS = 1024


class ScenarioWarning(UserWarning):
    """The result is right, but the question was probably not the one meant."""


def warn_caller(lines: Iterable[str]) -> None:
    for line in lines:
        warnings.warn(line, ScenarioWarning, stacklevel=3)


def refuse(name: str, wanted: str, found: object) -> NoReturn:
    raise _core.Error(f"{name}: expected {wanted}, found {reprlib.repr(found)}") from None


def text_bytes(name: str, text: object) -> bytes:
    if not isinstance(text, str):
        refuse(name, "a str", text)
    return text.encode(errors="backslashreplace")


def whole_number(name: str, number: object, most: int) -> int:
    if isinstance(number, bool) or not isinstance(number, (int, np.integer)) or not 1 <= int(number) <= most:
        refuse(name, f"a whole number from 1 to {most}", number)
    return int(number)


def job_count(jobs: int | None) -> int:
    return 0 if jobs is None else whole_number("jobs", jobs, MOST_JOBS)


def items_of(name: str, mapping: Mapping[str, Any] | None) -> Iterator[tuple[str, bytes, Any]]:
    """Each key as it is and as bytes, and its value."""
    if not isinstance(mapping, Mapping | None):
        refuse(name, "a dict", mapping)
    return ((key, text_bytes(f"a key of {name}", key), value) for key, value in (mapping or {}).items())


def column_list(columns: Iterable[str] | None) -> bytes:
    if columns is None:
        return b""
    names = list(columns) if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    return b",".join(text_bytes("columns", name) for name in names) or refuse("columns", "at least one name", columns)


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)) and value.dtype != np.longdouble:
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError


_encode = json.JSONEncoder(allow_nan=False, default=_plain).encode


def _refuse_culprit(name: str, value: Any, depth: int = 0) -> None:
    """Finds the part of a value that JSON cannot hold."""
    if depth > 64:
        raise _core.Error(f"{name}: the nesting is past the limit of 64") from None
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, (Mapping, list, tuple)):
        for key, part in value.items() if isinstance(value, Mapping) else enumerate(value):
            _refuse_culprit(f"{name}{'.' if depth else ': '}{key}", part, depth + 1)
    elif isinstance(value, (float, np.floating)):
        if not math.isfinite(value):
            refuse(name, "a finite number", float(value))
    elif not isinstance(value, (str, int, np.integer, np.bool_, os.PathLike, type(None))):
        refuse(name, "a number, a str, a list or a dict", value)


def json_bytes(name: str, value: object) -> bytes:
    try:
        return _encode(value).encode()
    except (TypeError, ValueError, RecursionError):
        _refuse_culprit(name, value)
        refuse(name, "a value that JSON can hold", value)


def with_button_names(name: str, given: object) -> object:
    """Spells out a mask, or a list of masks. Anything else is for the segment's reader to judge."""
    if isinstance(given, (list, tuple)) and given and all(isinstance(item, Button) for item in given):
        given = sum(set(given))
    if isinstance(given, bool) or not isinstance(given, (int, np.integer)):
        return given
    if not 0 <= int(given) < 1 << len(Button):
        refuse(name, "a mask of Button", given)
    return [word for word, button in Button.__members__.items() if int(given) & button]


def arrays_from(columns: _core._Arrays) -> Arrays:
    arrays = {}
    for name, dtype, data, texts in columns:
        numbers = np.frombuffer(data, dtype)
        arrays[name] = numbers if texts is None else np.array(texts, dtype=object).take(numbers)
    return arrays

"""Exact player movement of Half-Life, Counter-Strike, Source, Doom 3 and CryEngine. Begin with `load`."""

import atexit

from . import _core
from ._batch import Batch
from ._core import Error
from ._flags import Button, Event
from ._run import Run
from ._scenario import Scenario, load
from ._values import Arrays, Row, ScenarioWarning

__all__ = ["Arrays", "Batch", "Button", "Error", "Event", "Row", "Run", "Scenario", "ScenarioWarning", "load"]
__version__ = _core.version

atexit.register(_core.end_calls_of_other_threads)

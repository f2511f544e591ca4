"""stepping.py PROGRAM MAPS prints, as JSON, the rows of the table about `pmsim step` and the Python module."""

import json
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from measure import seconds

import pmsim

HERE = Path(__file__).resolve().parent
PROGRAM, MAPS = sys.argv[1], Path(sys.argv[2])
PLAYERS, STEPS, REQUESTS, LONG_RUN = 4096, 200, 50_000, 1_000_000
# A batch fills the processor's cache, which other programs share, so its time varies more than a run's.
TRIES = 7
MOTION = ["x", "y", "z", "vx", "vy", "vz"]
STEP = [PROGRAM, "step", str(HERE / "air.json"), "--set=usercmds=null"]

Rows = Iterator[list[str]]


def rate(count: int, work: Callable[[], object]) -> float:
    times = []
    for _ in range(TRIES):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return count / min(times)


def one_player() -> Rows:
    segments = [{"keys": ["forward"], "yaw": i % 360} for i in range(REQUESTS)]
    lines = [json.dumps(segment).encode() + b"\n" for segment in segments]

    def in_turn() -> None:
        with subprocess.Popen(STEP, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
            assert program.stdin and program.stdout
            program.stdout.readline()
            for line in lines:
                program.stdin.write(line)
                program.stdin.flush()
                program.stdout.readline()

    run = pmsim.load(HERE / "air.json", set={"usercmds": None}).start()
    works: dict[str, Callable[[], object]] = {
        "`step`, with requests piped in": lambda: subprocess.run(STEP, input=b"".join(lines), capture_output=True),
        "`step`, with a client that waits for each answer": in_turn,
        "`run.step`": lambda: all(run.step(**segment) for segment in segments),
    }
    for title, work in works.items():
        yield [title, f"{round(rate(REQUESTS, work), -3):,.0f}", "", ""]


def batch_rate(file: Path, settings: dict[str, Any], columns: list[str] | None, jobs: int) -> float:
    """The players play the scenario's own commands, each from another of its first 1,000 frames."""
    commands = pmsim.load(file, set={**settings, "stop": f"frame == {1000 + TRIES * STEPS}"}).trace()
    batch = pmsim.load(file, set={**settings, "usercmds": None}).batch(PLAYERS, jobs, columns)
    lead = np.random.default_rng(1).integers(0, 1000, PLAYERS)

    def input_for(frames: Any) -> dict[str, Any]:
        return {key: commands[key][frames] for key in ("forwardmove", "sidemove", "pitch", "yaw", "buttons")}

    for frame in range(1, 1000):
        batch.step(**input_for(frame), frames=(frame <= lead).astype(int))
    steps = iter([input_for(lead + step) for step in range(1, TRIES * STEPS + 1)])
    return rate(PLAYERS * STEPS, lambda: all(batch.step(**next(steps)) for _ in range(STEPS)))


def summary_rate(file: Path, settings: dict[str, Any]) -> float:
    def taken(frames: int, lap: int) -> float:
        changes = {**settings, "usercmds.0.repeat": frames // lap}
        options = [f"--set={path}={value}" for path, value in changes.items()]
        return seconds([PROGRAM, "run", str(file), "--summary", *options], TRIES)

    lap = pmsim.load(file, set={**settings, "usercmds.0.repeat": 1}).summary()["frames"]
    return float((LONG_RUN - lap) / (taken(LONG_RUN, lap) - taken(lap, lap)))


def batches() -> Rows:
    worlds: dict[str, tuple[str, dict[str, Any]]] = {
        "`air`": ("air", {}),
        "`ground`": ("ground", {}),
        "`bsp`": ("bsp", {"map": str(MAPS / "surf_egypt.bsp")}),
        "`air` in `css`": ("air", {"engine": "css", "player.feet": [0, 0, 0]}),
    }
    for title, (name, settings) in worlds.items():
        if "map" in settings and not Path(settings["map"]).exists():
            print("skipped bsp: the external data has no maps/surf_egypt.bsp", file=sys.stderr)
            continue
        file = HERE / f"{name}.json"
        alone = summary_rate(file, settings)
        ways = {"": (None, 1), ", position and velocity only": (MOTION, 1), ", two cores": (None, 2)}
        for remark, (columns, jobs) in ways.items() if title == "`air`" else list(ways.items())[:1]:
            frames = batch_rate(file, settings, columns, jobs)
            figures = (f"{round(figure, -5):,.0f}" for figure in (frames, alone))
            yield [f"a batch on {title}{remark}", *figures, f"{frames / alone:.2f}"]


if __name__ == "__main__":
    warnings.simplefilter("ignore", pmsim.ScenarioWarning)
    print(json.dumps([["driven by", "frames a second", "by `run --summary`", "ratio"], *one_player(), *batches()]))

"""However a player is driven, it gives the bits of a scenario with the same segments."""

import json
import random

import numpy as np
import pytest

import pmsim

pytestmark = pytest.mark.filterwarnings("ignore::pmsim.ScenarioWarning")

ENGINES = ["goldsrc", "goldsrc-25th", "cs16", "source", "css", "tf2", "hl2", "idtech4", "cryengine"]
COURSE = {
    "brushes": [
        {"name": "floor", "mins": [-4096, -4096, -16], "maxs": [4096, 4096, 0]},
        {"name": "step", "mins": [24, -40, 0], "maxs": [90, 40, 12]},
        {"name": "ramp", "mins": [-120, -120, 0], "maxs": [-24, 120, 150], "descends": "+x"},
        {"name": "wall", "mins": [-200, 60, 0], "maxs": [200, 80, 200]},
    ],
    "water": [{"mins": [-200, -200, 0], "maxs": [200, -50, 60]}],
    "player": {"feet": [0, 0, 0]},
    "frametime": 0.0137,
    "usercmds": [{"seconds": 0.05, "keys": ["forward"]}],
}
WORLDS = {engine: ({**COURSE, "engine": engine}, {}) for engine in ENGINES}
WORLDS["a lift"] = ("scenarios/maps/lift.json", {"usercmds": [{"seconds": 0.5, "keys": ["forward"]}]})
WORLDS["a door"] = ("scenarios/maps/door.json", {"stop": None, "usercmds": [{"seconds": 0.3, "keys": ["forward"]}]})
WORLDS["a Source map"] = ("scenarios/maps/gadgets.bsp", {"engine": "css", "usercmds": []})
OPTIONAL = ["contact_nx", "contact_ny", "contact_nz", "speed_lost", "surfing", "line"]


def plain_segment(dice, scenario):
    return {
        "frames": dice.choice([0, 1, 1, 2, 7, 30]),
        "forwardmove": dice.choice([0, 400, -400, dice.uniform(-400, 400)]),
        "sidemove": dice.choice([0, 400, -400, dice.uniform(-400, 400)]),
        "upmove": dice.choice([0, 0, 200]),
        "pitch": dice.uniform(-80, 80),
        "yaw_step": dice.uniform(-3, 3),
        "buttons": [button.name for button in pmsim.Button if button & scenario.buttons and dice.random() < 0.3],
    }


def any_segment(dice, scenario):
    has_pilot = scenario.engine not in ("idtech4", "cryengine")
    return dice.choice(
        [
            plain_segment(dice, scenario),
            {"seconds": dice.uniform(0, 0.3), "keys": dice.sample(["forward", "moveleft", "jump", "duck"], 2)},
            {"seconds": 0.5, "yaw": dice.uniform(0, 360), "keys": ["forward"], "until": "speed > 150 or land"},
            {"frames": 40, "keys": ["jump"], "until": f"count(land) > {dice.randrange(3)} or sum(speed_lost) > 900"},
            {"repeat": dice.randrange(1, 3), "usercmds": [{"keys": ["jump"]}, {"seconds": 0.04}]},
            {"boost": [dice.uniform(-200, 200), "-vy", "max(vz) / 2"]},
            {"seconds": 0.2, "strafe": {"dir": dice.choice(["left", "right"])}, "auto": ["jump"]} if has_pilot else {},
        ]
    )


def mask_of(names, flags):
    return sum(flags["breakage" if name == "break" else name] for name in names)


def bits_of(row, like):
    """A row of `step`, of a run or of arrays, in one form. Text does not keep the sign of a zero."""
    bits = {}
    for name, array in like.items():
        value = row[name]
        if isinstance(value, list):
            value = mask_of(value, pmsim.Button if name == "buttons" else pmsim.Event)
        bits[name] = value if array.dtype == object else (np.array(value, array.dtype) + 0).tobytes()
    return bits


class Reference:
    """What a scenario gives, by the definition of each call."""

    def __init__(self, world):
        self.source, self.settings = WORLDS[world]
        self.own = self.settings.get("usercmds", COURSE["usercmds"])
        self.scenario = pmsim.load(self.source, self.settings)
        self.columns = [*self.scenario.trace(), *OPTIONAL]
        self.like = self.scenario.trace(self.columns)

    def trace(self, segments):
        return pmsim.load(self.source, {**self.settings, "usercmds": self.own + segments}).trace(self.columns)

    def row_after(self, segments):
        trace = self.trace(segments)
        row = {name: array[-1] for name, array in trace.items()}
        if segments:
            row["events"] = np.bitwise_or.reduce(trace["events"][len(self.trace(segments[:-1])["frame"]):])
        return bits_of(row, self.like)


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("seed", range(2))
def test_step_and_a_run_through_saves_restores_resets_and_copies(world, seed, program, tmp_path):
    dice, reference = random.Random(seed), Reference(world)
    run = reference.scenario.start(reference.columns)
    played, saves, requests, rows, expected = [], {}, [], [run.row], [reference.row_after([])]
    for _ in range(60):
        name, chance = dice.choice("ab"), dice.random()
        if chance < 0.1:
            request, row, saves[name] = {"save": name}, run.save(name), played
        elif chance < 0.2 and name in saves:
            request, row, played = {"restore": name}, run.restore(name), saves[name]
        elif chance < 0.23:
            request, row, played = {"reset": True}, run.reset(), []
        else:
            request, original, run = any_segment(dice, reference.scenario), run, run.copy()
            original.step(frames=3, keys=["jump"])
            row, played = run.step(**request), [*played, request]
        requests.append(json.dumps(request) + "\n")
        rows.append(row)
        expected.append(reference.row_after(played))
    assert [bits_of(row, reference.like) for row in rows] == expected

    file = reference.source
    if isinstance(file, dict):
        (file := tmp_path / "course.json").write_text(json.dumps(reference.source))
    options = [f"--set={path}={json.dumps(value)}" for path, value in reference.settings.items()]
    answers = program("step", file, *options, "--columns", ",".join(reference.columns), input="".join(requests))
    assert [bits_of(json.loads(line), reference.like) for line in answers.splitlines()] == expected


@pytest.mark.parametrize("world", WORLDS)
def test_a_batch_with_any_jobs_through_resets_and_copies(world):
    dice, reference, size = random.Random(world), Reference(world), 70
    batches = [reference.scenario.batch(size, jobs, reference.columns) for jobs in (1, 2, 3)]
    played = [[] for _ in range(size)]
    for turn in range(25):
        if turn % 6 == 5:
            mask = np.array([dice.random() < 0.3 for _ in range(size)])
            results = [batch.reset(mask) for batch in batches]
            played = [[] if is_reset else segments for is_reset, segments in zip(mask, played)]
            batches[1] = batches[1].copy()
        else:
            segments = [plain_segment(dice, reference.scenario) for _ in range(size)]
            segments = [{**segment, "yaw": dice.uniform(0, 360)} if turn % 2 else segment for segment in segments]
            arrays = {key: [segment[key] for segment in segments] for key in segments[0]}
            arrays["buttons"] = [mask_of(names, pmsim.Button) for names in arrays["buttons"]]
            results = [batch.step(**arrays) for batch in batches]
            played = [[*before, segment] for before, segment in zip(played, segments)]
        for name, array in results[0].items():
            assert all(np.array_equal(array, other[name]) for other in results[1:]), name
        for player in dice.sample(range(size), 4):
            row = {name: array[player] for name, array in results[0].items()}
            assert bits_of(row, reference.like) == reference.row_after(played[player])


def test_every_engine_is_among_them(program):
    assert sorted(json.loads(program("schema"))["properties"]["engine"]["enum"]) == sorted(ENGINES)

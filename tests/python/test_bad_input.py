"""Bad input gives an error that names it, and leaves the state as it was."""

import copy
import re

import numpy as np
import pytest

import pmsim

LOOP = []
LOOP.append(LOOP)


def refused(words):
    return pytest.raises(pmsim.Error, match=re.escape(words))


@pytest.mark.parametrize(
    "segment, words",
    [
        ({"yaw": float("nan")}, "step: yaw: expected a finite number, found nan"),
        ({"boost": np.array([0, np.inf, 0], np.float32)}, "step: boost.1: expected a finite number, found inf"),
        ({"yaw": 1e30}, "step: yaw: expected a number from"),
        ({"yaw": 10**400}, "is not finite"),
        ({"yaw": object()}, "step: yaw: expected a number, a str"),
        ({"yaw": 1j}, "step: yaw: expected"),
        ({"yaw": np.zeros(3)}, "step: yaw: expected a number"),
        ({"keys": LOOP}, "past the limit of 64"),
        ({"keys": ["forwrd"]}, "did you mean 'forward'"),
        ({"keys": ["\ud800"]}, "step: "),
        ({"cvars": {(1, 2): 3}}, "step: expected a value that JSON can hold"),
        ({"self": 1}, "unknown key 'self'"),
        ({"save": "a"}, "unknown key 'save'"),
        ({"repeat": 1, "usercmds": [{"frames": 5}, {"boost": ["1 / upmove", 0, 0]}]}, "usercmds.1.boost.0"),
    ],
)
def test_a_run(floor, segment, words):
    run = floor.start()
    before = run.step(keys=["forward", "jump"], yaw=10)
    twin = copy.copy(run)
    with refused(words):
        run.step(**{"yaw_step": 5, **segment} if "repeat" not in segment else segment)
    assert run.row == before
    assert run.step(seconds=0.3) == twin.step(seconds=0.3)


@pytest.mark.parametrize(
    "arguments, words",
    [
        ({"yaw": [0, np.nan, 0]}, "yaw[1]: expected a number from -10000000 to 10000000, found nan"),
        ({"pitch": -np.inf}, "pitch: expected a number from -10000000 to 10000000, found -inf"),
        ({"sidemove": np.zeros(4)}, "sidemove: expected a scalar or the shape (3,), found the shape (4,)"),
        ({"sidemove": np.zeros(1)}, "found the shape (1,)"),
        ({"sidemove": np.zeros(0)}, "found the shape (0,)"),
        ({"upmove": np.zeros((3, 1))}, "upmove: expected a scalar or the shape (3,), found the shape (3, 1)"),
        ({"upmove": [[1], 2, 3]}, "upmove: expected"),
        ({"upmove": None}, "upmove: expected numbers, found None"),
        ({"yaw": ["1", "2", "3"]}, "yaw: expected numbers, found an array of <U1"),
        ({"yaw": np.zeros(3, complex)}, "complex128"),
        ({"buttons": np.zeros(3)}, "buttons: expected integers, found an array of float64"),
        ({"buttons": np.ones(3, bool)}, "buttons: expected integers, found an array of bool"),
        ({"buttons": [0, 0, -1]}, "buttons[2]: expected a whole number from 0 to 32767, found -1"),
        ({"frames": 10**10}, "frames: expected a whole number from 0 to 4000000000"),
        ({"frames": 10**30}, "frames: expected integers"),
    ],
)
@pytest.mark.filterwarnings("ignore:Creating an ndarray from ragged")
def test_a_batch(floor, arguments, words):
    batch = floor.batch(3, columns=["frame", "x", "yaw"])
    with refused(words):
        batch.step(forwardmove=400, yaw_step=1, **arguments)
    assert {name: array.tolist() for name, array in batch.step().items()} == {
        "frame": [1, 1, 1],
        "x": [0, 0, 0],
        "yaw": [0, 0, 0],
    }


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda floor: pmsim.load(7), "scenario: expected a path or a dict, found 7"),
        (lambda floor: pmsim.load("a\0b"), "scenario: expected a path"),
        (lambda floor: pmsim.load("\udcff.json"), "cannot read it"),
        (lambda floor: pmsim.load({"fps_max": np.nan}), "<dict>: fps_max: expected a finite number"),
        (lambda floor: pmsim.load({}, set=["fps_max=1"]), "set: expected a dict"),
        (lambda floor: pmsim.load({}, set={1: 2}), "a key of set: expected a str"),
        (lambda floor: floor.trace([]), "columns: expected at least one name"),
        (lambda floor: floor.trace(["x", 1]), "columns: expected a str, found 1"),
        (lambda floor: floor.start(["speeed"]), "did you mean 'speed'"),
        (lambda floor: floor.start().restore("a"), "expected a name that was saved, found 'a'"),
        (lambda floor: floor.sweep({"fps_max": 100}), "vary fps_max: expected a list of values"),
        (lambda floor: floor.sweep({"fps_max": []}), "vary fps_max: expected at least one value"),
        (lambda floor: floor.sweep({"fps_max": range(1, 10**12)}), "past the limit"),
        (lambda floor: floor.sweep({"fps_max": [1]}, jobs=0), "jobs: expected a whole number from 1 to 1024"),
        (lambda floor: floor.batch(0), "size: expected a whole number from 1 to 1048576, found 0"),
        (lambda floor: floor.batch(10**12), "size: expected"),
        (lambda floor: floor.batch(2, reward="ground"), "reward: expected an expression that gives a number"),
        (lambda floor: floor.batch(2, measure={"x": "y"}), "measure 'x': expected a name that no other column has"),
        (lambda floor: floor.batch(2).reset([0, 1]), "reset: expected booleans, found an array of int64"),
        (lambda floor: floor.batch(2).reset([True]), "reset: expected a scalar or the shape (2,)"),
    ],
)
def test_the_other_calls(floor, call, words):
    with refused(words):
        call(floor)


def test_any_layout_of_an_array_is_read_by_its_values(floor):
    yaws = np.arange(6)
    for given in (yaws[::-2], yaws.astype(">f4")[::-2], yaws.astype(np.float16)[::-2], [5, 3, 1]):
        assert floor.batch(3).step(yaw=given)["yaw"].tolist() == [5, 3, 1]


def test_a_run_takes_buttons_as_a_batch_gives_them(floor):
    mask = floor.batch(1).step(buttons=pmsim.Button.jump | pmsim.Button.duck)["buttons"][0]
    for given in (mask, pmsim.Button(int(mask)), [pmsim.Button.duck, pmsim.Button.jump]):
        assert floor.start().step(buttons=given)["buttons"] == ["jump", "duck"]
    with refused("step: keys: expected a mask of Button, found -1"):
        floor.start().step(keys=-1)

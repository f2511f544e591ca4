import copy
import csv
import io
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import pmsim


def assert_is_table(arrays, text):
    rows = list(csv.DictReader(io.StringIO(text)))
    assert list(arrays) == list(rows[0])
    for name, array in arrays.items():
        cells = [row[name] for row in rows]
        if name in ("buttons", "events"):
            flags = pmsim.Button if name == "buttons" else pmsim.Event
            assert array.tolist() == [sum(flags[word] for word in cell.split("|") if word) for cell in cells]
        elif array.dtype == object:
            assert array.tolist() == cells
        else:
            np.testing.assert_array_equal(array, np.array([cell or "nan" for cell in cells]).astype(array.dtype))


@pytest.mark.parametrize("file", ["bunnyhop.json", "key_run_and_jump.json", "cryengine_crawl.json", "maps/lift.json"])
def test_a_trace_and_a_summary_are_the_programs(file, program):
    scenario = pmsim.load(Path("scenarios", file))
    assert_is_table(scenario.trace(), program("run", f"scenarios/{file}"))
    printed = json.loads(program("run", f"scenarios/{file}", "--summary"))
    assert list(scenario.summary()) == list(printed)
    assert scenario.summary() == pytest.approx(printed, rel=1e-7)


def test_columns_have_the_traces_types(floor):
    trace = floor.trace(["frame", "time", "x", "yaw", "onground", "events", "ground", "speed_lost"])
    assert [array.dtype for array in trace.values()] == ["i8", "f8", "f4", "f4", "f4", "u4", object, "f4"]
    assert list(floor.trace("x")) == ["x"]


def test_a_sweep_is_the_programs(program):
    scenario = pmsim.load("scenarios/gap.json", set={"player.yaw": np.float32(0.5)})
    values = {"engine": ["goldsrc", "cs16"], "fps_max": np.array([60, 100]), "params.gap": range(1, 4)}
    table = scenario.sweep(values, jobs=2)
    vary = ["--vary=engine=goldsrc,cs16", "--vary=fps_max=60,100", "--vary=params.gap=1:3:1"]
    assert_is_table(table, program("sweep", "scenarios/gap.json", "--set=player.yaw=0.5", *vary))
    assert (table["x"].dtype, table["fps_max"].dtype) == (np.float32, np.int64)
    assert scenario.sweep({"fps_max": "20:40:10"}, columns=["fps_max"])["fps_max"].tolist() == [20, 30, 40]


def test_a_varied_value_may_hold_commas_and_colons(floor):
    table = floor.sweep({"description": ["a, b", "1:2", "null"], "usercmds": [[{"frames": 2, "yaw": 1}]]})
    assert (table["description"].tolist(), table["frames"].tolist()) == (["a, b", "1:2", "null"], [2, 2, 2])


def test_a_sweep_warns_of_bad_combinations(floor):
    with pytest.warns(pmsim.ScenarioWarning, match="at fps_max=-1|bad input in 1 of 2"):
        table = floor.sweep({"fps_max": [-1, 100]})
    assert np.isnan(table["x"][0]) and table["error"][0].startswith("fps_max: expected") and table["error"][1] == ""


@pytest.mark.parametrize("file, path, value", [("none.json", "fps_max", 1), ("scenarios/gap.json", "fps_mx", 1)])
def test_an_error_is_the_programs_line(file, path, value, program):
    with pytest.raises(pmsim.Error) as raised:
        pmsim.load(file, set={path: value})
    assert f"pmsim: {raised.value}\n" == program("run", file, f"--set={path}={value}", stream="stderr")


def test_a_warning_points_at_the_caller():
    with pytest.warns(pmsim.ScenarioWarning, match="fps_max has no effect in source") as caught:
        pmsim.load("scenarios/maps/stages.map", set={"engine": "source", "fps_max": 100})
    assert caught[0].filename == __file__


def test_paths_start_at_the_current_folder():
    by_dict = pmsim.load({"map": Path("scenarios/maps/stages.map")})
    by_setting = pmsim.load("scenarios/maps/course.map", set={"map": "scenarios/maps/stages.map"})
    assert by_dict.start().row == by_setting.start().row == pmsim.load("scenarios/maps/stages.map").start().row


def test_a_scenario_can_be_sent_to_another_process():
    scenario = pmsim.load("scenarios/bunnyhop.json", set={"fps_max": 250})
    assert pickle.loads(pickle.dumps(scenario)).summary() == copy.deepcopy(scenario).summary() == scenario.summary()


def test_the_flags_and_the_version_are_the_programs(program):
    source = Path("include/pmsim/core")
    for flags, header in ((pmsim.Button, "command.hpp"), (pmsim.Event, "events.hpp")):
        body = re.search(rf"enum class {flags.__name__} .*?\{{(.*?)\}}", (source / header).read_text(), re.DOTALL)[1]
        assert {name: 1 << bit for bit, name in enumerate(re.findall(r"\w+", body))} == dict(flags.__members__)
    assert program("--version").startswith(f"pmsim {pmsim.__version__} ")


def test_the_example_learns_to_strafe(apart):
    example = Path("examples/python/learn_to_strafe.py")
    assert len(example.read_text().splitlines()) < 80
    printed = apart(f"import runpy; runpy.run_path({str(example)!r}, run_name='__main__')")
    run_up, *_, learnt, perfect = (int(number) for number in re.findall(r"(?:reaches|ends at) (\d+)", printed))
    assert learnt - run_up > (perfect - run_up) / 2

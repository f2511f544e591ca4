"""Lifetimes, threads, signals, forks and exits. Nothing may crash or hang the interpreter."""

import gc
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import pmsim
from pmsim import _core

ENDLESS = "pmsim.load(FLOOR, set={'usercmds': [{'frames': 4e9}]})"
LONG_CALLS = [
    "endless.summary()",
    "endless.trace(['x'])",
    "endless.start()",
    "endless.batch(2)",
    "endless.sweep({'usercmds.0.frames': [1, 4e9]}, jobs=2)",
    "run.step(frames=4e9, keys=['forward'])",
    "batch.step(frames=4 * 10**9, forwardmove=400)",
]
SET_UP = f"""
import os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts with it ignored.
endless, run, batch = {ENDLESS}, floor.start(), floor.batch(70, jobs=2)
"""


def test_an_object_keeps_alive_what_it_needs(tmp_path):
    shutil.copytree("scenarios/maps", tmp_path / "maps")
    scenario = pmsim.load(tmp_path / "maps/lift.json")
    run, batch, trace = scenario.start().copy(), scenario.batch(2).copy(), scenario.trace()
    del scenario
    shutil.rmtree(tmp_path / "maps")
    gc.collect()
    rows = batch.step(frames=5)
    del batch
    gc.collect()
    row = run.step(frames=5)
    assert (row["z"], row["ground"], row["frame"]) == (rows["z"][1], rows["ground"][1], trace["frame"][-1] + 5)


def test_what_a_call_returns_is_the_callers(floor):
    batch = floor.batch(2)
    first = batch.step()
    first["x"][:] = 7
    second = batch.step()
    batch.reset()
    assert (first["frame"].tolist(), second["frame"].tolist(), second["x"].tolist()) == ([1, 1], [2, 2], [0, 0])


def test_threads_take_turns_with_one_object(floor):
    run, batch = floor.start(), floor.batch(70, jobs=2)

    def work(_):
        for _ in range(50):
            run.step(frames=3)
            batch.copy().reset()
            batch.step(frames=3)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert run.row["frame"] == 600 and (batch.rows["frame"] == 600).all()


@pytest.mark.parametrize("call", LONG_CALLS)
def test_another_thread_runs_meanwhile_and_ctrl_c_ends_the_call(call, apart):
    script = f"""
threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    print(run.step()["frame"], batch.step()["frame"].max(), batch.rows["x"].max())
"""
    assert apart(SET_UP + script) == "1 1 0.0\n"


def test_a_signals_handler_cannot_enter_the_object_that_it_interrupted(apart):
    script = """
signal.signal(signal.SIGALRM, lambda *_: run.reset())
signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
try:
    run.step(frames=4e9)
except pmsim.Error as error:
    signal.setitimer(signal.ITIMER_REAL, 0)
    print("handler" in str(error), run.step()["frame"])
"""
    assert apart(SET_UP + script) == "True 1\n"


def test_the_interpreter_may_end_while_daemon_threads_work(apart):
    calls = [*LONG_CALLS, "any(floor.summary() is None for _ in iter(int, 1))"]
    starts = "".join(f"threading.Thread(target=lambda: {call}, daemon=True).start()\n" for call in calls)
    assert apart(SET_UP + starts + "time.sleep(0.2)\nprint('done')") == "done\n"


def test_a_batch_goes_on_in_a_forked_child(apart):
    script = """
batch.step()
time.sleep(0.1)  # Its threads fall asleep.
if os.fork() == 0:
    print(batch.step()["frame"].min(), floor.sweep({"fps_max": [10, 20]}, jobs=2)["fps_max"], flush=True)
    del batch
else:
    print(os.wait()[1], batch.step()["frame"].max())
"""
    assert apart(SET_UP + script) == "2 [10 20]\n0 2\n"


def test_another_modules_rounding_changes_no_bit(apart):
    script = """
        import ctypes, ctypes.util, platform
        hops = pmsim.load("scenarios/bunnyhop.json")
        before = hops.summary()["hash"]
        toward_zero = 0xC00 if platform.machine() == "x86_64" else 0xC00000
        assert ctypes.CDLL(ctypes.util.find_library("m")).fesetround(toward_zero) == 0
        print(before == hops.summary()["hash"] == hops.sweep({"player.health": [100]})["hash"][0])
    """
    assert apart(script) == "True\n"


def test_objects_that_were_not_made_properly_only_raise(floor):
    with pytest.raises(AttributeError):
        pmsim.Run.__new__(pmsim.Run).step()
    for handle in (None, floor._handle, floor.batch(1)._handle):
        with pytest.raises(ValueError):
            pmsim.Run(handle).step()
    oversized = pmsim.Batch(floor.batch(2)._handle, 3)
    for call in (lambda: oversized.step(yaw=np.zeros(3)), oversized.reset):
        with pytest.raises(pmsim.Error):
            call()
    with pytest.raises(pmsim.Error):
        _core.start_batch(floor._handle, 0, 0, b"", [], None, None)

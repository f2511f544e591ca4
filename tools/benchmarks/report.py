"""report.py PROGRAM RELEASE_1_PROGRAM LOAD_BENCHMARK [TABLE...] prints the benchmarks' results as Markdown."""

import json
import os
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import Command, instructions, peak_megabytes, seconds
from versus import ratios

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
EXTERNAL = Path(os.environ.get("PMSIM_EXTERNAL_DATA", ROOT.parent / "shared"))
MAPS = EXTERNAL / "maps"
PROGRAM, RELEASE_1_PROGRAM, LOAD_BENCHMARK = sys.argv[1:4]

FRAMES_IN_A_LAP = {"bsp": 10_000, "air": 200, "ground": 4_000, "water": 4_000, "dense": 4_000, "autostrafe": 2_500}
# Instructions a frame, counted on the same scenarios. docs/performance.md says whose they are.
PEERS = {"bsp": 7_705, "air": 5_836, "ground": 24_987, "water": 13_743, "dense": 49_591, "autostrafe": 5_230}
SHORT, LONG, TIMED = 20_000, 60_000, 1_000_000

Rows = Iterator[list[str]]


def run(name: str, frames: int, *options: str) -> Command:
    """The command that plays the first `frames` of a benchmark."""
    laps = frames // FRAMES_IN_A_LAP[name]
    change = [f"usercmds.0.repeat={laps}"]
    if name == "bsp":
        change.append(f"map={MAPS / 'surf_egypt.bsp'}")
    if name == "autostrafe":
        lines = (HERE / "autostrafe.hltas").read_text().splitlines(keepends=True)
        Path(f"{laps}.hltas").write_text("".join(lines[: 4 + laps]))
        change = [f"hltas={laps}.hltas"]
    return [PROGRAM, "run", str(HERE / f"{name}.json"), *(f"--set={text}" for text in change), *options]


def count_a_frame(command_for: Callable[[int], Command]) -> int:
    """The difference between two lengths leaves out starting and loading."""
    return round((instructions(command_for(LONG)) - instructions(command_for(SHORT))) / (LONG - SHORT))


def cost_a_frame(command_for: Callable[[int], Command]) -> list[str]:
    elapsed = seconds(command_for(TIMED)) - seconds(command_for(SHORT))
    return [f"{count_a_frame(command_for):,}", f"{elapsed / (TIMED - SHORT) * 1e9:,.0f}"]


def versus() -> Rows:
    return ratios(RELEASE_1_PROGRAM, PROGRAM, EXTERNAL)


def frames() -> Rows:
    yield ["benchmark", "instructions", "ns", "the peer's instructions"]
    for name, peer in PEERS.items():
        if name == "bsp" and not (MAPS / "surf_egypt.bsp").exists():
            print("skipped bsp: the external data has no maps/surf_egypt.bsp", file=sys.stderr)
            continue
        yield [f"`{name}`", *cost_a_frame(lambda n: run(name, n, "--summary")), f"{peer:,}"]
    for engine in ("cs16", "source", "css", "tf2", "hl2", "idtech4", "cryengine"):
        for name in ("air", "ground"):
            options = ("--summary", f"--set=engine={engine}", "--set=player.feet=[0,0,0]")
            yield [f"`{name}` in `{engine}`", *cost_a_frame(lambda n: run(name, n, *options)), ""]


def arithmetic() -> Rows:
    yield ["instructions a frame", "`sse`", "`windows`", "`linux`"]
    for name in PEERS:
        if name != "bsp" or (MAPS / "surf_egypt.bsp").exists():
            options = (f"--set=arithmetic={build}" for build in ("sse", "windows", "linux"))
            yield [f"`{name}`", *(f"{count_a_frame(lambda n: run(name, n, '--summary', o)):,}" for o in options)]


def diff_of(length: int, extension: str) -> Command:
    trace = f"{length}.{extension}"
    if not Path(trace).exists():
        subprocess.run(run("ground", length, "-o", trace), check=True)
    return [PROGRAM, "diff", trace, trace]


def output() -> Rows:
    yield ["`ground`, a frame", "instructions", "ns"]
    yield ["`--summary`", *cost_a_frame(lambda n: run("ground", n, "--summary"))]
    for extension in ("csv", "jsonl", "json"):
        yield [f"`--format {extension}`", *cost_a_frame(lambda n: run("ground", n, "--format", extension))]
    for extension in ("csv", "jsonl"):
        yield [f"`diff` of two `.{extension}` files", *cost_a_frame(lambda n: diff_of(n, extension))]


def loading() -> Rows:
    yield ["what", "ms"]
    short = [PROGRAM, "run", str(ROOT / "scenarios/jump.json")]
    yield ["`pmsim run scenarios/jump.json`, from start to exit", f"{seconds(short, 100) * 1000:.1f}"]
    files = [HERE / "dense.json"]
    for pattern in ("*.bsp", "*.map"):
        files += sorted(MAPS.glob(pattern), key=lambda file: file.stat().st_size)[-2:]
    files += sorted((EXTERNAL / "source-maps").glob("*.bsp"), key=lambda file: file.stat().st_size)[-2:]
    files += (EXTERNAL / "source-maps").glob("inv_stadium*.bsp")
    results = json.loads(subprocess.check_output([LOAD_BENCHMARK, "--benchmark_format=json", *files]))["benchmarks"]
    for file, result in zip(files, results):
        kind = "Source's " if file.parent.name == "source-maps" else ""
        yield [f"loading {kind}`{file.name}`, {file.stat().st_size / 1000:,.0f} kB", f"{result['real_time']:.1f}"]


def threads() -> Rows:
    counts = range(1, (os.cpu_count() or 1) + 1)
    yield ["work", "seconds on 1 thread", *(f"speed on {count}" for count in counts[1:])]
    scenarios = ROOT / "scenarios"
    works: dict[str, list[str | Path]] = {
        "`sweep`, 100,000 runs of 67 frames": ["sweep", scenarios / "jump.json", "--vary=player.yaw=1:100000:1"],
        "`sweep`, 2,000 runs of 4,000 frames": [
            "sweep", HERE / "air.json", "--set=usercmds.0.repeat=20", "--vary=cvars.sv_gravity=700.1:900:0.1"
        ],
        "`solve`, 30,000 samples": [
            "solve", scenarios / "gap.json", "--vary=params.gap=100:400", "--where=ground == 'far'", "--samples=30000"
        ],
    }
    for title, arguments in works.items():
        times = [seconds([PROGRAM, *map(str, arguments), f"--jobs={count}"]) for count in counts]
        yield [title, f"{times[0]:.2f}", *(f"{times[0] / time:.2f} ×" for time in times[1:])]


def searches() -> Rows:
    yield ["20,000,000 frames of", "seconds on 1 thread", "speed on 2", "MB"]
    courses = ROOT / "scenarios/courses"
    works: dict[str, list[str | Path]] = {
        "`route` on `corners.json`": ["route", courses / "corners.json", "--set=usercmds=null", "--to=y > 1400"],
        "`route` on `lift.map`": ["route", courses / "lift.map", "--to=inside('finish')"],
        "`reach` on `lift.map`": ["reach", courses / "lift.map"],
    }
    if (egypt := MAPS / "surf_egypt.bsp").exists():
        works["`route` on `surf_egypt.bsp`"] = ["route", egypt, "--set=engine=cs16", "--to=y > 1289 and z > 420"]
        works["`reach` on `surf_egypt.bsp`"] = ["reach", egypt, "--set=engine=cs16"]
    for title, arguments in works.items():
        command = [PROGRAM, *map(str, arguments), "--budget=20000000"]
        alone, paired = (seconds([*command, f"--jobs={count}"], tries=2) for count in (1, 2))
        yield [title, f"{alone:.1f}", f"{alone / paired:.2f} ×", f"{peak_megabytes(command):.0f}"]


def among_far_brushes(count: int) -> Callable[[int], Command]:
    scenario = json.loads((HERE / "ground.json").read_text())
    corners = ([4096 + 64 * (i % 300), 64 * (i // 300), 0] for i in range(count))
    scenario["brushes"] += [{"mins": corner, "maxs": [part + 32 for part in corner]} for corner in corners]
    Path("far.json").write_text(json.dumps(scenario))
    lap = FRAMES_IN_A_LAP["ground"]
    return lambda length: [PROGRAM, "run", "far.json", f"--set=usercmds.0.repeat={length // lap}", "--summary"]


def growth() -> Rows:
    yield ["`ground`", "at that size", "at ten times it"]
    memory = (f"{peak_megabytes(run('ground', length)):.1f} MB" for length in (100_000, 1_000_000))
    yield ["memory while writing 100,000 frames", *memory]
    counts = (f"{count_a_frame(among_far_brushes(count)):,}" for count in (1_000, 10_000))
    yield ["instructions a frame beside 1,000 far-away brushes", *counts]


def hopping(file: Path, entities: str) -> Callable[[int], Command]:
    hop = [{"keys": ["jump"]}, {"frames": 79}]
    scenario = {"map": str(file), "player": {"origin": [164, 29.5, 630]}, "usercmds": [{"repeat": 1, "usercmds": hop}]}
    Path("hop.json").write_text(json.dumps({**scenario, "entities": entities}))
    return lambda length: [PROGRAM, "run", "hop.json", f"--set=usercmds.0.repeat={length // 80}", "--summary"]


def with_ten_times_the_doors(file: Path) -> Path:
    """Each door gets nine twins in its own place."""
    data = file.read_bytes()
    start, length = struct.unpack_from("<2i", data, 4)
    text = data[start: start + length].rstrip(b"\0")
    text += b"".join(re.findall(rb'\{[^{}]*"classname" "func_door[^{}]*\}\n', text)) * 9 + b"\0"
    Path("doors.bsp").write_bytes(data[:4] + struct.pack("<2i", len(data), len(text)) + data[12:] + text)
    return Path("doors.bsp")


def ride(name: str) -> Callable[[int], Command]:
    scenario = ROOT / "tests/conformance/entities" / name
    return lambda length: [PROGRAM, "run", str(scenario), f'--set=usercmds=[{{"frames": {length}}}]', "--summary"]


def live() -> Rows:
    yield ["a frame", "instructions"]
    deathrun = MAPS / "deathrun_waterlevel_final.bsp"
    if deathrun.exists():
        yield [f"hopping on the spot in `{deathrun.name}`, frozen", f"{count_a_frame(hopping(deathrun, 'frozen')):,}"]
        yield ["the same, live", f"{count_a_frame(hopping(deathrun, 'live')):,}"]
        crowded = hopping(with_ten_times_the_doors(deathrun), "live")
        yield ["the same, with ten times the doors", f"{count_a_frame(crowded):,}"]
    else:
        print(f"skipped hopping: the external data has no maps/{deathrun.name}", file=sys.stderr)
    yield ["riding a train", f"{count_a_frame(ride('train_loop.json')):,}"]
    yield ["riding a fan, among other fans and pendulums", f"{count_a_frame(ride('fan_long_ride.json')):,}"]
    yield ["standing among crates, one of which floats", f"{count_a_frame(ride('crate_push.json')):,}"]


def looped(case: Path, is_flat: bool) -> Callable[[int], Command]:
    """A recorded case, played over and over from its start, on its map or on a flat floor."""
    scenario = json.loads(case.read_text())
    start = {"origin": scenario["player"]["origin"], "velocity": scenario["player"].get("velocity", [0, 0, 0])}
    scenario["map"] = str(case.parent / scenario["map"])
    if is_flat:
        del scenario["map"]
        scenario["brushes"] = [{"mins": [-99999, -99999, -64], "maxs": [99999, 99999, 0]}]
        start["origin"] = [0, 0, 0.03125]
    scenario["usercmds"] = [{"repeat": 100_000, "usercmds": [start, *scenario["usercmds"]]}]
    Path("looped.json").write_text(json.dumps(scenario))
    return lambda length: [PROGRAM, "run", "looped.json", f"--set=stop=frame >= {length}", "--summary"]


def source_maps() -> Rows:
    yield ["a frame in `source`", "instructions", "ns", "on a flat floor: instructions", "ns", "times the instructions"]
    ours, theirs = ROOT / "tests/conformance/source-maps", EXTERNAL / "conformance/source-maps"
    for title, case in {
        "surfing on `surf_10x_final.bsp`": theirs / "tenx_surf.json",
        "wedged between its ramps": theirs / "tenx_bevels.json",
        "running over the hills of `gadgets.bsp`": ours / "gadget_hills.json",
        "running over the terrain of `test2.bsp`": theirs / "test2_terrain.json",
        "running along walls on the terrain of `triggertests.bsp`": theirs / "tests_terrain.json",
    }.items():
        if not case.exists():
            print(f"skipped {title}: the external data has no conformance/source-maps/{case.name}", file=sys.stderr)
            continue
        on_map, on_floor = cost_a_frame(looped(case, False)), cost_a_frame(looped(case, True))
        ratio = int(on_map[0].replace(",", "")) / int(on_floor[0].replace(",", ""))
        yield [title, *on_map, *on_floor, f"{ratio:.1f}"]


def stepping() -> Rows:
    command = [str(ROOT / "tools/python"), "-B", str(HERE / "stepping.py"), PROGRAM, str(MAPS)]
    yield from json.loads(subprocess.check_output(command))


def main() -> None:
    every_table = (versus, frames, arithmetic, live, source_maps, output, loading, threads, searches, growth, stepping)
    tables = {table.__name__: table for table in every_table}
    if unknown := set(sys.argv[4:]) - set(tables):
        sys.exit(f"no table named {min(unknown)}; expected one of: {', '.join(tables)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[4:] or tables:
            for index, row in enumerate(tables[name]()):
                print(f"| {' | '.join(row)} |" + ("\n" + "|---" * len(row) + "|" if index == 0 else ""), flush=True)
            print()


if __name__ == "__main__":
    main()

"""Times this build beside release 1.0.0."""

import json
import resource
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import Command, messages_of

HERE = Path(__file__).resolve().parent
PAIRS = 11


def processor_seconds(command: Command) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    messages_of(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def on_map(scenario: Path, map_file: Path) -> str:
    """Release 1.0.0 has no key `entities`, since all its maps are frozen."""
    keys = json.loads(scenario.read_text())
    keys.pop("entities", None)
    Path(scenario.name).write_text(json.dumps({**keys, "map": str(map_file)}))
    return scenario.name


def swept(scenario: str | Path, speeds: str, *more: str) -> list[str]:
    return ["sweep", str(scenario), f"--vary=player.velocity.0={speeds}", "--jobs=1", *more]


def workloads(external: Path) -> Iterator[tuple[str, list[str]]]:
    egypt = external / "maps/surf_egypt.bsp"
    surf = external / "conformance/maps/ski_surf.json"
    has_maps = egypt.exists() and surf.exists()
    if has_maps:
        yield "`bsp`", ["run", on_map(HERE / "bsp.json", egypt), "--summary"]
    else:
        print("skipped the real maps: the external data has no maps/surf_egypt.bsp", file=sys.stderr)
    for name in ("air", "ground", "water", "dense", "autostrafe"):
        yield f"`{name}`", ["run", str(HERE / f"{name}.json"), "--summary"]
    yield "`vectorial`, 2,000 frames", ["run", str(HERE / "vectorial.hltas"), "--summary"]
    for engine in ("source", "idtech4", "cryengine"):
        options = [f"--set=engine={engine}", "--set=player.feet=[0,0,0]", "--summary"]
        yield f"`ground` in `{engine}`", ["run", str(HERE / "ground.json"), *options]
    hopping = swept(HERE / "air.json", "1:128:1", "--set=usercmds.0.repeat=50")
    yield "a sweep of `air`: 128 runs of 10,000 frames", hopping
    if has_maps:
        yield "a sweep of `bsp`: the same", swept("bsp.json", "1:128:1", "--set=usercmds.0.repeat=1")
        yield "a sweep of surfing: 1,001 runs of 600 frames", swept(surf, "100:300:0.2")
    yield "a sweep of `gap.json`: 4,001 short runs", swept(HERE.parents[1] / "scenarios/gap.json", "0:400:0.1")
    question = ["--vary=player.velocity.0=1:128", "--where=x > 0", "--samples=2000", "--jobs=1"]
    yield "`solve` on `air`: 2,000 samples of 1,000 frames", [
        "solve", str(HERE / "air.json"), "--set=usercmds.0.repeat=5", *question
    ]


def ratios(old: str, new: str, external: Path) -> Iterator[list[str]]:
    yield ["work", "ms in 1.0.0", "ms now", "times as fast"]
    for title, words in workloads(external):
        commands = ([old, *words], [new, *words, "--set=entities=frozen"])
        pairs = [[processor_seconds(command) for command in commands] for _ in range(PAIRS)]
        then, now = (min(times) for times in zip(*pairs))
        yield [title, f"{1000 * then:,.0f}", f"{1000 * now:,.0f}", f"{then / now:.1f}"]

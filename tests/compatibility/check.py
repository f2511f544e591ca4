#!/usr/bin/env python3
"""Hold the program to what its releases promised: the lines of commands.txt and their stored results.

usage: check.py PROGRAM [--record]

A later release may add fields, events and columns (a trace's only at the end), and may change nothing else. --record
stores the results that are missing; it never replaces one.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
RESULTS = HERE / "results"


def parsed(text, suffix):
    """Numbers stay text, since their spelling is part of the format."""
    if suffix == ".csv":
        rows = csv.DictReader(text.splitlines())
        return [{name: cell.split("|") if name == "events" else cell for name, cell in row.items()} for row in rows]
    documents = text.splitlines() if suffix == ".jsonl" else [text]
    return [json.loads(each, parse_int=str.encode, parse_float=str.encode) for each in documents]


def is_old_event(name):
    return name and f'"{name}_count"' in (RESULTS / "summary.json").read_text()


def differences(old, new, place):
    if place.endswith(".events") and isinstance(new, list):
        old, new = (list(filter(is_old_event, events)) for events in (old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        if list(old)[:2] == ["frame", "time"] and list(new)[: len(old)] != list(old):
            yield f"{place}: a trace's columns have moved"
        for name, value in old.items():
            yield from differences(value, new.get(name, "missing"), f"{place}.{name}")
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{place}: had {len(old)} items, has {len(new)}"
        for index, pair in enumerate(zip(old, new)):
            yield from differences(*pair, f"{place}[{index}]")
    elif old != new:
        yield f"{place}: was {old!r}, is {new!r}"


def fault_of(line, folder, record):
    run = subprocess.run(["bash", "-o", "pipefail", "-c", line], cwd=folder, capture_output=True, encoding="utf-8")
    status = re.search(r"# exit status (\d+)$", line)
    if run.returncode != (int(status[1]) if status else 0):
        return f"exit status {run.returncode}: {run.stderr}"
    name = re.search(r"# gives (\S+)$", line)
    if not name:
        return None
    result = RESULTS / name[1]
    if record and not result.exists():
        result.write_text(run.stdout, encoding="utf-8")
        shutil.copy(result, folder / "results")
    old, new = (parsed(text, result.suffix) for text in (result.read_text(encoding="utf-8"), run.stdout))
    return next(differences(old, new, result.name), None)


def main(program, *options):
    os.environ["PATH"] = f"{Path(program).resolve().parent}:{os.environ['PATH']}"
    lines = re.findall(r"^[^#\n].*", (HERE / "commands.txt").read_text(encoding="utf-8"), re.MULTILINE)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(HERE / "inputs", Path(scratch, "work")))
        shutil.copytree(RESULTS, folder / "results")
        faults = [f"{line}\n  {fault}" for line in lines if (fault := fault_of(line, folder, "--record" in options))]
    print("\n".join(faults) or f"all {len(lines)} command lines still hold")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

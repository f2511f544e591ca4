"""Ways to measure one command."""

import re
import subprocess
import time
from collections.abc import Sequence

Command = Sequence[str]


def messages_of(command: Command) -> str:
    run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if run.returncode != 0:
        raise SystemExit(f"{' '.join(command)}: exit status {run.returncode}\n{run.stderr}")
    return run.stderr


def instructions(command: Command) -> int:
    report = messages_of(["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts", *command])
    return int(re.findall(r"I\s+refs:\s+([\d,]+)", report)[-1].replace(",", ""))


def seconds(command: Command, tries: int = 3) -> float:
    """The least of several tries, as noise only ever adds."""
    times = []
    for _ in range(tries):
        start = time.perf_counter()
        messages_of(command)
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(command: Command) -> float:
    return int(messages_of(["/usr/bin/time", "--format=%M", *command]).split()[-1]) / 1024

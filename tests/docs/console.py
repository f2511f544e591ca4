"""Run a console block's commands, and compare their output with what it shows."""

import os
import re
import shlex
import subprocess
import tempfile

COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
# The trap also sees a failure inside $(...) or <(...), whose status the shell drops.
STRICT = "set -Eeo pipefail; trap 'echo $? >>\"$FAILURES\"' ERR\n"


def shows(shown, output):
    pattern = ""
    for line in shown.splitlines():
        parts = map(re.escape, line.rstrip().split("..."))
        pattern += r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(parts) + r"\n"
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in output.splitlines())) is not None


def objection_to(command):
    try:
        words = list(shlex.shlex(command.replace("\\\n", " "), punctuation_chars=True))
    except ValueError:
        return "leaves a quote open"
    if not words:
        return "is no command"
    if "||" in words or "&" in words or ("&&" in words and ";" in words[words.index("&&"):]):
        return "could hide a failure behind ||, & or &&"
    return None


def command_fault(command, shown, folder, program):
    with tempfile.NamedTemporaryFile() as failures:
        path = f"{program.parent}:{os.environ['PATH']}"
        run = subprocess.run(
            ["bash", "-c", STRICT + command],
            cwd=folder,
            env={**os.environ, "PATH": path, "PMSIM": str(program), "FAILURES": failures.name},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        status = run.returncode or int(failures.readline() or 0)
    expected = re.search(r"# exit status (\d+)$", command)
    if status != (int(expected[1]) if expected else 0) or not shows(shown.rstrip("\n"), run.stdout):
        return f"exit status {status}, and this output:\n{run.stdout[:3000]}"
    if run.stdout.count("warning: ") > shown.count("warning: "):
        return f"draws a warning that the page does not show:\n{run.stdout[:3000]}"
    return None


def console_faults(body, folder, program):
    before, *pieces = COMMAND.split(body)
    if before or not pieces:
        yield "a console block must begin with a `$ command` line"
    for command, shown in zip(pieces[::2], pieces[1::2]):
        if fault := objection_to(command) or command_fault(command, shown, folder, program):
            yield f"$ {command}\n{fault}"

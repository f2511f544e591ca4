#!/usr/bin/env python3
"""Run the commands that a page of the docs shows, and compare their output with what it shows.

A ```console block holds `$ command` lines, each followed by its output. There a line `...` stands for any lines, and
`...` within a line for any text. A command must exit with 0 unless it ends with `# exit status N`. No `...` may hide a
warning. A block opened with title="NAME" is written to that file. A ```sh block is for commands that cannot run here,
and each of its lines must be run by a script of the project's instead.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def shows(shown, output):
    pattern = ""
    for line in shown.splitlines():
        parts = map(re.escape, line.rstrip().split("..."))
        pattern += r"(?:.*\n)*?" if line.strip() == "..." else ".*".join(parts) + r"\n"
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in output.splitlines())) is not None


def console_faults(text, folder, program):
    environment = {**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}", "PMSIM": str(program)}
    pieces = COMMAND.split(text)[1:]
    for command, shown in zip(pieces[::2], pieces[1::2]):
        run = subprocess.run(
            ["bash", "-c", command],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        status = re.search(r"# exit status (\d+)$", command)
        if run.returncode != (int(status[1]) if status else 0) or not shows(shown.rstrip("\n"), run.stdout):
            yield f"$ {command}\nexit status {run.returncode}, and this output:\n{run.stdout[:3000]}"
        elif run.stdout.count("warning: ") > shown.count("warning: "):
            yield f"$ {command}\ndraws a warning that the page does not show:\n{run.stdout[:3000]}"


def script_faults(text):
    scripts = [path for folder in ("tools", ".ci") for path in (ROOT / folder).rglob("*") if path.is_file()]
    scripted = " ".join(" ".join(path.read_text(errors="replace").replace("\\\n", " ").split()) for path in scripts)
    for line in text.replace("\\\n", " ").splitlines():
        command = " ".join(re.sub(r"(^|\s)#.*", "", line).split())
        if command and command not in scripted:
            yield f"no script in tools/ or .ci/ runs: {command}"


def link_faults(page, text):
    for target in re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", BLOCK.sub("", text)):
        if not (page.parent / target).exists():
            yield f"broken link: {target}"


def page_faults(program, page):
    text = page.read_text(encoding="utf-8")
    yield from link_faults(page, text)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("scenarios", "tools"):
            Path(folder, name).symlink_to(ROOT / name)
        for language, title, body in BLOCK.findall(text):
            if title:
                Path(folder, title).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, title).write_text(body, encoding="utf-8")
            elif language == "console":
                yield from console_faults(body, folder, program)
            elif language in ("sh", "bash"):
                yield from script_faults(body)


if __name__ == "__main__":
    program, *pages = map(Path, sys.argv[1:])
    faults = [f"{page}: {fault}" for page in pages for fault in page_faults(program.resolve(), page)]
    print("\n".join(faults) or "every command gave what the page shows")
    sys.exit(1 if faults else 0)

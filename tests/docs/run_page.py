#!/usr/bin/env python3
"""Run the commands that pages of the docs show, and compare their output with what they show.

usage: run_page.py PROGRAM PAGE...
       run_page.py --not-run PAGE...   names the commands that cannot run here, and exits with 77 for CTest's "skipped"

A ```console block holds `$ command` lines, each followed by its output. There a line `...` stands for any lines, and
`...` within a line for any text. Every part of a command must exit with 0, unless it ends with `# exit status N`. No
`...` may hide a warning. A block opened with title="NAME" is written to that file.

A ```sh check="SCRIPT" block is for commands that cannot run here, such as those that install or build. It never
passes: it is skipped if that slow check runs each of its lines, and fails if not. Any other block is a listing, which
must name its language and may hold no command.
"""

import re
import sys
import tempfile
from pathlib import Path

from blocks import PageError, divide
from console import COMMAND, console_faults
from slow_checks import check_faults

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77


def link_faults(page, prose):
    for target in re.findall(r"\]\((?!\w+:)([^)#]+)[^)]*\)", prose):
        if not (page.parent / target).exists():
            yield f"broken link: {target}"


def block_faults(blocks, program):
    with tempfile.TemporaryDirectory() as folder:
        for name in ("examples", "scenarios", "tools"):
            Path(folder, name).symlink_to(ROOT / name)
        for block in blocks:
            faults = []
            if block.title:
                Path(folder, block.title).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, block.title).write_text(block.body, encoding="utf-8")
            elif block.check:
                faults = check_faults(block.body, block.check, ROOT)
            elif block.language == "console":
                faults = console_faults(block.body, folder, program)
            yield from (f"line {block.line}: {fault}" for fault in faults)


def report(page, program):
    """Prints what became of the page, and says whether it holds. With no program, it takes only the sh blocks."""
    try:
        blocks, prose = divide(page.read_text(encoding="utf-8"))
    except PageError as error:
        print(f"{page}: {error}")
        return False
    not_run = [block for block in blocks if block.check]
    faults = [*link_faults(page, prose), *block_faults(blocks if program else not_run, program)]
    for fault in faults:
        print(f"{page}: {fault}")
    if faults:
        return False
    if program:
        count = sum(len(COMMAND.findall(block.body)) for block in blocks if block.language == "console")
        print(f"{page}: commands that ran and gave what the page shows: {count}")
    for block in not_run:
        print(f"{page}:{block.line}: Skipped\nthe commands cannot run here; {block.check} runs them")
    return True


def main(first, *pages):
    program = None if first == "--not-run" else Path(first).resolve()
    if not all([report(Path(page), program) for page in pages]):
        return 1
    return 0 if program else SKIPPED


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)

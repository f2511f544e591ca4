#!/usr/bin/env python3
"""List the tests that CTest skipped, by reason. usage: skipped.py REPORT   (written by ctest --output-junit)"""

import re
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

# GoogleTest's way to give a reason, which tests/docs/run_page.py follows.
REASON = re.compile(r": Skipped\n(?!\[ +SKIPPED)(.+)")
WANTS_FILES = "the external data has no "
HOW_TO_SUPPLY = """\
The external data is other people's files, which are not ours to ship. Set PMSIM_EXTERNAL_DATA to the full path of a
folder that holds them: see docs/contributing.md, "Other people's files"."""


def reasons_of(test: ElementTree.Element) -> set[str]:
    if test.get("status") == "disabled":
        return {"it is disabled"}
    skip = test.find("skipped")
    if skip is None:
        return set()
    return set(REASON.findall(test.findtext("system-out", ""))) or {f"no reason given ({skip.get('message')})"}


def summary(report: Path) -> str:
    tests = list(ElementTree.parse(report).iter("testcase"))
    names_by_reason = defaultdict(list)
    for test in tests:
        for reason in reasons_of(test):
            names_by_reason[reason].append(test.attrib["name"])
    if not names_by_reason:
        return "No test was skipped."
    lines = [f"Skipped {sum(bool(reasons_of(test)) for test in tests)} of {len(tests)} tests, because:"]
    for reason, names in sorted(names_by_reason.items()):
        lines += [f"  {reason}", *(f"      {name}" for name in sorted(names))]
    if any(reason.startswith(WANTS_FILES) for reason in names_by_reason):
        lines.append(HOW_TO_SUPPLY)
    return "\n".join(lines)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    # CTest writes none when it only lists the tests, or is interrupted.
    if Path(sys.argv[1]).exists():
        print("\n" + summary(Path(sys.argv[1])))

#!/usr/bin/env python3
"""List the tests that CTest skipped, by reason. usage: skipped.py REPORT   (written by ctest --output-junit)"""

import re
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

# GoogleTest's way to give a reason, which tests/docs/run_page.py follows.
REASON = re.compile(r": Skipped\n(?!\[ +SKIPPED)(.+)")
REASON_AND_NAME = re.compile(REASON.pattern + r"\n+\[ +SKIPPED \] (\S+)")
WANTS_FILES = "the external data has no "
HOW_TO_SUPPLY = """\
The external data is other people's files, which are not ours to ship. Set PMSIM_EXTERNAL_DATA to the full path of a
folder that holds them: see docs/contributing.md, "Other people's files"."""


def skips_in(test: ElementTree.Element) -> list[tuple[str, str]]:
    """Each reason with its test's name. One of CTest's tests may be a shard that holds many of GoogleTest's."""
    name, output = test.attrib["name"], test.findtext("system-out", "")
    if test.get("status") == "disabled":
        return [("it is disabled", name)]
    skip = test.find("skipped")
    if skip is None:
        return REASON_AND_NAME.findall(output)
    return [(reason, name) for reason in set(REASON.findall(output)) or {f"no reason given ({skip.get('message')})"}]


def summary(report: Path) -> str:
    names_by_reason = defaultdict(list)
    for test in ElementTree.parse(report).iter("testcase"):
        for reason, name in skips_in(test):
            names_by_reason[reason].append(name)
    if not names_by_reason:
        return "No test was skipped."
    lines = ["These tests were skipped, because:"]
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

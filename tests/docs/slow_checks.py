"""Prove from a slow check's text that it cannot pass without running each command of an sh block, in order."""

import os
import re
import subprocess

SLOW_CHECK = re.compile(r"tools/check-[\w-]+|\.ci/run")
STOPS_AT_FAILURE = re.compile(r'set -e\w*( pipefail)?|source "\$\(dirname "\$0"\)/lib/setup\.sh"')
# All that a script may add to a command: these answer its questions, quieten it, hurry it or keep its output.
ADDITIONS = r'( (-y|-qq|--quiet|--no-install-recommends|--reinstall|-j "\$cores"|"\$@"))*( > \S+| \| tee \S+)?'
HERE_DOCUMENT = re.compile(r"(?<!<)<<-?\s*['\"]?(\w+)")
QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""", re.DOTALL)
INDENT = " " * 4


def statements(script):
    """The script as bash lays it out, which drops comments, joins continued lines and indents what is conditional.

    Each statement comes with the text of its here-document. Nothing is run.
    """
    definition = f"whole() {{\n{script}\n}}"
    # A script with a stray brace would end the definition early, and the rest of it would run.
    subprocess.run(["bash", "-n"], input=script, encoding="utf-8", check=True, capture_output=True)
    layout = subprocess.check_output(
        ["bash", "-c", definition + "; declare -f whole"], encoding="utf-8", stderr=subprocess.DEVNULL
    )
    lines = iter(layout.splitlines()[2:-1])
    for line in lines:
        while re.search("['\"]", QUOTED.sub("", line)):
            line += "\n" + next(lines)
        end = HERE_DOCUMENT.search(line)
        document = "\n".join(iter(lines.__next__, end[1])) if end else ""
        if line.strip():
            yield line.removeprefix(INDENT).rstrip("; "), document


def certain_commands(script):
    """What a script runs under no condition, until it leaves or stops minding failures.

    That is its top level, and what the steps that it lists in `steps=(...)` run in a fresh system with `inside`.
    """
    steps, is_in_step = [], False
    for statement, document in statements(script):
        if re.match(r"(exit|exec|return|set \+\w+)\b", statement):
            return
        if is_in_step and re.fullmatch(INDENT + r"inside \w+ <<'\w+'", statement):
            yield from certain_commands(document)
        elif re.match(INDENT + r"(exit|return)\b", statement):
            is_in_step = False
        elif not statement.startswith(" ") and statement != "{":
            if listed := re.fullmatch(r"steps=\((.*)\)", statement):
                steps = listed[1].split()
            is_in_step = any(re.fullmatch(rf"(function )?step_{step} \(\)", statement) for step in steps)
            yield statement


def check_faults(body, check, root):
    if not SLOW_CHECK.fullmatch(check) or not os.access(root / check, os.X_OK):
        yield f"{check} is neither .ci/run nor one of the programs tools/check-*"
        return
    try:
        commands = [statement for statement, _ in statements(body)]
    except subprocess.CalledProcessError:
        yield "an sh block must hold commands that bash can read"
        return
    remaining = certain_commands((root / check).read_text(encoding="utf-8"))
    if not any(map(STOPS_AT_FAILURE.fullmatch, remaining)):
        yield f"{check} does not stop when a command fails"
        return
    for command in commands:
        if not any(re.fullmatch(re.escape(command) + ADDITIONS, certain) for certain in remaining):
            yield f"{check} does not run this whole, in the page's order and under no condition: {command}"
            return

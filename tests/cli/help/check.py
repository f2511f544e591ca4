#!/usr/bin/env python3
"""Check the program's help, its man page and its bash completion. usage: check.py PROGRAM"""

import re
import subprocess
import sys
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
COMMANDS = sorted(path.stem for path in (Path(__file__).resolve().parents[3] / "src/cli/commands").glob("*.cpp"))
assert COMMANDS, "found no commands to check"


def pmsim(*arguments):
    return subprocess.check_output([PROGRAM, *arguments], encoding="utf-8")


def long_options(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))


def options_of(command):
    return long_options(pmsim(command, "--help").split("Example:")[0])


def example_of(*command):
    return pmsim(*command, "--help").rpartition("Example:\n")[2].strip()


def completions(*words):
    script = pmsim("--completion") + """
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _pmsim "$1" "${@: -1}" "${@: -2:1}"
        echo "${COMPREPLY[@]}"
    """
    return subprocess.check_output(["bash", "-c", script, "bash", PROGRAM, *words], encoding="utf-8").split()


class Help(unittest.TestCase):
    def test_lists_every_command_once_with_its_job(self):
        self.assertEqual(sorted(re.findall(r"^  ([a-z]+)  +[A-Z]", pmsim("--help"), re.MULTILINE)), COMMANDS)

    def test_ends_with_an_example(self):
        self.assertRegex(example_of(), r"\Apmsim .*\Z")
        for command in COMMANDS:
            with self.subTest(command):
                self.assertRegex(example_of(command), rf"\Apmsim {command}\b.*\Z")
                self.assertLessEqual(long_options(example_of(command).split(" | pmsim")[0]), options_of(command))

    def test_version_names_the_release_and_the_formats(self):
        self.assertRegex(pmsim("--version"), r"\Apmsim \d+\.\d+\.\d+ \(scenario format 1, trace format 1, sweep ")


class Manual(unittest.TestCase):
    def test_has_every_command_with_its_options_and_example(self):
        page = pmsim("--manual").replace("\\-", "-").replace("\\(aq", "'")
        sections = {text.split()[0]: re.sub(r"\\f[BIR]", "", text) for text in page.split(".SS pmsim ")[1:]}
        self.assertEqual(sorted(sections), COMMANDS)
        for command, section in sections.items():
            with self.subTest(command):
                self.assertLessEqual(options_of(command) - {"--help"}, long_options(section))
                self.assertIn(example_of(command), section)

    def test_no_text_is_taken_for_a_request(self):
        requests = set(re.findall(r"^[.'](\S*)", pmsim("--manual"), re.MULTILINE))
        self.assertLessEqual(requests, {"TH", "SH", "SS", "TP", "PP", "IP", "nh", "ad"})


class Completion(unittest.TestCase):
    def test_offers_commands(self):
        self.assertEqual(completions(""), COMMANDS)
        self.assertEqual(completions("sw"), ["sweep"])
        self.assertEqual(completions("--v"), ["--version"])

    def test_offers_each_commands_own_options(self):
        for command in COMMANDS:
            with self.subTest(command):
                self.assertEqual(set(completions(command, "a.json", "--")), options_of(command))

    def test_offers_values(self):
        self.assertEqual(completions("run", "--format", "j"), ["json", "jsonl"])
        self.assertEqual(completions("run", "--format", "=", "c"), ["csv"])
        self.assertEqual(completions("diff", "--align", ""), ["frame", "time"])
        self.assertIn("bunnyhop", completions("example", "bu"))

    def test_leaves_files_to_the_shell(self):
        self.assertEqual(completions("run", ""), [])
        self.assertEqual(completions("run", "--summary", "sc"), [])


if __name__ == "__main__":
    unittest.main()

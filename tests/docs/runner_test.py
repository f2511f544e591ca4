#!/usr/bin/env python3
"""Check that run_page.py passes no command that it has not run."""

import contextlib
import io
import tempfile
import unittest
from pathlib import Path

import run_page
from slow_checks import check_faults


def verdict(text, mode="no-program"):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as output:
        page = Path(folder, "page.md")
        page.write_text(text, encoding="utf-8")
        return run_page.main(mode, page), output.getvalue()


def console(body):
    return f"```console\n{body}\n```\n"


def is_run_by(script, block="make all\n", start="set -euo pipefail\n"):
    with tempfile.TemporaryDirectory() as folder:
        check = Path(folder, "tools/check-it")
        check.parent.mkdir()
        check.write_text(start + script + "\n", encoding="utf-8")
        check.chmod(0o755)
        return not list(check_faults(block, "tools/check-it", Path(folder)))


class Pages(unittest.TestCase):
    def assert_each_fails(self, pages, message):
        for page in pages:
            with self.subTest(page):
                status, output = verdict(page)
                self.assertEqual(status, 1)
                self.assertRegex(output, message)

    def test_passes_commands_that_give_what_is_shown(self):
        page = '```text title="a"\n1\n2\n3\n```\n' + console("$ cat \\\n  a\n1\n...\n$ false  # exit status 1")
        status, output = verdict(page + console("$ echo 'a || b'\na ... b"))
        self.assertEqual(status, 0)
        self.assertIn("page shows: 3", output)

    def test_fails_on_other_output(self):
        self.assert_each_fails(map(console, ["$ echo a\nb", "$ echo a", "$ true  # exit status 1"]), "exit status 0")
        self.assert_each_fails([console("$ echo warning: a\n...")], "draws a warning")

    def test_fails_if_any_part_of_a_command_does(self):
        commands = ["false | cat", "false; true", "for a in false true; do $a; done", ": $(false)", "cat <(false)"]
        self.assert_each_fails([console(f"$ {command}") for command in commands], "exit status 1")
        self.assert_each_fails(map(console, ["$ false || true", "$ false &", "$ false && :; :"]), "hide a failure")

    def test_fails_on_a_console_block_with_nothing_to_run(self):
        self.assert_each_fails(["```console\n```\n", console("true"), console("false\n$ true")], "must begin")
        self.assert_each_fails([console("$ # false")], "no command")

    def test_fails_on_code_that_it_would_not_run(self):
        openings = ["", "bash", "shell", "Console", " console", "console ", "console {.wide}", "`console"]
        self.assert_each_fails([f"```{opening}\n$ true\n```\n" for opening in openings], "at the margin")
        others = ["  ```console\n  $ true\n  ```\n", "> ```console\n", "~~~console\n$ true\n~~~\n", "<pre>true</pre>"]
        self.assert_each_fails(others, "at the margin")
        self.assert_each_fails(["Run:\n\n    true\n", "$ true\n", "```text\n$ true\n```\n"], "never run")
        self.assert_each_fails(["```console\n$ true\n", "```text\n" + console("$ true")], "never closed|still open")
        self.assert_each_fails(['```console title="a"\n$ true\n```\n'], "no title")
        self.assert_each_fails(["```sh\ntools/test\n```\n", '```sh title="a"\ntrue\n```\n'], "names the script")

    def test_fails_on_a_broken_link(self):
        self.assert_each_fails(["[a](missing.md)"], "broken link")

    def test_skips_what_a_slow_check_runs(self):
        page = '```sh check=".ci/run"\ntools/lint\n```\n'
        status, output = verdict(page, "--not-run")
        self.assertEqual(status, run_page.SKIPPED)
        self.assertIn(".ci/run runs them", output)
        self.assertEqual(verdict(page.replace("lint", "fuzz"), "--not-run")[0], 1)
        self.assert_each_fails([page.replace("lint", "fuzz")], "does not run")
        self.assert_each_fails([page.replace(".ci/run", "tools/pmsim")], "neither")
        self.assert_each_fails([page.replace("tools/lint", "# nothing")], "must hold commands")
        self.assert_each_fails([page + console("$ false")], "exit status 1")


class SlowChecks(unittest.TestCase):
    STEP = "step_one() {\n    inside tree <<'END'\nmake all\nEND\n}"

    def test_counts_what_is_certain_to_run(self):
        scripts = ["make all", "make \\\n  all  # why", "make all --quiet >/dev/null", "steps=(one)\n" + self.STEP]
        for script in scripts:
            with self.subTest(script):
                self.assertTrue(is_run_by(script))

    def test_counts_nothing_else(self):
        for script in [
            "# make all",
            "echo make all",
            "echo '\n    make all\n'",
            "cat <<END\n    make all\nEND",
            "make all --dry-run",
            "make allow",
            "make all || true",
            "make all &",
            "false &&\nmake all",
            "if false; then\nmake all\nfi",
            "unused() {\nmake all\n}",
            "exit\nmake all",
            "set +e\nmake all",
            "steps=(two)\n" + self.STEP,
            "steps=(one)\n" + self.STEP.replace("inside", "return\ninside"),
        ]:
            with self.subTest(script):
                self.assertFalse(is_run_by(script))

    def test_needs_the_order_and_a_stop_at_failure(self):
        self.assertTrue(is_run_by("one\nother\ntwo", "one\ntwo\n"))
        self.assertFalse(is_run_by("two\none", "one\ntwo\n"))
        self.assertFalse(is_run_by("make all", start=""))


if __name__ == "__main__":
    unittest.main()

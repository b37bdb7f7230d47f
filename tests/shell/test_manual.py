"""The man page is sound, and knows what --help knows."""
import re
import subprocess
import unittest

from program import ROOT, ProgramTest

PAGE = ROOT / "docs/mapgen.1"


class Manual(ProgramTest):
    def test_groff_has_no_complaint(self):
        self.assertEqual(
            subprocess.run(["groff", "-man", "-ww", "-z", PAGE], capture_output=True).stderr, b""
        )

    def test_it_has_every_command_option_and_default(self):
        page = PAGE.read_text().replace("\\-", "-")
        entries = {re.search(r"--[a-z-]+", e)[0]: e for e in page.split(".TP\n") if re.match(r".*--[a-z]", e)}
        usage = self.run_program("--help").stdout.decode()
        commands = re.findall(r"^  ([a-z]+) ", usage, re.MULTILINE)
        self.assertIn("serve", commands)
        offered = {"--version"}
        for command in commands:
            self.assertIn(f".SS {command}\n", page)
            text = self.run_program(command, "--help").stdout.decode()
            for flag, rest in re.findall(r"^  (?:-\w,|   ) (--[a-z-]+)(.*)", text, re.MULTILINE):
                offered.add(flag)
                for default in re.findall(r"\(default ([\d.]+)\)", rest):
                    self.assertIn(f"Default: {default}.", entries.get(flag, ""), flag)
        self.assertEqual(set(entries), offered)


if __name__ == "__main__":
    unittest.main()

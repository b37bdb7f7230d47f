"""The manual works as it is written: its links, its commands, its sample packs and its man page."""
import json
import os
import re
import subprocess
import unittest

from program import PROGRAM, ROOT, ProgramTest

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
MAN_PAGE = ROOT / "docs/mapgen.1"
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
PACK_KEYS = {"extends", "legend", "prefabs", "graphs", "decor", "world", "interiors"}

# A reader sees a refusal or a missing member. These make the script stop at one.
STRICT = """
set -euo pipefail
curl() { command curl --silent --show-error --fail-with-body --noproxy '*' "$@"; }
jq() { command jq --exit-status "$@"; }
"""


def blocks(page, language):
    return [text for kind, text in BLOCK.findall(page.read_text()) if kind == language]


def prose(page):
    return BLOCK.sub("", page.read_text())


def links(page):
    return re.findall(r"\]\(([^)\s]+)\)", prose(page))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Pages(ProgramTest):
    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for link in links(page):
                with self.subTest(page=page.name, link=link):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_every_page_is_in_the_readme_and_every_picture_is_shown(self):
        listed = {ROOT / link.partition("#")[0] for link in links(PAGES[0])}
        self.assertEqual(set(PAGES[1:]) - listed, set())
        shown = {page.parent / link for page in PAGES for link in links(page)}
        self.assertEqual(set(ROOT.glob("docs/images/*")) - shown, set())

    def test_the_commands_of_each_page_run_in_order(self):
        server = self.start("serve", "--port", "0", stdout=subprocess.PIPE, text=True)
        address = re.search(r"http://(\S+)", server.stdout.readline())[1]
        path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
        for page in PAGES:
            commands = blocks(page, "sh") + re.findall(r"`(curl [^`]+)`", prose(page))
            self.assertTrue(commands or not page.name.startswith(("guide", "README")), page.name)
            script = STRICT + re.sub(r"(localhost|127\.0\.0\.1):8080", address, "\n".join(commands))
            folder = self.folder / page.stem
            folder.mkdir()
            with self.subTest(page=page.name):
                done = subprocess.run(
                    ["bash", "-c", script], cwd=folder, env={"PATH": path}, capture_output=True, text=True
                )
                self.assertEqual(done.returncode, 0, done.stdout[-500:] + done.stderr)
                self.assertNotIn("warning:", done.stdout)
                self.assertNotRegex(done.stdout, r'"places": ?\[\]')

    def test_the_json_is_valid_and_the_sample_packs_pass_the_check(self):
        samples = [(page, text, json.loads(text)) for page in PAGES for text in blocks(page, "json")]
        packs = [(page, text) for page, text, sample in samples if set(sample) <= PACK_KEYS]
        self.assertTrue(packs)
        for page, text in packs:
            if '"files"' not in text:
                with self.subTest(page=page.name, pack=text[:60]):
                    (self.folder / "pack.json").write_text(text)
                    self.run_program("check", str(self.folder))


class ManPage(ProgramTest):
    def test_groff_has_no_complaint(self):
        self.assertEqual(
            subprocess.run(["groff", "-man", "-ww", "-z", MAN_PAGE], capture_output=True).stderr, b""
        )

    def test_it_has_every_command_option_and_default(self):
        page = MAN_PAGE.read_text().replace("\\-", "-")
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

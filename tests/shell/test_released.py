"""What users stored with release 1.0.0 still opens: a config file, packs, and URLs with their versions.

stored-1.0.0/maps.json has the version and a digest of what that release gave for each URL. Never edit it."""
import hashlib
import json
import unittest
from pathlib import Path

from program import REFUSED, ProgramTest

STORED = Path(__file__).resolve().parent / "stored-1.0.0"
CONFIG = ("--config", str(STORED / "config.json"))
MAPS = json.loads((STORED / "maps.json").read_text())

# The members that 1.0.0 had. Later releases may add others.
ARRAYS = [
    "width",
    "height",
    "tiles",
    "autotile",
    "elevation",
    "rule_sprite",
    "rule_transform",
    "start",
    "exit",
]
LISTS = {
    "places": ["x", "y", "kind", "name", "size"],
    "cities": ["x", "y", "kind", "name", "size"],
    "sites": ["x", "y", "kind", "name"],
    "buildings": ["x", "y", "kind", "size"],
    "rooms": ["id", "x", "y", "width", "height", "type", "distance"],
    "links": ["from", "to"],
    "doors": ["x", "y", "key", "secret", "rooms"],
    "entities": ["x", "y", "type", "key"],
}


def digest(reply):
    kept = [reply.get(name) for name in ARRAYS]
    kept += [
        [[item.get(key) for key in keys] for item in reply.get(name, [])] for name, keys in LISTS.items()
    ]
    return hashlib.sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()[:16]


class Released(ProgramTest):
    def ask(self, target, *flags):
        return json.loads(self.get(*CONFIG, *flags, target))

    def test_a_version_or_a_generation_gives_the_stored_map(self):
        for target, (version, expected) in MAPS.items():
            with self.subTest(target):
                for reply in (
                    self.ask(f"{target}&version={version}"),
                    self.ask(f"{target}&generation=1"),
                    self.ask(target, "--generation", "1"),
                ):
                    self.assertEqual((reply["version"], digest(reply)), (version, expected))

    def test_a_bare_seed_gets_the_newest_generation_whose_version_outranks_the_flag(self):
        for target in MAPS:
            with self.subTest(target):
                newest = self.ask(target)
                self.assertRegex(newest["version"], "^2-")
                self.assertEqual(
                    self.ask(f"{target}&version={newest['version']}", "--generation", "1"), newest
                )

    def test_a_version_of_something_else_is_refused(self):
        version = MAPS["/chunk/2/-3?preset=wetlands"][0]
        for query in ("preset=wetlands&generation=2", "preset=wetlands&seed=1", "preset=overmap"):
            said = self.run_program(
                "get", *CONFIG, f"/chunk/2/-3?{query}&version={version}", code=REFUSED
            ).stderr
            self.assertIn(b"version must be", said)

    def test_links_keep_to_their_generation_whatever_the_default(self):
        for generation, other in (("1", "2"), ("2", "1")):
            site = self.ask(f"/nearest?kind=site&generation={generation}")["places"][0]
            level = self.ask(site["dungeon"], "--generation", other)
            self.assertEqual(level["version"].startswith("2-"), generation == "2")

    def test_a_preset_may_name_its_generation(self):
        (self.folder / "config.json").write_text('{"presets": {"old": {"generation": 1}}}')
        old, new = (
            json.loads(self.get("--config", "config.json", f"/chunk/0/0?preset=old{more}"))
            for more in ("", "&generation=2")
        )
        self.assertEqual((old["version"][:2], new["version"][:2]), ("1-", "2-"))

    def test_what_is_new_says_that_it_needs_generation_2(self):
        for target in ("/chunk/0/0?preset=realms", "/dungeon?algo=graph", "/dungeon?corridor_width=2"):
            self.assertIn(
                b"needs generation=2", self.run_program("get", f"{target}&generation=1", code=REFUSED).stderr
            )


if __name__ == "__main__":
    unittest.main()

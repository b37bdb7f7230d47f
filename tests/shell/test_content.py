"""Packs that hold a world, as a designer and an operator meet them."""
import json
import os
import re
import subprocess
import unittest

from program import IMPOSSIBLE, PROGRAM, REFUSED, ROOT, ProgramTest

ROOM = "#####\n#...#\n#...#\n##+##\n"
ORE = {"type": "iron", "density": 20}


class Content(ProgramTest):
    def write(self, pack, manifest=None, **files):
        folder = self.folder / "packs" / pack
        folder.mkdir(parents=True, exist_ok=True)
        if manifest is not None:
            (folder / "pack.json").write_text(json.dumps(manifest, indent=1))
        for name, text in files.items():
            (folder / name.replace("_", ".")).write_text(text)

    def ask(self, path, *flags):
        return json.loads(self.get(path, "--packs", "packs", *flags))

    def refusal(self, *arguments, code=REFUSED):
        return self.run_program("get", *arguments, "--packs", "packs", code=code).stderr.decode()

    def check(self, *arguments, code=0):
        return self.run_program("check", *arguments, code=code).stdout.decode()

    def test_the_manuals_walk_through_works(self):
        steps = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/content.md").read_text(), re.DOTALL)
        script = "".join(step for step in steps if "mapgen serve" not in step)
        path = os.path.dirname(PROGRAM) + os.pathsep + os.environ["PATH"]
        done = subprocess.run(
            ["sh", "-ec", script], cwd=self.folder, env={"PATH": path}, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertNotIn("warning", done.stdout)
        found = [json.loads(line)["places"][0] for line in done.stdout.splitlines() if line.startswith("{")]
        self.assertEqual([place["kind"] for place in found], ["iron", "barrow", "gate"])
        self.assertEqual((found[1]["floors"], found[2]["name"]), (3, "The Last Gate"))
        self.assertIn("m", (self.folder / "chunk.txt").read_text())

    def test_the_example_is_sound_and_draws_at_every_zoom(self):
        self.assertNotIn("warning", self.check(ROOT / "examples/packs/cinder"))
        for zoom in range(19):
            middle = (1 << zoom) // 2
            tile = self.get(
                f"/tiles/{zoom}/{middle}/{middle}.png?pack=cinder", "--packs", ROOT / "examples/packs"
            )
            self.assertEqual(tile[1:4], b"PNG")

    def test_a_new_color_for_a_built_in_terrain_shows_in_relief(self):
        self.write(
            "red", {"world": {"terrains": [{"name": name, "color": "#c02020"} for name in ("sea", "field")]}}
        )
        picture = "/area.png?x=-16&y=-16&width=32&height=32&style=relief&preset=overmap"
        self.assertNotEqual(self.get(picture + "&pack=red", "--packs", "packs"), self.get(picture))

    def test_a_version_follows_the_world_alone(self):
        self.write("a", {"world": {"scatter": ORE}})
        self.write("b", {"world": {"scatter": ORE}}, room_txt=ROOM)
        self.write("c", {"world": {"scatter": {**ORE, "density": 21}}})
        a, b, c, plain = (
            self.ask(f"/chunk/0/0?{query}")["version"] for query in ("pack=a", "pack=b", "pack=c", "")
        )
        self.assertEqual((a, len({a, c, plain})), (b, 3))
        self.assertEqual(plain, self.ask("/chunk/0/0?pack=modern")["version"])
        self.assertIn("generation", self.refusal("/chunk/0/0?pack=a&generation=1"))

    def test_a_world_without_extends_builds_on_the_presets_own(self):
        self.write("base", {"world": {"terrains": {"name": "moor", "on": "field"}}})
        self.write("ore", {"world": {"scatter": ORE}})
        self.write("picky", {"world": {"scatter": {**ORE, "on": "steppe"}}})
        (self.folder / "config.json").write_text(
            json.dumps({"presets": {"own": {"preset": "realms", "pack": "base"}}})
        )
        for preset, expected in (("continents", set()), ("realms", {"steppe"}), ("own", {"steppe", "moor"})):
            chunk = self.ask(f"/chunk/0/0?pack=ore&preset={preset}", "--config", "config.json")
            self.assertEqual({entry["name"] for entry in chunk["legend"]} & {"steppe", "moor"}, expected)
            self.assertIn("iron", {entity["type"] for entity in chunk["entities"]})
        self.ask("/chunk/0/0?pack=picky&preset=island")
        self.assertIn('no terrain is named "steppe"', self.refusal("/chunk/0/0?pack=picky", code=IMPOSSIBLE))
        self.assertIn("preset realms", self.check("packs/picky"))

    def test_packs_extend_their_neighbours_but_never_in_a_circle(self):
        self.write("one", {"extends": "modern", "world": {"scatter": ORE}})
        self.write("two", {"extends": "ONE"})
        self.write("castle", {"extends": "castle"})
        one, two = (self.ask(f"/chunk/0/0?pack={name}") for name in ("one", "two"))
        self.assertEqual((two["version"], two["entities"]), (one["version"], one["entities"]))
        self.write("one", {"extends": "two"})
        self.assertIn("two/pack.json:2:2: extends: ", self.refusal("/chunk/0/0"))

    def test_an_older_pack_or_preset_with_a_built_in_name_breaks_no_world(self):
        (self.folder / "packs").mkdir()
        paths = ["/chunk/0/0", "/chunk/0/0?preset=realms", "/chunk/0/0?pack=fantasy"]
        before = [self.ask(path) for path in paths]
        for name in os.listdir(ROOT / "assets/packs"):
            if name not in ("castle", "factory", "grove", "samples", "shaft"):
                self.write(name, room_txt=ROOM)
        self.assertEqual([self.ask(path) for path in paths], before)
        self.assertEqual(self.ask("/dungeon?algo=fixed&pack=modern")["width"], 5)
        sites = self.ask("/nearest?preset=realms&kind=site&limit=60")["places"]
        for site in {site["kind"]: site for site in sites}.values():
            self.ask(site["dungeon"])
        (self.folder / "config.json").write_text(json.dumps({"presets": {"realms": {"summary": "Mine."}}}))
        self.assertEqual(self.ask("/chunk/0/0?preset=realms", "--config", "config.json"), before[0])

    def test_a_sites_level_is_checked_with_the_pack(self):
        site = {"kind": "den", "weight": 9, "dungeon": {"algo": "tree", "pack": "my dens", "monstres": 2}}
        self.write("my dens", {"world": {"sites": site}}, room_txt=ROOM)
        for said in self.check("packs/my dens", code=REFUSED), self.refusal("/chunk/0/0"):
            self.assertRegex(said, r"pack.json:6:4: .*did you mean monsters")
        del site["dungeon"]["monstres"]
        self.write("my dens", {"world": {"sites": site}})
        self.check("packs/my dens")
        link = self.ask("/nearest?pack=my%20dens&kind=den")["places"][0]["dungeon"]
        self.assertEqual({room["prefab"] for room in self.ask(link)["rooms"]}, {"room.txt"})

    def test_check_names_a_cause_once(self):
        self.write("a", one_txt="~~~\n~!~\n", two_txt="~~\n")
        self.assertEqual(re.findall("'(.)'", self.check("packs/a", code=REFUSED)), ["~", "!"])

    def test_check_warns_of_what_cannot_be_meant(self):
        manifest = {
            "legend": {"~": {"name": "ice", "kind": "ground", "movement": ["ground", "skate "]}},
            "prefabs": {"files": "*.txt", "tags": "boss, shop"},
            "world": {"terrains": {"name": "never", "on": "snow", "where": {"temperature": [30, 40]}}},
        }
        self.write(
            "a",
            manifest,
            pack_jsonc="{}",
            room_txt="#####\n#. .#\n#. .#\n#...+\n#####\n",
            yard_txt="#+#\n# #\n###",
        )
        done = subprocess.run([PROGRAM, "check", "packs/a"], cwd=self.folder, capture_output=True, text=True)
        warnings = "\n".join(re.findall(r"^warning: \S+:\d+:\d+: .*", done.stdout, re.MULTILINE))
        for words in "pack.jsonc:1:1", '"skate "', '"boss, shop"', "never was found nowhere", "yard.txt:2:2":
            self.assertIn(words, warnings)


if __name__ == "__main__":
    unittest.main()

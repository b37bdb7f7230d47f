"""Pack folders as designers leave them, and the commands for working on one."""
import json
import os
import re
import unittest

from program import REFUSED, SYSTEM, ProgramTest

ROOM = "#######\n#@..#.#\n#.#...#\n#...#>#\n#######\n"


class Packs(ProgramTest):
    def write(self, files):
        for name, text in files.items():
            path = self.folder / "packs/mine" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return self.folder / "packs/mine"

    def check(self, *arguments, code=0):
        return self.run_program("check", *arguments, code=code, timeout=60).stdout.decode()

    def test_clutter_is_passed_over(self):
        clutter = [".hidden.txt", "._room.txt", ".git/a.txt", "__MACOSX/room.txt", "room.txt~", "#room.txt#"]
        clutter += [
            "~$room.txt",
            "room.txt.bak",
            "README.txt",
            "deep/LICENSE.txt",
            "Thumbs.db",
            "../other/a.md",
        ]
        pack = self.write({"deep/er/Room.TXT": ROOM, **{name: "Not a prefab!" for name in clutter}})
        os.mkfifo(pack / "pipe.txt")
        (pack / "folder.txt").mkdir()
        (pack / "deep/round").symlink_to("..")
        (pack / "up").symlink_to("../..")
        (pack / "self").symlink_to("self")
        (pack / ".#room.txt").symlink_to("nobody@nowhere")
        (self.folder / "outside.txt").write_text("Not a prefab!")
        self.assertIn("1 prefab, no faults for fixed", self.check("packs/mine/"))
        self.assertEqual(self.get("/dungeon.txt?algo=fixed&pack=mine", "--packs", "packs").decode(), ROOM)

    def test_links_are_followed_and_a_broken_one_is_a_fault(self):
        pack = self.write({"../.shared/room.txt": ROOM, "pack.json": "{}"})
        (pack / "shared").symlink_to("../.shared")
        self.assertIn("1 prefab,", self.check(pack))
        (pack / "gone.txt").symlink_to("nothing")
        self.assertIn("gone.txt: cannot read it", self.check(pack, code=REFUSED))

    def test_check_reports_every_fault(self):
        manifest = '{"legend": {"x": {"kind": "grund"}},\n "prefabs": [{"files": "*.txt", "wieght": 2}]}'
        pack = self.write({"pack.json": manifest, "a.txt": "#?#\n#x!", "b.txt": "###\n#.#\n###\n#.#"})
        places = re.findall(r"^(\S+:\d+:\d+): ", self.check(pack, code=REFUSED), re.MULTILINE)
        self.assertEqual(places[:4], ["pack.json:1:19", "pack.json:2:33", "a.txt:1:2", "a.txt:2:3"])
        self.assertRegex(self.check(pack, code=REFUSED), r"b.txt:[24]:2: ")
        refusal = self.run_program("get", "/dungeon", "--packs", "packs", code=REFUSED).stderr.decode()
        self.assertIn("packs/mine: pack.json:1:19", refusal)

    def test_check_gives_classes_and_finds_a_broken_piece(self):
        self.run_program("unpack", "grove", "packs/mine")
        classes = re.findall(r"^(\w+)/\d.txt: class (\w+)", self.check("packs/mine"), re.MULTILINE)
        self.assertEqual([folder for folder, _ in classes], [found for _, found in classes])
        self.assertEqual(len(classes), 25)
        self.write({"new.txt": "+O+O+O+\n+.....+\nO.....O\n+.....+\n+O....."})
        self.assertIn("new.txt:5:4: '.' blocks the bottom side", self.check("packs/mine", code=REFUSED))

    def test_check_takes_the_use_that_it_is_told(self):
        pack = self.write({"room.txt": ROOM})
        self.assertIn("cannot be reached from outside", self.check(pack, "islands", code=REFUSED))
        self.assertIn("room.txt: sample=1", self.check(pack, "WFC"))
        self.check(pack, "maze", code=REFUSED)
        self.check("nowhere", code=SYSTEM)
        (pack / "room.txt").unlink()
        self.assertIn("no prefab files", self.check(pack, code=REFUSED))

    def test_a_prefab_with_both_stairs_is_checked_as_a_whole_level(self):
        self.assertIn("a.txt:1:4: '>' is cut off", self.check(self.write({"a.txt": "@.#>"}), code=REFUSED))

    def test_check_tries_levels_with_room_to_spare(self):
        pack = self.write({"pack.json": '{"prefabs": {"rows": ["..", ".."], "min": 30}}'})
        self.assertIn("no faults", self.check(pack, "jigsaw"))
        self.assertIn("no trial level could be made", self.check(pack, "fixed", code=REFUSED))

    def test_a_huge_file_is_refused_unread(self):
        os.truncate(self.write({"big.txt": ""}) / "big.txt", 1 << 34)
        self.assertIn("big.txt: larger than the limit of 8 MiB", self.check("packs/mine", code=REFUSED))

    def test_an_unpacked_pack_gives_the_same_levels(self):
        algorithms = {
            "castle": "tree",
            "factory": "islands",
            "grove": "jigsaw",
            "samples": "wfc",
            "shaft": "fixed",
        }
        for name, algo in algorithms.items():
            self.run_program("unpack", name, f"packs/my-{name}")
            self.assertIn(f"no faults for {algo}", self.check(f"packs/my-{name}", algo))
            own = json.loads(self.get(f"/dungeon?algo={algo}&pack=my-{name}", "--packs", "packs"))
            usual = json.loads(self.get(f"/dungeon?algo={algo}"))
            self.assertEqual({**own, "next": None}, {**usual, "next": None})

    def test_unpack_writes_over_nothing(self):
        self.write({"start.txt": "mine"})
        self.run_program("unpack", "castle", "packs/mine", code=REFUSED)
        self.run_program("unpack", "castel", "packs/new", code=REFUSED)
        self.assertEqual(self.files(), {"packs/mine/start.txt": b"mine"})


if __name__ == "__main__":
    unittest.main()

"""Reloads that must not break what worked, and --watch."""

import json
import os
import shutil
import time
import unittest

from harness import DaemonTest, run, wait_until

LEVEL = "/dungeon.txt?algo=fixed&pack=mine"
WALLED = "#######\n#@.#.>#\n#######\n"


def drawing(length):
    return f"{'#' * (length + 4)}\n#@{'.' * length}>#\n{'#' * (length + 4)}\n"


def in_place(path, text):
    path.write_text(text)


def by_renaming(path, text):
    temporary = path.with_name(f"{path.name}___tmp___")
    temporary.write_text(text)
    temporary.rename(path)


def with_a_backup(path, text):
    path.with_name(f".{path.name}.swp").write_bytes(b"\0")
    path.rename(path.with_name(f"{path.name}~"))
    path.write_text(text)


def keeping_the_time(path, text):
    before = path.stat()
    path.write_text(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def by_replacing_the_folder(path, text):
    shutil.rmtree(path.parent)
    path.parent.mkdir()
    path.write_text(text)


def through_a_link(path, text):
    elsewhere = path.parents[2] / "elsewhere.txt"
    elsewhere.write_text(text)
    if not path.is_symlink():
        path.unlink()
        path.symlink_to(elsewhere)


class PackTest(DaemonTest):
    def setUp(self):
        self.home = self.folder()
        self.level = self.home / "packs/mine/level.txt"
        self.level.parent.mkdir(parents=True)
        self.level.write_text(drawing(3))
        self.config = self.home / "config.json"
        self.config.write_text('{"packs": "packs"}')


class Reloading(PackTest):
    def test_what_a_reload_can_change_under_one_version_is_not_immutable(self):
        art = self.level.parents[1] / "art"
        art.mkdir()
        (art / "t.png").write_bytes(run("get", "/area.png?width=8&height=8").stdout)
        tileset = {"image": "t.png", "tile_size": 8, "tiles": {"wall": 0, "field": 0}}
        (art / "pack.json").write_text(json.dumps({"tileset": tileset}))
        daemon = self.start("--config", self.config)
        for target, is_immutable in [
            ("/dungeon?algo=tree", True),
            ("/dungeon?algo=fixed&pack=mine&generation=1", True),
            ("/dungeon?algo=fixed&pack=mine", False),
            ("/dungeon?algo=cave&pack=art", False),
            ("/chunk/0/0?preset=realms", True),
            ("/chunk/0/0?pack=art", False),
        ]:
            version = json.loads(daemon.get(target))["version"]
            policy = daemon.request(f"{target}&version={version}&format=png&style=sprites").headers[
                "Cache-Control"
            ]
            self.assertEqual("immutable" in policy, is_immutable, target)

    def test_a_pack_that_no_longer_works_is_not_taken(self):
        for served in (True, False):
            self.level.write_text(drawing(3))
            daemon = self.start("--config", self.config)
            if served:
                daemon.get(LEVEL)
            self.level.write_text(WALLED)
            daemon.reload()
            self.assertRegex(daemon.log(), "not reloaded: the pack mine would stop working.*level.txt:2:")
            self.assertEqual(daemon.get(LEVEL).decode(), drawing(3))
            self.assertEqual(daemon.metric('reloads_total{result="failed"}'), 1)
            self.assertIsNone(
                json.loads(daemon.get("/watch"))["mistake"], "the files are not for clients to see"
            )

    def test_a_use_is_remembered_across_reloads(self):
        target = "/dungeon.txt?algo=jigsaw&pack=mine"
        self.level.write_text("#...#\n.....\n.....\n.....\n#...#\n")
        daemon = self.start("--config", self.config)
        before = daemon.get(target)
        daemon.reload()
        self.level.with_name("other.txt").write_text(drawing(3))  # Pieces must all have one size.
        daemon.reload()
        self.assertIn("would stop working for jigsaw", daemon.log())
        self.assertEqual(daemon.get(target), before)

    def test_a_change_to_pack_json_alone_cannot_break_it(self):
        def star(arms):
            nodes = [{"id": id} for id in range(arms + 1)]
            edges = [{"from": 0, "to": id + 1} for id in range(arms)]
            return {"extends": "castle", "graphs": {"star": {"nodes": nodes, "edges": edges}}}

        def world(locks):
            level = {"algo": "cave", "width": 16, "height": 16, "locks": locks}
            return {"world": {"sites": [{"kind": "barrow", "dungeon": level}]}}

        self.level.unlink()
        manifest = self.level.with_name("pack.json")
        for target, working, broken, cause in [
            ("/dungeon?algo=graph&flow=star&pack=mine", star(2), star(30), "for graph"),
            ("/nearest?kind=barrow&pack=mine", world(0), world(20), "locks"),
            ("/nearest?kind=barrow&pack=mine", world(0), {"extends": "castle"}, "no world"),
        ]:
            with self.subTest(cause):
                manifest.write_text(json.dumps(working))
                daemon = self.start("--config", self.config)
                before = daemon.get(target)
                manifest.write_text(json.dumps(broken))
                daemon.reload()
                self.assertRegex(daemon.log(), f"not reloaded: the pack mine would stop working.*{cause}")
                self.assertEqual(daemon.get(target), before)

    def test_a_renamed_prefab_shows_in_a_posted_level(self):
        daemon = self.start("--config", self.config)
        body = b'{"algo": "fixed", "pack": "mine"}'
        self.assertIn(b"level.txt", daemon.request("/dungeon", "POST", body).body)
        self.level.rename(self.level.with_name("hall.txt"))
        daemon.reload()
        self.assertIn(b"hall.txt", daemon.request("/dungeon", "POST", body).body)

    def test_a_pack_that_was_broken_already_keeps_no_other_change_out(self):
        self.level.write_text(WALLED)
        daemon = self.start("--config", self.config)
        self.level.write_text(WALLED.replace("@.", ".@"))
        daemon.reload()
        self.assertEqual(daemon.metric('reloads_total{result="ok"}'), 1)


class Watching(PackTest):
    def setUp(self):
        super().setUp()
        self.daemon = self.start("--config", self.config, "--watch")

    def state(self):
        return json.loads(self.daemon.get("/watch"))

    def test_every_way_of_saving_is_noticed(self):
        ways = [in_place, by_renaming, with_a_backup, keeping_the_time, by_replacing_the_folder]
        for length, save in enumerate([*ways, through_a_link, through_a_link], 4):
            with self.subTest(save.__name__):
                before = self.state()["revision"]
                save(self.level, drawing(length))
                wait_until(lambda: self.daemon.request(LEVEL).body.decode() == drawing(length))
                wait_until(lambda: self.state()["revision"] != before)

    def test_a_mistake_has_its_place_until_it_is_mended(self):
        self.daemon.get(LEVEL)
        for path, wrong, right, line in [
            (self.level, WALLED, drawing(5), 2),
            (self.level.with_name("pack.json"), '{\n\n"legend": 3,\n}', "{}", 4),
            (self.config, '{\n"packs" "packs"}', '{"packs": "packs", "seed": 9}', 2),
        ]:
            before = self.state()["revision"]
            path.write_text(wrong)
            wait_until(lambda: (self.state()["mistake"] or {}).get("line") == line)
            state = self.state()
            self.assertEqual((state["watching"], state["revision"]), (True, before))
            self.assertTrue(str(path).endswith(state["mistake"]["file"]), state)
            self.daemon.get(LEVEL)
            path.write_text(right)
            wait_until(lambda: self.state()["mistake"] is None)
        self.assertEqual(json.loads(self.daemon.get("/dungeon"))["seed"], "9")

    def test_a_folder_that_the_config_file_adds_is_watched_too(self):
        other = self.home / "more/other/level.txt"
        other.parent.mkdir(parents=True)
        other.write_text(drawing(1))
        self.config.write_text('{"packs": ["packs", "more"]}')
        for length in (1, 2):
            other.write_text(drawing(length))
            wait_until(
                lambda: self.daemon.request("/dungeon.txt?algo=fixed&pack=other").body.decode()
                == drawing(length)
            )

    def test_typing_is_not_saving(self):
        for name in (".level.txt.swp", "#level.txt#", "level.txt~"):
            self.level.with_name(name).write_text("typing")
        time.sleep(0.5)
        self.assertEqual(self.daemon.log(), "")


if __name__ == "__main__":
    unittest.main()

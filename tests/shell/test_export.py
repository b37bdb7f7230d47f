import contextlib
import gzip
import json
import os
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
import unittest

from program import REFUSED, ROOT, SYSTEM, USAGE, ProgramTest

SMALL = "--zoom 13-14 --area -256,0,512,257 --seed 7"
SMALL_TILES = [(13, 4095, 4096), (13, 4096, 4096), *((14, x, y) for x in (8191, 8192) for y in (8192, 8193))]
# Sixteen cells a tile, so that there are many and each is quick.
LONG = "--zoom 18 --area 0,0,400,400 --query style=flat --threads 2"
LONG_COUNT = 625
ENDLESS = "--zoom 10 --threads 1"
MANIFEST = "mapgen-export.json"
RELEASED = ROOT / "tests/shell/exports-1.0.0"  # Begun by that release, and interrupted.


def rows(path, query):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def tiles_in(path):
    return {(z, x, 2**z - 1 - y): png for z, x, y, png in rows(path, "SELECT * FROM tiles")}


def pictures(files):
    return {name: data for name, data in files.items() if name.endswith(".png")}


def written(report):
    return int(re.search(r"wrote (\d+) of", report)[1])


class Export(ProgramTest):
    def small_tiles(self):
        return {tile: self.get("/tiles/%d/%d/%d.png?seed=7" % tile) for tile in SMALL_TILES}

    def start_export(self, command, is_under_way):
        process = self.start("export", *command.split(), stderr=subprocess.PIPE)
        while not is_under_way():
            self.assertIsNone(process.poll())
            time.sleep(0.001)
        return process

    def part_size(self, name):
        part = self.folder / f"{name}.part"
        return part.stat().st_size if part.exists() else 0

    def test_a_folder_holds_the_tiles_of_the_service(self):
        self.assertEqual(self.export(f"-o new/tiles/ {SMALL}"), "new/tiles/: wrote 6 of 6 tiles\n")
        files = self.files("new/tiles")
        manifest = json.loads(files.pop(MANIFEST))
        self.assertEqual(
            pictures(files), {"%d/%d/%d.png" % tile: png for tile, png in self.small_tiles().items()}
        )
        version = json.loads(self.get("/chunk/0/0?seed=7"))["version"]
        self.assertEqual((manifest["export_format"], manifest["query"]), (1, f"seed=7&version={version}"))

    def test_mbtiles_hold_the_tiles_of_the_service(self):
        name = "file:it's.MBTiles"
        self.export(f"-o {name} {SMALL}")
        self.assertEqual(list(self.files()), [name])
        self.assertEqual(tiles_in(self.folder / name), self.small_tiles())
        metadata = dict(rows(self.folder / name, "SELECT * FROM metadata"))
        self.assertEqual([metadata[key] for key in ("format", "minzoom", "maxzoom")], ["png", "13", "14"])
        self.assertEqual(json.loads(metadata["mapgen"])["export_format"], 1)

    def test_a_tiled_world_lists_the_chunks_of_the_service(self):
        for name, flags, places in [
            ("near", "--chunks -1,0,2,1", {"-1/0.tmj": (-2880, 0), "0/0.tmj": (0, 0)}),
            ("far", "--chunks 2147483647,1,1,1 --tmx", {"2147483647/1.tmx": (0, 2880)}),
        ]:
            self.export(f"-o maps/{name}.world {flags} --query preset=overmap")
            files = self.files("maps")
            listed = {
                (m["x"], m["y"]): files[m["fileName"]] for m in json.loads(files[f"{name}.world"])["maps"]
            }
            self.assertTrue(
                listed == {at: self.get(f"/chunk/{c}?preset=overmap") for c, at in places.items()}
            )
            self.assertEqual(files[f"{name}/tileset.png"], self.get("/tileset.png"))

    def test_the_same_export_again_changes_nothing_and_another_is_refused(self):
        for output, same, other_format in [
            ("tiles", "--zoom 0", "--zoom 0 --query format=mvt"),
            ("a.mbtiles", "--zoom 0", "--zoom 0 --query format=mvt"),
            ("a.pmtiles", "--zoom 0", "--zoom 0 --query style=terrarium"),
            ("a.world", "--chunks 0,0,1,1", "--chunks 0,0,1,1 --tmx"),
        ]:
            self.export(f"-o {output} {same} --seed 1")
            before = self.files()
            self.assertEqual(
                written(self.export(f"-o {output} {same} --query SEED=1.0&preset=continents")), 0
            )
            for other in (
                f"{same} --seed 2",
                f"{same} --query seed=1&river_scale=1.234",
                f"{other_format} --seed 1",
            ):
                self.assertIn("holds a different export", self.export(f"-o {output} {other}", code=REFUSED))
            self.assertTrue(self.files() == before)

    def test_a_later_format_is_refused(self):
        self.export("-o tiles --zoom 0")
        manifest = self.folder / "tiles" / MANIFEST
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"export_format": 2}))
        self.assertIn("export_format is 2, not 1", self.export("-o tiles --zoom 0", code=REFUSED))

    def test_what_is_not_an_export_is_left_alone(self):
        (self.folder / "photos").mkdir()
        for name in ("photos/cat.png", "file", "a.mbtiles", "a.pmtiles", "b.mbtiles.part", "a.world"):
            (self.folder / name).write_text("Mine, and long enough to be taken for a database. " * 30)
        for name in ("c.mbtiles", "d.mbtiles.part"):
            rows(self.folder / name, "CREATE TABLE metadata (name, value)")
        before = self.files()
        commands = [
            f"-o {name} --zoom 0"
            for name in ("photos", "file", "a.pmtiles", *(f"{c}.mbtiles" for c in "abcd"))
        ]
        for command in [*commands, "-o a.world --chunks 0,0,1,1", "-o photos.world --chunks 0,0,1,1"]:
            self.assertIn("not a mapgen export", self.export(command, code=REFUSED), command)
        self.assertEqual(self.files(), before)

    def test_a_folder_resumes_after_any_signal(self):
        self.export(f"-o whole {LONG}")
        whole = self.files("whole")
        for number in (signal.SIGTERM, signal.SIGKILL):
            process = self.start_export(
                f"-o {number.name} {LONG}", (self.folder / number.name / "18/131073").exists
            )
            process.send_signal(number)
            process.wait()
            found = self.files(number.name)
            visible = {name: png for name, png in found.items() if not name.startswith(".")}
            self.assertTrue(pictures(visible).items() <= whole.items())
            self.assertTrue(number == signal.SIGKILL or found == visible)
            self.assertEqual(
                written(self.export(f"-o {number.name} {LONG}")), LONG_COUNT - len(pictures(visible))
            )
            self.assertTrue(self.files(number.name) == whole)

    def test_a_folder_regains_lost_and_empty_files_and_drops_scraps(self):
        self.export(f"-o tiles {SMALL}")
        whole = self.files()
        (self.folder / "tiles/13/4095/4096.png").unlink()
        (self.folder / "tiles/14/8192/8193.png").write_bytes(b"")
        (self.folder / "tiles/.mapgen-worker-63.part").write_bytes(b"\x89PN")
        self.assertEqual(written(self.export(f"-o tiles {SMALL}")), 2)
        self.assertTrue(self.files() == whole)

    def test_mbtiles_keep_their_work_and_their_name_to_themselves_until_whole(self):
        counts = []
        for number in (signal.SIGTERM, signal.SIGKILL, signal.SIGTERM):
            size = max(self.part_size("a.mbtiles"), 50_000)
            process = self.start_export(f"-o a.mbtiles {ENDLESS}", lambda: self.part_size("a.mbtiles") > size)
            self.assertIn("another export is writing", self.export(f"-o a.mbtiles {ENDLESS}", code=SYSTEM))
            process.send_signal(number)
            self.assertEqual(process.wait(), -number)
            self.assertFalse((self.folder / "a.mbtiles").exists())
            self.assertEqual(rows(self.folder / "a.mbtiles.part", "PRAGMA integrity_check"), [("ok",)])
            counts.append(len(tiles_in(self.folder / "a.mbtiles.part")))
        self.assertTrue(0 < counts[0] <= counts[1] < counts[2], counts)
        self.assertIn(f"stopped after {counts[2]} of 1048576 tiles", process.stderr.read().decode())
        self.assertIn("different export", self.export(f"-o a.mbtiles {ENDLESS} --seed 2", code=REFUSED))

    def test_mbtiles_resume_to_the_same_tiles(self):
        self.export(f"-o a.mbtiles {SMALL}")
        part = (self.folder / "a.mbtiles").rename(self.folder / "a.mbtiles.part")
        with contextlib.closing(sqlite3.connect(part)) as database, database:
            database.execute("DELETE FROM tiles WHERE zoom_level = 14")
        self.assertEqual(written(self.export(f"-o a.mbtiles {SMALL}")), 4)
        self.assertEqual(tiles_in(self.folder / "a.mbtiles"), self.small_tiles())

    def test_finished_mbtiles_regain_lost_tiles(self):
        self.export(f"-o a.mbtiles {SMALL}")
        with contextlib.closing(sqlite3.connect(self.folder / "a.mbtiles")) as database, database:
            database.execute("DELETE FROM tiles WHERE zoom_level = 13")
        self.assertEqual(written(self.export(f"-o a.mbtiles {SMALL}")), 2)
        self.assertEqual(tiles_in(self.folder / "a.mbtiles"), self.small_tiles())

    def test_an_extended_export_equals_one_made_at_once(self):
        (self.folder / "once").mkdir()
        for name in ("tiles", "a.mbtiles", "a.pmtiles"):
            self.export(f"-o once/{name} {SMALL}")
            self.export(f"-o twice/{name} --zoom 14 --area 0,0,1,1 --seed 7")
            self.assertEqual(written(self.export(f"-o twice/{name} {SMALL}")), len(SMALL_TILES) - 1)
        once, twice = self.files("once"), self.files("twice")
        self.assertEqual(once.keys(), twice.keys())
        # A style is its owner's to edit, and a database's bytes depend on the order of its rows.
        self.assertLessEqual(
            {name for name in once if once[name] != twice[name]}, {"tiles/style.json", "a.mbtiles"}
        )
        for table in ("tiles", "metadata"):
            both = [
                rows(self.folder / way / "a.mbtiles", f"SELECT * FROM {table}") for way in ("once", "twice")
            ]
            self.assertCountEqual(*both)

    def test_the_center_shows_what_was_last_added(self):
        self.export("-o a.mbtiles --zoom 0-1")
        self.export("-o a.mbtiles --zoom 9-12 --area 1046528,-2048,4096,4096")
        self.export("-o a.mbtiles --zoom 0")
        metadata = dict(rows(self.folder / "a.mbtiles", "SELECT * FROM metadata"))
        self.assertEqual([float(number) for number in metadata["center"].split(",")], [90, 0, 12])
        self.assertEqual(
            [metadata["minzoom"], metadata["maxzoom"], metadata["bounds"][:4]], ["0", "12", "-180"]
        )

    def test_extending_keeps_the_owners_edits(self):
        self.export("-o site --zoom 0")
        self.export("-o a.world --chunks 0,0,1,1")
        (self.folder / "site/index.html").write_text("Mine")
        for path in (self.folder / "site/style.json", self.folder / "a.world"):
            path.write_text(json.dumps(json.loads(path.read_text()) | {"mine": 1}))
        self.export("-o site --zoom 1 --url https://example.org/map/")
        self.export("-o a.world --chunks -1,0,2,1")
        files = self.files()
        style, world, tilejson = (
            json.loads(files[name]) for name in ("site/style.json", "a.world", "site/tiles.json")
        )
        self.assertEqual((files["site/index.html"], style["mine"], world["mine"]), (b"Mine", 1, 1))
        self.assertEqual(style["sources"]["world"]["url"], "https://example.org/map/tiles.json")
        self.assertEqual(tilejson["tiles"], ["https://example.org/map/{z}/{x}/{y}.png"])
        self.assertEqual((tilejson["minzoom"], tilejson["maxzoom"]), (0, 1))
        self.assertEqual([entry["x"] for entry in world["maps"]], [0, -2880])

    def test_vector_and_terrain_tiles_are_those_of_the_service(self):
        self.export("-o vectors --zoom 0 --query format=mvt --theme political")
        self.export("-o heights --zoom 0 --query style=terrarium")
        self.export("-o a.mbtiles --zoom 0 --query format=mvt")
        files = self.files()
        for name, target in [
            ("vectors/0/0/0.mvt", ".mvt"),
            ("vectors/political/0/0/0.png", ".png?style=political"),
            ("heights/0/0/0.png", ".png?style=terrarium"),
            ("heights/relief/0/0/0.png", ".png?style=relief"),
        ]:
            self.assertEqual(files[name], self.get(f"/tiles/0/0/0{target}"), name)
        self.assertEqual(
            gzip.decompress(tiles_in(self.folder / "a.mbtiles")[0, 0, 0]), files["vectors/0/0/0.mvt"]
        )
        metadata = dict(rows(self.folder / "a.mbtiles", "SELECT * FROM metadata"))
        self.assertEqual(metadata["format"], "pbf")
        self.assertIn("roads", [layer["id"] for layer in json.loads(metadata["json"])["vector_layers"]])

    def test_a_damaged_archive_is_left_alone(self):
        self.export("-o a.pmtiles --zoom 0")
        archive = self.folder / "a.pmtiles"
        damaged = archive.read_bytes()[:140] + b"\xff" * 4 + archive.read_bytes()[144:]
        archive.write_bytes(damaged)
        self.assertIn("damaged", self.export("-o a.pmtiles --zoom 0-1", code=REFUSED))
        self.assertEqual(self.files(), {"a.pmtiles": damaged})

    def test_pmtiles_resume(self):
        process = self.start_export(
            f"-o a.pmtiles {ENDLESS} --query style=flat", lambda: self.part_size("a.pmtiles") > 50_000
        )
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertFalse((self.folder / "a.pmtiles").exists())
        self.assertEqual(
            written(self.export("-o a.pmtiles --zoom 10 --area -2097152,-2097152,1,1 --query style=flat")), 0
        )
        self.assertEqual(sorted(self.files()), ["a.pmtiles"])

    def test_an_archive_that_is_replaced_meanwhile_is_not_overwritten(self):
        for name, zoom in (("a", 0), ("b", 1)):
            self.export(f"-o {name}.pmtiles --zoom {zoom} --query style=flat")
        other = (self.folder / "b.pmtiles").read_bytes()
        process = self.start_export(f"-o a.pmtiles {LONG}", (self.folder / "a.pmtiles.part").exists)
        (self.folder / "b.pmtiles").rename(self.folder / "a.pmtiles")
        self.assertIn(process.wait(), (REFUSED, 0))  # It may have finished first.
        self.assertEqual((self.folder / "a.pmtiles").read_bytes(), other)

    def write_painted_pack(self, tiles, **more):
        pack = self.folder / "packs/mine"
        pack.mkdir(parents=True, exist_ok=True)
        (pack / "art.png").write_bytes(self.get("/area.png?width=32&height=32"))
        tileset = {"image": "art.png", "tile_size": 16, "tiles": tiles}
        (pack / "pack.json").write_text(json.dumps({"tileset": tileset, **more}))

    def test_a_tiled_world_is_not_extended_with_other_art(self):
        command = "-o a.world --packs packs --query pack=mine --chunks 0,0,1,"
        self.write_painted_pack({"road": 0})
        self.export(f"{command}1")
        self.export(f"{command}2")
        before = self.files("a")
        self.write_painted_pack({"road": 1, "forest": 2})
        self.assertIn("whose art is", self.export(f"{command}3", code=REFUSED))
        self.assertEqual(self.files("a"), before)

    def test_buildings_can_be_entered_in_a_world_drawn_by_a_pack_with_other_interiors(self):
        interiors = {"rooms": [{"name": "den"}], "plans": [{"kind": "hut", "floors": [["den"]]}]}
        self.write_painted_pack({"road": 0}, interiors=interiors)
        city = json.loads(self.get("/nearest?kind=city"))["places"][0]
        area = f"/area?pack=mine&x={city['x'] - 20}&y={city['y'] - 20}&width=40&height=40"
        buildings = json.loads(self.get("--packs", "packs", area))["buildings"]
        link = next(building["interior"] for building in buildings if "interior" in building)
        self.assertIn("pack=mine", link)
        self.get("--packs", "packs", link)
        self.get("--packs", "packs", "/dungeon?algo=building&pack=mine&kind=hut")

    def test_what_release_1_began_resumes_in_its_generation(self):
        shutil.copytree(RELEASED, self.folder, dirs_exist_ok=True)
        begun, begun_rows = pictures(self.files("tiles")), tiles_in(self.folder / "map.mbtiles.part")
        command = "--zoom 18 --area 0,0,400,400 --query seed=7&style=flat"
        self.assertIn("different export", self.export(f"-o tiles {command}&generation=2", code=REFUSED))
        self.assertEqual(written(self.export(f"-o tiles {command}")), LONG_COUNT - len(begun))
        self.assertEqual(written(self.export(f"-o map.mbtiles {command}")), LONG_COUNT - len(begun_rows))
        self.export(f"-o first.mbtiles {command}&generation=1")
        first = tiles_in(self.folder / "first.mbtiles")
        self.assertTrue(tiles_in(self.folder / "map.mbtiles") == first | begun_rows)
        self.assertTrue(
            pictures(self.files("tiles")) == {"%d/%d/%d.png" % at: png for at, png in first.items()} | begun
        )

    def test_maps_added_to_an_older_tiled_world_bring_their_own_tileset(self):
        shutil.copytree(RELEASED, self.folder, dirs_exist_ok=True)
        self.export("-o home.world --chunks 0,0,2,1 --query seed=7")
        files = self.files("home")
        made, expected = json.loads(files["chunk_1_0.tmj"]), json.loads(
            self.get("/chunk/1/0.tmj?seed=7&generation=1")
        )
        self.assertEqual(made["layers"], expected["layers"])
        self.assertEqual(files[made["tilesets"][0]["image"]], self.get("/tileset.png"))
        self.assertEqual(files["tileset.png"], (RELEASED / "home/tileset.png").read_bytes())

    def test_a_tiled_world_appears_last_and_has_one_writer(self):
        command = "-o a.world --chunks 0,0,256,256 --threads 1"
        process = self.start_export(command, (self.folder / "a/chunk_0_0.tmj").exists)
        self.assertIn("another export is writing", self.export(command, code=SYSTEM))
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertFalse((self.folder / "a.world").exists())

    def test_a_full_disk_leaves_no_part_of_a_file(self):
        def limit(size):
            return {
                "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
                "restore_signals": False,  # Python ignores SIGXFSZ, so the write fails instead.
            }

        self.assertIn("cannot write tiles/", self.export(f"-o tiles {SMALL}", code=SYSTEM, **limit(300)))
        self.assertEqual(list(self.files()), [f"tiles/{MANIFEST}"])
        self.assertIn("cannot write", self.export(f"-o a.mbtiles {LONG}", code=SYSTEM, **limit(30_000)))
        self.assertFalse((self.folder / "a.mbtiles").exists())
        self.export(f"-o a.mbtiles {LONG}")
        self.assertEqual(len(tiles_in(self.folder / "a.mbtiles")), LONG_COUNT)

    def test_a_terminal_shows_progress_and_an_estimate(self):
        _, screen = self.start_on_terminal("export", "-o", "tiles", *ENDLESS.split())
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 4096)
        self.assertRegex(
            shown.decode(), r"\d+ of 1048576 tiles \(0%\), \d+ a second, about \d+:\d\d:\d\d left"
        )

    def test_a_bad_plan_is_refused_before_anything_is_written(self):
        for command, words in [
            ("--zoom 0", "give -o"),
            ("-o t", "--zoom 0-4"),
            ("-o t.tif --zoom 0", "cannot be a .tif file"),
            ("-o t.mbtiles --zoom 0 --theme dark", "only for a folder"),
            ("-o t --zoom 19", "--zoom must be an integer from 0 to 18"),
            ("-o t --zoom -1", 'not "-1"'),
            ("-o t --zoom 3-2", "smaller zoom first"),
            ("-o t --zoom 1-2-3", "--zoom must be MIN[-MAX]"),
            ("-o t --zoom 14", "268435456 tiles"),
            ("-o t --zoom 1 --area 0,0,5", "--area must be X,Y,WIDTH,HEIGHT"),
            ("-o t --zoom 1 --area 0,0,0,5", "WIDTH must be an integer from 1"),
            ("-o t --zoom 1 --area 2097151,0,2,1", "must end by column and row 2097151"),
            ("-o t --chunks 0,0,1,1", ".world"),
            ("-o t.world --zoom 1", "takes --chunks"),
            ("-o t.world --chunks 0,0,257,256", "at most 65536"),
            ("-o .world --chunks 0,0,1,1", "start with a dot"),
        ]:
            self.assertIn(words, self.export(command, code=USAGE))
        for query, words in [("sede=1", "did you mean seed?"), ("version=1-0", "version must be")]:
            self.assertIn(words, self.export(f"-o t --zoom 1 --query {query}", code=REFUSED))
        self.assertIn("format=mvt", self.export("-o t --zoom 0 --theme dark", code=REFUSED))
        self.assertIn("parchment", self.export("-o t --zoom 0 --query format=mvt --theme pink", code=REFUSED))
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()

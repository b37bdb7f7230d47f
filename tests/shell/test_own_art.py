"""A pack's own art, through the program: every picture and format shows its pixels, and Tiled agrees."""
import base64
import http.client
import io
import json
import os
import random
import subprocess
import unittest
import zipfile

from PIL import Image
from program import REFUSED, ProgramTest

SIZE, COLUMNS, ROWS = 24, 10, 8
CLEAR_TILE, HALF_CLEAR_TILE = 78, 79
BLOB_MASKS = [
    0,
    1,
    4,
    5,
    7,
    16,
    17,
    20,
    21,
    23,
    28,
    29,
    31,
    64,
    65,
    68,
    69,
    71,
    80,
    81,
    84,
    85,
    87,
    92,
    93,
    95,
]
BLOB_MASKS += [
    112,
    113,
    116,
    117,
    119,
    124,
    125,
    127,
    193,
    197,
    199,
    209,
    213,
    215,
    221,
    223,
    241,
    245,
    247,
    253,
    255,
]
LEVEL = "algo=rooms&seed=3&width=40&height=26&pack=mine"
AREA = "seed=dragon&x=-20&y=-15&width=40&height=30&pack=mine"
TURNING = {"neighbors": {"n": "not_this", "e": "not_this"}, "transform": "rotated_mirror", "sprite": 5}


def make_sheet():
    """Noise, so that no tile is like another or like itself turned."""
    size = (COLUMNS * SIZE, ROWS * SIZE)
    sheet = Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3)).convert("RGBA")
    sheet.paste((0, 0, 0, 0), box_of(CLEAR_TILE))
    left, top, right, _ = box_of(HALF_CLEAR_TILE)
    sheet.paste((0, 0, 0, 0), (left, top, right, top + SIZE // 2))
    return sheet


def box_of(index, columns=COLUMNS, size=SIZE):
    x, y = index % columns * size, index // columns * size
    return (x, y, x + size, y + size)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGBA")


SHEET = make_sheet()
TILES = [SHEET.crop(box_of(index)) for index in range(COLUMNS * ROWS)]
NUMBERS = {tile.tobytes(): index for index, tile in enumerate(TILES)}


class OwnArt(ProgramTest):
    def write(self, tileset, files=None, **more):
        self.pack = self.folder / "packs/mine"
        (self.pack / "art").mkdir(parents=True, exist_ok=True)
        SHEET.save(self.pack / "art/tiles.png")
        (self.pack / "pack.json").write_text(json.dumps({"tileset": tileset, **more}, indent=1))
        for name, text in (files or {}).items():
            (self.pack / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def name(self, tiles, **more):
        self.write({"image": "art/tiles.png", "tile_size": SIZE, "tiles": tiles}, **more)

    def ask(self, target, *arguments):
        return self.get("--packs", "packs", target, *arguments)

    def cells(self, route, query):
        """The map, and for each cell its name, mask, picture and the number of the tile that that is."""
        found = json.loads(self.ask(f"{route}?{query}&include=autotile"))
        picture = opened(self.ask(f"{route}.png?{query}&style=sprites&scale={SIZE}"))
        crops = [picture.crop(box_of(i, found["width"])) for i in range(len(found["tiles"]))]
        names = [found["legend"][tile]["name"] for tile in found["tiles"]]
        return found, list(
            zip(names, found["autotile"], crops, (NUMBERS.get(crop.tobytes()) for crop in crops))
        )

    def shown(self, cells, name):
        return {number for own, _, _, number in cells if own == name}

    def expect_tiled_agrees(self, route, query):
        picture = opened(self.ask(f"{route}.png?{query}&style=sprites&scale={SIZE}"))
        zipfile.ZipFile(io.BytesIO(self.ask(f"{route}.zip?{query}"))).extractall(self.folder)
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder)}
        for name in ("map.tmx", "map.tmj"):
            subprocess.run(
                ["tmxrasterizer", name, "out.png"], cwd=self.folder, env=environment, capture_output=True
            )
            self.assertTrue(
                opened((self.folder / "out.png").read_bytes()).tobytes() == picture.tobytes(), name
            )
            (self.folder / "out.png").unlink()

    def refusal(self):
        done = self.run_program("check", "packs/mine", code=REFUSED, timeout=20)
        return (done.stdout + done.stderr).decode()

    def test_variants_blobs_and_what_is_left_to_the_built_in_art(self):
        self.name({"Floor": [60, 61, 62], "wall": {"blob": 10}, "start": HALF_CLEAR_TILE, "monster": 7})
        level, cells = self.cells("/dungeon", LEVEL + "&monsters=3")
        self.assertEqual(self.shown(cells, "floor"), {60, 61, 62, 7})
        self.assertEqual(self.shown(cells, "exit"), {None})
        for i, (name, mask, crop, number) in enumerate(cells):
            if name == "wall" and 0 < i % 40 < 39 and 0 < i // 40 < 25:
                self.assertEqual(number, 10 + BLOB_MASKS.index(mask))
            if name == "start":
                self.assertIn(
                    crop, [Image.alpha_composite(TILES[n], TILES[HALF_CLEAR_TILE]) for n in (60, 61, 62)]
                )
        self.expect_tiled_agrees("/dungeon", LEVEL + "&monsters=3")
        tiled = json.loads(self.ask(f"/dungeon.tmj?{LEVEL}"))
        solid = {tile["id"] + 1 for tile in tiled["tilesets"][0]["tiles"]}
        self.assertEqual(
            [gid in solid for gid in tiled["layers"][2]["data"]], [cell[0] == "wall" for cell in cells]
        )

    def test_the_world_has_terrains_paths_and_buildings(self):
        house = {"block": [[70, 71, 72], [73, 74, 75]]}
        self.name(
            {
                "field": [0, 1],
                "road": {"path": 20},
                "house": house,
                "forest": {"default": CLEAR_TILE, "on": "field"},
            }
        )
        area, cells = self.cells("/area", AREA)
        self.assertEqual(self.shown(cells, "field") | self.shown(cells, "forest"), {0, 1})
        for name, mask, _, number in cells:
            if name == "road":
                self.assertEqual(number, 20 + sum(1 << side for side in range(4) if mask >> 2 * side & 1))
        houses = [
            b
            for b in area["buildings"]
            if b["kind"] == "house" and b["size"] == 2 and b["x"] < 19 and b["y"] < 14
        ]
        self.assertTrue(houses)
        for building in houses:
            at = (building["y"] + 15) * 40 + building["x"] + 20
            self.assertEqual([cells[at + step][3] for step in (0, 1, 40, 41)], [70, 72, 73, 75])
        self.expect_tiled_agrees("/area", AREA)
        tile = self.ask("/tiles/18/131072/131072.png?seed=dragon&pack=mine")
        window = self.ask("/area.png?seed=dragon&pack=mine&x=0&y=0&width=16&height=16&style=sprites&scale=16")
        self.assertEqual(opened(tile), opened(window))

    def test_rules_choose_and_turn_tiles(self):
        rules = {
            "floor": {
                "default": 2,
                "rules": [TURNING, {**TURNING, "neighbors": {"w": "not_this", "ne": "this"}}],
            }
        }
        self.name({"wall": 0}, rules=rules)
        level, cells = self.cells("/dungeon", LEVEL)
        self.assertGreater(len(set(level["rule_transform"])), 4)
        for (_, _, crop, _), sprite, turn in zip(cells, level["rule_sprite"], level["rule_transform"]):
            if sprite >= 0:
                tile = TILES[sprite].transpose(Image.FLIP_LEFT_RIGHT) if turn & 4 else TILES[sprite]
                tile = tile.transpose(Image.FLIP_TOP_BOTTOM) if turn & 8 else tile
                self.assertEqual(crop, tile.rotate(-90 * (turn & 3)))
        self.expect_tiled_agrees("/dungeon", LEVEL)
        self.name({"field": rules["floor"]})
        self.assertLessEqual({2, 5, None}, self.shown(self.cells("/area", AREA)[1], "field"))
        self.expect_tiled_agrees("/area", AREA)

    def test_a_requests_rules_are_applied_or_refused(self):
        self.name({"wall": 0})
        daemon = self.start("serve", "--port", "0", "--packs", "packs", stdout=subprocess.PIPE)
        connection = http.client.HTTPConnection(
            "127.0.0.1", int(daemon.stdout.readline().rpartition(b":")[2])
        )
        self.addCleanup(connection.close)

        def post(target, sprite, status):
            connection.request("POST", target, json.dumps({"rules": {"wall": {"default": sprite}}}))
            reply = connection.getresponse()
            self.assertEqual(reply.status, status, target)
            return reply.read()

        self.assertEqual(
            opened(post(f"/dungeon.png?{LEVEL}&style=sprites", 9, 200)).crop(box_of(0)), TILES[9]
        )
        self.assertIn(b"no sprite 80", post(f"/dungeon.tmj?{LEVEL}", 80, 400))
        self.assertIn(b"style=sprites", post(f"/dungeon.png?{LEVEL}", 9, 400))
        for suffix in ("png?style=sprites", "tmx", "zip", "dd2vtt", "txt"):
            self.assertIn(b"rules", post(f"/dungeon.{suffix}", 9, 400))

    def test_a_tabletop_picture_hides_secret_doors_in_the_packs_wall(self):
        self.name({"floor": 1}, rules={"wall": {"default": 3}, "secret_door": {"default": 4}})
        query = LEVEL + "&secrets=2"
        secrets = [door for door in json.loads(self.ask(f"/dungeon?{query}"))["doors"] if door.get("secret")]
        table = json.loads(self.ask(f"/dungeon.dd2vtt?{query}"))
        self.assertEqual(table["resolution"]["pixels_per_grid"], 3 * SIZE)
        picture = opened(base64.b64decode(table["image"])).reduce(3)
        self.assertEqual(
            {NUMBERS[picture.crop(box_of(d["y"] * 40 + d["x"], 40)).tobytes()] for d in secrets}, {3}
        )

    def test_the_tileset_keeps_the_packs_numbers_and_art_changes_no_version(self):
        self.name({"wall": 0})
        atlas = opened(self.ask("/tileset.png?pack=mine"))
        self.assertEqual(
            [NUMBERS[atlas.crop(box_of(i, atlas.width // SIZE)).tobytes()] for i in range(80)],
            list(range(80)),
        )
        for target in ("/dungeon?algo=tree&seed=1", "/dungeon?algo=cave&seed=1", "/chunk/0/0?seed=1"):
            ours, plain = (json.loads(self.ask(target + more)) for more in ("&pack=mine", ""))
            self.assertEqual((ours["version"], ours["tiles"]), (plain["version"], plain["tiles"]))

    def test_tiled_tilesets_read_alike_however_they_were_saved(self):
        wang = "".join(
            f'<wangtile tileid="{10 + i}" wangid="{",".join(str(mask >> bit & 1) for bit in range(8))}"/>'
            for i, mask in enumerate(BLOB_MASKS[1:], 1)
        )
        tsx = f"""<?xml version="1.0"?>
<tileset name="t" tilewidth="{SIZE}" tileheight="{SIZE}" tilecount="80" columns="10">
 <image source="./tiles.png" width="240" height="192"/>
 <tile id="60" type="floor"/><tile id="61" type="floor"/><tile id="62" type="floor" probability="0"/>
 <wangsets><wangset name="Wall" type="mixed" tile="10">
  <wangcolor name="" color="#ff0000" tile="-1" probability="1"/>{wang}
 </wangset></wangsets>
</tileset>"""
        target = f"/dungeon.png?{LEVEL}&style=sprites"
        self.name({"floor": [60, 61], "wall": {"blob": 10}})
        expected = opened(self.ask(target))
        self.write("art/t.tsx", {"art/t.tsx": tsx})
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder)}
        command = ["tiled", "--export-tileset", "json", "art/t.tsx", "art/saved.json"]
        subprocess.run(command, cwd=self.pack, env=environment, capture_output=True, check=True)
        tsj = (self.pack / "art/saved.json").read_text()
        spellings = {
            "art/t.tsx": tsx,
            "art/Newer.TSX": "\ufeff" + tsx.replace('type="floor"', 'class="floor"').replace("\n", "\r\n"),
            "art/wide.tsx": tsx.replace("./", "..\\art\\").encode("utf-16"),
            "art/t.tsj": tsj,
            "art/saved.json": tsj,
        }
        for name, text in spellings.items():
            for tileset in (name, {"tiled": name}):
                with self.subTest(tileset):
                    self.write(tileset, {name: text})
                    self.assertEqual(opened(self.ask(target)), expected)

    def test_every_kind_of_png_gives_its_samples(self):
        self.name({"wall": 0})
        for mode in ("RGB", "P", "L", "LA", "1"):
            SHEET.convert("RGB").convert(mode).save(self.pack / "art/tiles.png")
            expected = opened((self.pack / "art/tiles.png").read_bytes()).crop(box_of(0))
            self.assertEqual(
                opened(self.ask(f"/dungeon.png?{LEVEL}&style=sprites")).crop(box_of(0)), expected, mode
            )

    def test_mistakes_are_named(self):
        head = f'<tileset tilewidth="{SIZE}" tileheight="{SIZE}">\n'
        SHEET.save(self.folder / "outside.png")
        for text, message in [
            (head + '<image source="../../outside.png"/></tileset>', "outside the pack"),
            (head + f'<image source="{self.folder}/outside.png"/></tileset>', "outside the pack"),
            (head + '<image source="gone.png"/></tileset>', 'no file "gone.png"'),
            (head + '<image source="pack.json"/></tileset>', "pack.json: not a PNG"),
            (head + '<image source="art/tiles.png"/><tile id="80" type="a"/></tileset>', "no tile 80"),
            (head + '<tile id="x"/></tileset>', "t.tsx:2:1: id: expected an integer"),
            (head + "<tile></tileset>", "t.tsx:2:9: not XML: mismatched tag"),
            ('<!DOCTYPE t [<!ENTITY a SYSTEM "pack.json">]>' + head + "&a;</tileset>", "may declare nothing"),
            ('<tileset tilewidth="16" tileheight="32"/>', "must be square"),
            ("<a>" * 100, "limit"),
            ("<map/>", "expected a Tiled tileset"),
        ]:
            self.write("t.tsx", {"t.tsx": text})
            self.assertIn(message, self.refusal())
        for tiles, message in [
            ({"wall": 80}, "pack.json:6:4: tileset.tiles.wall: there is no tile 80"),
            ({"wall": {"blob": 40}}, "there is no tile 86"),
            ({"wall": {"path": [1, 2]}}, "expected 16 pieces"),
            ({"wall": {"block": [[1, 2], [3]]}}, "first row has 2"),
            ({"wall": {"rules": [{"neighbors": {"3,0": "this"}, "sprite": 1}]}}, "at most 2 cells"),
            ({"wall": {}}, "needs a tile"),
        ]:
            self.name(tiles)
            self.assertIn(message, self.refusal())
        self.name({"flor": 0})
        self.assertIn("did you mean floor", self.run_program("check", "packs/mine").stdout.decode())
        whole = (self.pack / "art/tiles.png").read_bytes()
        (self.pack / "art/tiles.png").write_bytes(whole[:2000])
        self.assertIn("art/tiles.png: the PNG is damaged", self.refusal())
        Image.new("1", (5000, 5000)).save(self.pack / "art/tiles.png")
        self.assertIn("5000x5000 is more than the limit", self.refusal())


if __name__ == "__main__":
    unittest.main()

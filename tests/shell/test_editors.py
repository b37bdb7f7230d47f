"""Prefabs from Tiled, LDtk and paint programs, and the first pack.json."""
import base64
import gzip
import io
import json
import struct
import unittest
import zlib

from PIL import Image

from editor_files import (
    GIDS,
    ROOM,
    TILES,
    WALLS,
    EditorTest,
    csv,
    layer,
    ldtk,
    ldtk_level,
    only,
    tmj,
    tmx,
)
from program import REFUSED

RAW = struct.pack(f"<{len(GIDS)}I", *GIDS)
# A Zstandard frame of one stored block.
ZSTD = b"\x28\xb5\x2f\xfd\x20" + bytes([len(RAW)]) + (len(RAW) << 3 | 1).to_bytes(3, "little") + RAW
PACKED = {"": RAW, "zlib": zlib.compress(RAW), "gzip": gzip.compress(RAW), "zstd": ZSTD}


def png(rows, colors):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([colors[cell] for row in rows for cell in row])
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


PICTURE = png(ROOM, {"#": (0, 0, 0, 255), ".": (255, 255, 255, 255)})


def names(level):
    legend = {tile["id"]: tile["name"] for tile in level["legend"]}
    tiles = level["tiles"]
    return [legend[tile] for tile in (sum(tiles, []) if isinstance(tiles[0], list) else tiles)]


def rows(level):
    text = "".join("#" if name == "wall" else "." for name in names(level))
    return [text[at:][: level["width"]] for at in range(0, len(text), level["width"])]


def spot(thing):
    return thing["x"], thing["y"]


class Editors(EditorTest):
    def test_every_encoding_gives_the_same_room(self):
        elements = "".join(f'<tile gid="{gid}"/>' for gid in GIDS)
        chunk = {"x": -7, "y": -3, "width": 5, "height": 5}
        place = " ".join(f'{key}="{value}"' for key, value in chunk.items())
        chunks = f'<layer><data encoding="csv"><chunk {place}>{csv(GIDS)}</chunk></data></layer>'
        cases = [
            {"a.tmx": tmx(f"<group><group>{layer()}</group></group>")},
            {"a.tmx": tmx(f"<layer><data>{elements}</data></layer>")},
            {"a.tmx": tmx(chunks, more='infinite="1" width="30" height="20"')},
            {
                "r/a.tmx": tmx(layer(), '<tileset firstgid="1" source="../t.tsx"/>'),
                "t.tsx": TILES,
            },
            {"a.json": tmj({"data": GIDS}), "tiles.png": PICTURE, "other.json": "[]"},
            {"a.tmj": tmj({"chunks": [{**chunk, "data": GIDS}]}, infinite=True)},
            {"a.tmx": tmx(layer(WALLS, "Wall tiles"))},
            {"a.ldtk": ldtk(levels=[ldtk_level("A", WALLS)])},
        ]
        for compression, data in PACKED.items():
            text = base64.b64encode(data).decode()
            element = f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'
            cases.append({"a.tmx": tmx(f"<layer>{element}</layer>")})
            cases.append({"a.tmj": tmj({"encoding": "base64", "compression": compression, "data": text})})
        for files in cases:
            with self.subTest(files):
                self.assertEqual(rows(self.level(files)), ROOM)

    def test_tiles_mean_what_their_class_layer_or_the_legend_says(self):
        layers = layer() + layer(only(3, 0, 6)) + layer(only(4, 7)) + layer(only(5, 1, 16))
        layers += layer(only(1, 17), "Rugs") + layer(only(1, 18), "wall_shadows")
        layers += '<objectgroup><object type="start" x="28" y="12"/><object type="exit" x="28" y="20"/>'
        layers += "</objectgroup>"
        legend = {"~": {"name": "pool", "kind": "ground", "matches": "t:4"}}
        legend["r"] = {"name": "rug", "kind": "ground", "matches": "rugs"}
        cells = names(self.level({"a.tmx": tmx(layers), "pack.json": {"legend": legend}}))
        self.assertEqual(
            [cells[i] for i in (0, 6, 7, 1, 17)],
            ["wall", "moss", "wall", "pool", "rug"],
        )
        self.assertNotEqual(cells[18], "wall")

    def test_objects_are_entities_stairs_and_walls(self):
        objects = """<objectgroup offsetx="8"><object type="Player" x="4.5" y="12"/>
            <object name="Exit" x="16" y="24" width="8" height="8"/><object template="b.tx" x="16" y="16"/>
            <object type="torch" x="0" y="0"/></objectgroup>
            <objectgroup name="Collision"><object x="7" y="16" width="10" height="16"/></objectgroup>"""
        template = '<template><object type="bat" gid="1" width="8" height="8"/></template>'
        files = {"a.tmx": tmx(layer() + objects), "b.tx": template}
        level = self.level(files)
        self.assertEqual((spot(level["start"]), spot(level["exit"])), ((1, 1), (3, 3)))
        self.assertEqual([(one["type"], spot(one)) for one in level["entities"]], [("bat", (3, 1))])
        self.assertEqual(rows(level), ["#####", "#...#", "###.#", "##..#", "#####"])
        self.assertIn("a.tmx:1:2: torch is left out", self.check(files))

    def test_a_level_that_was_written_reads_back(self):
        for query in (
            "digger",
            "rooms&corridor_width=2&monsters=4",
            "tree",
            "islands",
            "jigsaw",
        ):
            level = json.loads(self.get(f"/dungeon?seed=3&algo={query}"))
            for suffix in "tmx", "tmj":
                with self.subTest(query=query, suffix=suffix):
                    again = self.level({f"a.{suffix}": self.get(f"/dungeon.{suffix}?seed=3&algo={query}")})
                    self.assertEqual(
                        [pair for pair in zip(names(again), names(level)) if len(set(pair)) > 1],
                        [],
                    )
                    self.assertEqual(*[sorted(map(spot, one["entities"])) for one in (again, level)])

    def test_ldtk_levels_values_and_entities(self):
        mob = {
            "__identifier": "Mob",
            "px": [12, 32],
            "__pivot": [0.5, 1],
            "width": 8,
            "height": 8,
        }
        values = [3 if cell == 7 else value for cell, value in enumerate(WALLS)]
        outside = {"externalRelPath": "a/B.ldtkl", "layerInstances": None}
        files = {
            "a.ldtk": ldtk(worlds=[{"levels": [outside]}]),
            "a/B.ldtkl": ldtk_level("B", values, [mob]),
        }
        level = self.level(files)
        self.assertEqual((names(level)[7], level["rooms"][0]["prefab"]), ("ladder", "a.ldtk#B"))
        self.assertEqual([(one["type"], spot(one)) for one in level["entities"]], [("Mob", (1, 3))])
        two = ldtk(levels=[ldtk_level("A", WALLS), ldtk_level("B", values)])
        self.assertIn("2 prefabs", self.check({"a.ldtk": two, "a/backups/a.ldtk": "old"}))

    def test_each_colour_is_a_tile_unless_the_legend_has_it(self):
        self.assertEqual(names(self.level({"a.png": PICTURE}))[12], "color_000000")
        legend = {
            "#": {"name": "wall", "matches": "#000000"},
            ".": {"name": "floor", "color": "#fff"},
        }
        self.assertEqual(rows(self.level({"a.png": PICTURE, "pack.json": {"legend": legend}})), ROOM)

    def test_the_names_of_files_do_not_move_a_level(self):
        one, other = tmx(layer() + layer(only(3, 6))), tmx(layer() + layer(only(3, 7))).replace("moss", "ash")
        levels = [
            self.level({"a.tmx": one, "b.tmx": other}),
            self.level({"b.tmx": one, "a.tmx": other}),
        ]
        self.assertEqual(*[(level["version"], level["tiles"], level["legend"]) for level in levels])

    def test_a_text_is_split_at_blank_lines(self):
        manifest = {"prefabs": [{"files": "a.txt", "split": True}]}
        self.assertIn(
            "2 prefabs",
            self.check({"a.txt": "\r\n...\r\n \r\n\r\n..\r\n..", "pack.json": manifest}),
        )
        self.assertIn(
            "a.txt#2:4:2: '?'",
            self.check({"a.txt": "...\n\n..\n.?\n", "pack.json": manifest}, REFUSED),
        )

    def test_stray_files_are_no_rooms(self):
        strays = {
            "b.tmx": "junk",
            "c.png": PICTURE,
            "d.json": tmj({"data": GIDS}),
            "e.ldtk": "junk",
        }
        self.assertEqual(*[self.level({"a.txt": "...", **more})["version"] for more in ({}, strays)])
        pack = self.write({"pack.json": {"rules": {"wall": {"default": 1}}}, **strays})
        self.assertIn(b"no prefabs", self.run_program("check", pack, timeout=60).stdout)
        pack = self.write({"c.png": PICTURE, "c.psd": ""})
        self.assertIn(
            b"no prefab files",
            self.run_program("check", pack, code=REFUSED, timeout=60).stdout,
        )
        named = {"prefabs": {"files": ["*", "*.png"]}}
        self.assertIn("2 prefabs", self.check({"a.txt": "...", **strays, "pack.json": named}))

    def test_faults_name_the_file_and_the_place(self):
        (self.folder / "t.tsx").write_text(TILES)
        far = "".join(f'<chunk x="{x}" width="1" height="1">1</chunk>' for x in (0, 1 << 20))
        colors = png([range(250)], [(200, i, 0, 255) for i in range(250)])
        cases = [
            (
                "a.tmx",
                tmx(layer(), f'<tileset source="{path}"/>'),
                "is outside the pack",
            )
            for path in ("../../t.tsx", self.folder / "t.tsx")
        ] + [
            (
                "a.ldtk",
                ldtk(levels=[{"externalRelPath": "../b.ldtkl"}]),
                "is outside the pack",
            ),
            ("a.tmx", tmx(layer(GIDS[1:])), ":3:38: expected 25 tiles"),
            ("a.tmx", tmx(layer(), ""), "tile 2, at 0,0, is in no tileset"),
            (
                "a.tmx",
                tmx("", more='orientation="hexagonal"'),
                "only orthogonal and isometric",
            ),
            (
                "a.tmx",
                tmx("", more='width="2000" height="1"'),
                "1 to 1024 cells a side",
            ),
            (
                "a.tmx",
                tmx(
                    f'<layer><data encoding="csv">{far}</data></layer>',
                    more='infinite="1"',
                ),
                "a side",
            ),
            (
                "a.tmj",
                tmj({"encoding": "base64", "compression": "zlib", "data": "AAAA"}),
                "layers[0]: the zlib",
            ),
            (
                "a.ldtk",
                ldtk(levels=[ldtk_level("A", [1])]),
                "levels[0].layerInstances[1]: intGridCsv",
            ),
            ("a.png", colors, "limit of 240"),
        ]
        for name, data, part in cases:
            with self.subTest(part):
                said = self.check({name: data}, REFUSED)
                self.assertTrue(said.startswith(name) and part in said, said)

    def test_init_writes_a_legend_that_reads_and_never_writes_over_one(self):
        for files, wanted in [
            (
                {"a.txt": '.."\\\n.gG.\n'},
                {"ground_22", "ground_5c", "actor_67", "actor_47"},
            ),
            ({"a.tmx": tmx(layer() + layer(only(3, 6)))}, {"moss"}),
            ({"a.png": PICTURE}, {"color_000000", "color_ffffff"}),
        ]:
            pack = self.write(files)
            self.run_program("check", "--init", pack, "fixed", timeout=60)
            (written := json.loads((pack / "pack.json").read_text()))["comment"] = "mine"
            self.assertEqual({entry["name"] for entry in written["legend"].values()}, wanted)
            (pack / "pack.json").write_text(json.dumps(written))
            self.run_program("check", "--init", pack, code=REFUSED, timeout=60)
            self.assertEqual(json.loads((pack / "pack.json").read_text()), written)


if __name__ == "__main__":
    unittest.main()

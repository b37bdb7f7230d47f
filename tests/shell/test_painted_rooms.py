"""Rooms from Tiled keep their own tiles, and entities from Tiled and LDtk their own properties."""
import io
import json
import os
import random
import subprocess
import unittest
import zipfile

from PIL import Image, ImageChops

from editor_files import WALLS, EditorTest, layer, ldtk, ldtk_level, only, tmj, tmx
from program import REFUSED

SIZE = 8
ROUNDING = 2  # Where a pixel is partly clear.
ACROSS, DIAGONAL = 1 << 31, 1 << 29
FLOOR, WALL, RUG, BAT = 1, 2, 3, 4
TILESET = f"""<tileset firstgid="1" name="t" tilewidth="{SIZE}" tileheight="{SIZE}" margin="1" spacing="2">
    <image source="t.png" trans="ff00ff"/>
    <tile id="3" type="bat"><properties><property name="wings" type="int" value="2"/>
    <property name="hp" type="int" value="1"/></properties></tile></tileset>"""
STAIRS = '<object type="start" x="12" y="12"/><object type="exit" x="28" y="28"/>'


def sheet(seed=1, size=SIZE):
    """Four tiles of noise, so that any flip shows. The last two have holes."""
    rng = random.Random(seed)
    image = Image.new("RGB", (4 * (size + 2), size + 2))
    noise = [tuple(rng.randrange(255) for _ in "rgb") for _ in range(image.width * image.height)]
    holes = [at % image.width > image.width / 2 and rng.random() < 0.5 for at in range(len(noise))]
    image.putdata([(255, 0, 255) if hole else color for color, hole in zip(noise, holes)])
    out = io.BytesIO()
    image.save(out, "PNG")
    return out.getvalue()


def painted_room(objects=""):
    rng = random.Random(2)
    floors, walls = ([gid | rng.getrandbits(3) << 29 for _ in WALLS] for gid in (FLOOR, WALL))
    layers = layer(floors, "ground") + layer([gid * wall for gid, wall in zip(walls, WALLS)], "Walls")
    layers += layer(only(RUG | DIAGONAL, 7, 11), "Rugs")
    layers += layer(only(RUG, 13), "Notes").replace("<layer", '<layer visible="0"')
    return tmx(
        layers + f"<objectgroup>{objects}</objectgroup>",
        TILESET,
        'orientation="orthogonal" width="5" height="5"',
    )


def picture(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def cell(image, x, y):
    return image.crop((x * SIZE, y * SIZE, (x + 1) * SIZE, (y + 1) * SIZE)).tobytes()


def transformed(image, transform):
    for bit, flip in (4, Image.Transpose.FLIP_LEFT_RIGHT), (
        8,
        Image.Transpose.FLIP_TOP_BOTTOM,
    ):
        image = image.transpose(flip) if transform & bit else image
    return image.rotate(-90 * (transform & 3), expand=True)


class PaintedRooms(EditorTest):
    def drawn_by_tiled(self, path):
        home = {
            "QT_QPA_PLATFORM": "offscreen",
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.folder),
        }
        command = ["tmxrasterizer", "--no-smoothing", path, self.folder / "drawn.png"]
        subprocess.run(
            command,
            check=True,
            capture_output=True,
            env={**os.environ, **home},
            timeout=60,
        )
        return picture((self.folder / "drawn.png").read_bytes())

    def ask(self, url):
        return self.get(f"{url}&pack=mine", "--packs", self.folder / "packs")

    def assert_tiled_agrees(self, query):
        """Returns the picture of the level."""
        image = picture(self.ask(f"/dungeon.png?style=sprites&{query}"))
        zipfile.ZipFile(io.BytesIO(self.ask(f"/dungeon.zip?{query}"))).extractall(self.folder)
        one_way = [door for door in json.loads(self.ask(f"/dungeon?{query}"))["doors"] if "heading" in door]
        for name in "map.tmx", "map.tmj":
            difference = ImageChops.difference(self.drawn_by_tiled(self.folder / name), image)
            for x, y in ((door["x"], door["y"]) for door in one_way):  # Only a picture has their arrows.
                self.assertGreater(max(cell(difference, x, y)), ROUNDING)
                difference.paste((0, 0, 0), (x * SIZE, y * SIZE, (x + 1) * SIZE, (y + 1) * SIZE))
            self.assertLessEqual(max(difference.tobytes()), ROUNDING, name)
        return image

    def test_rooms_come_out_as_tiled_draws_them_under_every_transform(self):
        group = {"files": "*.tmx", "transforms": ["flip_x", "flip_y", "rotate"]}
        pack = self.write(
            {
                "a.tmx": painted_room(),
                "t.png": sheet(),
                "pack.json": {"prefabs": [group]},
            }
        )
        original = self.drawn_by_tiled(pack / "a.tmx")
        query = "algo=graph&rooms=80&locks=0&seed=1"
        level, image = json.loads(self.ask(f"/dungeon?{query}")), self.assert_tiled_agrees(query)
        shapes, kept, changed = set(), 0, 0
        for room in level["rooms"]:
            expected = transformed(original, room["transform"])
            shapes.add(expected.tobytes())
            for at, was_wall in enumerate(WALLS):  # The room's walls are the same under any transform.
                x, y = room["origin"]["x"] + at % 5, room["origin"]["y"] + at // 5
                is_same = cell(image, x, y) == cell(expected, at % 5, at // 5)
                self.assertEqual(
                    is_same,
                    level["tiles"][y * level["width"] + x] == 1 - was_wall,
                    (x, y),
                )
                kept, changed = kept + is_same, changed + (not is_same)
        self.assertEqual(len(shapes), 8)
        self.assertTrue(kept > changed > 0)

    def test_a_tiled_map_has_the_rooms_layers_and_numbers_and_reads_back(self):
        files = {"a.tmx": painted_room(STAIRS), "t.png": sheet()}
        level = self.level(files)
        written = self.ask("/dungeon.tmj?algo=fixed&seed=1")
        layers = {one["name"]: one.get("data") for one in json.loads(written)["layers"]}
        names = [
            "ground",
            "blend",
            "features",
            "room_ground",
            "Walls",
            "Rugs",
            "details",
            "entities",
            "markers",
        ]
        self.assertEqual(list(layers), names)
        self.assertEqual(layers["Rugs"], only(RUG | DIAGONAL, 7, 11))
        again = self.level({"a.tmj": written, "tileset.png": self.ask("/tileset.png?")})
        self.assertEqual(again["tiles"], level["tiles"])

    def test_art_moves_no_version_and_the_packs_own_tileset_is_held_once(self):
        room = painted_room(STAIRS)
        versions = {self.level({"a.tmx": room, **art})["version"] for art in ({}, {"t.png": sheet(5)})}
        self.assertEqual(len(versions), 1)
        for own, first_gid in (sheet(), 1), (sheet(7), 5):
            tsx = TILESET.replace("t.png", "own.png")
            self.write(
                {
                    "a.tmx": room,
                    "t.png": sheet(),
                    "own.png": own,
                    "own.tsx": tsx,
                    "pack.json": {"tileset": "own.tsx"},
                }
            )
            layers = json.loads(self.ask("/dungeon.tmj?algo=fixed"))["layers"]
            self.assertEqual(layers[5]["data"][7], first_gid + RUG - 1 | DIAGONAL)
            self.assert_tiled_agrees("algo=fixed")

    def test_an_entity_keeps_its_tile_while_it_appears(self):
        room = painted_room(STAIRS + f'<object gid="{BAT | ACROSS}" x="24" y="16" width="8" height="8"/>')
        original = self.drawn_by_tiled(self.write({"a.tmx": room, "t.png": sheet()}) / "a.tmx")
        self.assertEqual(cell(self.assert_tiled_agrees("algo=fixed"), 3, 1), cell(original, 3, 1))
        legend = {"b": {"name": "bat", "kind": "actor", "chance": 0}}
        self.write({"a.tmx": room, "t.png": sheet(), "pack.json": {"legend": legend}})
        self.assertNotEqual(cell(self.assert_tiled_agrees("algo=fixed"), 3, 1), cell(original, 3, 1))

    def test_tiles_that_cannot_be_kept_are_a_warning_and_nothing_outside_is_opened(
        self,
    ):
        (self.folder / "t.png").write_bytes(sheet())
        room = painted_room(STAIRS)
        self.write({"a.tmx": room})
        plain = self.ask("/dungeon.tmx?algo=fixed")
        for files, words in [
            ({"a.tmx": room}, 'no file "t.png"'),
            ({"a.tmx": room, "t.png": b"GIF89a"}, "t.png"),
            ({"a.tmx": room.replace("t.png", "../../t.png")}, "outside the pack"),
            (
                {"a.tmx": room.replace("t.png", str(self.folder / "t.png"))},
                "outside the pack",
            ),
            (
                {"a.tmx": room.replace('"8" margin', '"16" margin'), "t.png": sheet()},
                "tiles of 8x16",
            ),
        ]:
            with self.subTest(words):
                said = self.check(files)
                self.assertTrue(words in said and said.count("are not kept") == 1, said)
                self.assertEqual(self.ask("/dungeon.tmx?algo=fixed"), plain)

    def test_an_image_that_is_too_large_for_one_tile_still_serves_as_a_sheet(self):
        tilesets = f"""<tileset firstgid="1" name="t" tilewidth="{SIZE}" tileheight="{SIZE}">
            <image source="t.png"/></tileset>
            <tileset firstgid="9" name="c"><tile id="0"><image source="t.png"/></tile></tileset>"""
        layers = [layer([1] * 25, "FromSheet"), layer(only(9, 7), "FromOne")]
        for order in layers, layers[::-1]:
            said = self.check({"a.tmx": tmx("".join(order), tilesets), "t.png": sheet()})
            self.assertIn("where a cell is 8x8", said)
            level = self.ask("/dungeon.tmx?algo=fixed")
            self.assertTrue(b"FromSheet" in level and b"FromOne" not in level, level)


class OwnProperties(EditorTest):
    def properties(self, files):
        return [entity.get("properties") for entity in self.level(files)["entities"]]

    def test_an_objects_lie_over_its_templates_its_tiles_and_the_legends(self):
        own = """<property name="hp" type="int" value="7"/><property name="says">a&#10;"b"</property>
            <property name="speed" type="float" value="0.1"/>
            <property name="asleep" type="bool" value="true"/>
            <property name="loot" type="class"><properties><property name="gold" type="int" value="-3"/>
            </properties></property>"""
        objects = f'<object template="d/b.tx" x="24" y="16"><properties>{own}</properties></object>'
        objects += '<object type="bat" x="12" y="28"/>'
        template = f"""<template><tileset firstgid="1" source="../t.tsx"/><object gid="{BAT}"><properties>
            <property name="hp" type="int" value="5"/><property name="lair" value="7"/></properties>
            </object></template>"""
        legend = {
            "b": {
                "name": "bat",
                "kind": "actor",
                "properties": {"hp": 0, "wings": 0, "xp": 9},
            }
        }
        files = {
            "a.tmx": painted_room(STAIRS + objects),
            "d/b.tx": template,
            "t.tsx": TILESET,
        }
        expected = {
            "hp": 7,
            "says": 'a\n"b"',
            "speed": 0.1,
            "asleep": True,
            "lair": "7",
            "wings": 2,
            "xp": 9,
        }
        self.assertEqual(
            self.properties({**files, "pack.json": {"legend": legend}}),
            [{**expected, "loot": {"gold": -3}}, legend["b"]["properties"]],
        )
        for suffix in "tmx", "tmj":
            self.write({**files, "pack.json": {"legend": legend}})
            written = self.get(
                f"/dungeon.{suffix}?algo=fixed&pack=mine",
                "--packs",
                self.folder / "packs",
            )
            self.assertEqual(
                self.properties({f"a.{suffix}": written})[0],
                {**expected, "loot": '{"gold":-3}'},
            )

    def test_rooms_that_differ_only_in_properties_are_two_and_have_other_versions(self):
        def room(hp):
            thing = {
                "type": "rat",
                "x": 28,
                "y": 12,
                "properties": [{"name": "hp", "type": "int", "value": hp}],
            }
            return tmj(
                {"data": [1 + wall for wall in WALLS]},
                {"type": "objectgroup", "objects": [thing]},
            )

        self.assertEqual(self.properties({"a.tmj": room(3)}), [{"hp": 3}])
        self.assertNotEqual(*[self.level({"a.tmj": room(hp)})["version"] for hp in (3, 4)])
        self.assertIn(
            "2 prefabs",
            self.check({"a.tmj": room(3), "b.tmj": room(4), "c.tmj": room(3)}),
        )
        self.assertIn(
            "objects[0]: its properties take",
            self.check({"a.tmj": room("x" * 2000)}, REFUSED),
        )

    def test_ldtk_fields_reach_levels_and_landmarks(self):
        values = {
            "loot": ["Key", "Gold"],
            "asleep": False,
            "unset": None,
            "to": {"cx": 1, "cy": 2},
        }
        fields = [{"__identifier": name, "__value": value} for name, value in values.items()]
        project = ldtk(
            levels=[
                ldtk_level(
                    "A",
                    WALLS,
                    [{"__identifier": "Mob", "px": [8, 24], "fieldInstances": fields}],
                )
            ]
        )
        del values["unset"]
        self.assertEqual(self.properties({"a.ldtk": project}), [values])
        landmark = {"kind": "den", "files": "a.ldtk", "spacing": 100}
        packs = self.write({"a.ldtk": project, "pack.json": {"world": {"landmarks": [landmark]}}}).parent
        area = json.loads(
            self.get(
                "/area?x=-400&y=-400&width=800&height=800&seed=1&pack=mine",
                "--packs",
                packs,
            )
        )
        found = [entity["properties"] for entity in area["entities"] if entity["type"] == "Mob"]
        self.assertTrue(found and all(one == values for one in found), found)


if __name__ == "__main__":
    unittest.main()

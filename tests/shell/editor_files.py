"""Small files as Tiled and LDtk save them, and a pack to put them in."""
import json
import shutil

from program import ProgramTest

ROOM = ["#####", "#...#", "#.#.#", "#...#", "#####"]
FLIPPED = 0xE0000000
GIDS = [2 | FLIPPED if cell == "#" else 1 for row in ROOM for cell in row]
SOLID = '<tile id="1"><objectgroup><object width="8" height="8"/></objectgroup></tile>'
CLASSED = '<tile id="2" type="moss"/><tile id="3" class="Walls"/>'
TILES = f'<tileset firstgid="1" name="t">{SOLID}{CLASSED}</tileset>'


def csv(gids):
    return ",".join(map(str, gids))


def layer(gids=GIDS, name="a"):
    return f'<layer name="{name}" width="5" height="5"><data encoding="csv">{csv(gids)}</data></layer>'


def only(gid, *cells):
    return [gid if cell in cells else 0 for cell in range(25)]


def tmx(body, tiles=TILES, more='width="5" height="5"'):
    return f'<map {more} tilewidth="8" tileheight="8">\n{tiles}\n{body}</map>'


def tmj(*layers, **more):
    tile = {
        "id": 1,
        "properties": [{"name": "collides", "type": "bool", "value": True}],
    }
    size = {"width": 5, "height": 5, "tilewidth": 8, "tileheight": 8}
    layers = [{"type": "tilelayer", **one} for one in layers]
    return json.dumps(
        {
            **size,
            "tilesets": [{"firstgid": 1, "tiles": [tile]}],
            "layers": layers,
            **more,
        }
    )


def ldtk_level(name, values, entities=()):
    grid = {"__cWid": 5, "__cHei": 5, "__gridSize": 8}
    cells = {
        "__type": "IntGrid",
        "__identifier": "Collisions",
        "layerDefUid": 7,
        "intGridCsv": values,
    }
    things = {"__type": "Entities", "entityInstances": list(entities)}
    return {
        "identifier": name,
        "layerInstances": [{**grid, **things}, {**grid, **cells}],
    }


def ldtk(**levels):
    values = [
        {"value": 1, "identifier": "walls"},
        {"value": 3, "identifier": "ladder", "color": "#102030"},
    ]
    return json.dumps({"defs": {"layers": [{"uid": 7, "intGridValues": values}]}, **levels})


WALLS = [int(gid != 1) for gid in GIDS]


class EditorTest(ProgramTest):
    def write(self, files):
        pack = self.folder / "packs/mine"
        shutil.rmtree(pack.parent, ignore_errors=True)
        for name, data in files.items():
            (pack / name).parent.mkdir(parents=True, exist_ok=True)
            data = json.dumps(data) if isinstance(data, dict) else data
            (pack / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return pack

    def get(self, url, *options):
        return self.run_program("get", *options, url, timeout=60).stdout

    def level(self, files):
        return json.loads(
            self.get(
                "/dungeon?algo=fixed&pack=mine&seed=1",
                "--packs",
                self.write(files).parent,
            )
        )

    def check(self, files, code=0):
        return self.run_program("check", self.write(files), "fixed", code=code, timeout=60).stdout.decode()

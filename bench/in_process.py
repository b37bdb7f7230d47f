"""Generators and encoders on their own, beside the libraries that do the like."""

from typing import Iterator

import subjects
from rows import BENCH, Row, Target, probe, rot_js
from subjects import CHUNK, assignments

FOUR_FIELDS = Row("libtcod, four fields", probe("tcod-noise"))
NOISE_ALONE = "The peer makes noise and nothing else."

# The peer's generator, how many times faster to be, and what differs.
ROT_JS = {
    "digger": ("Digger", 50, "The peer is JavaScript, and chooses no start or exit."),
    "rooms": (
        "Uniform",
        10,
        "The peer is JavaScript, fills a tenth of the map, and digs straight corridors.",
    ),
    "cave": ("Cellular", 100, "The peer is JavaScript, and chooses no start or exit."),
    "maze": ("EllerMaze", 5, "The peer is JavaScript, and chooses no start or exit."),
}

# Nodes, cycles, and the time of Edgar-Unity 2.0.10 as a multiple of FOUR_FIELDS.
EDGAR = [(9, 3, 0.53), (17, 2, 1.1), (17, 4, 3.3), (41, 4, 2.6)]

PASSES: subjects.Settings = {
    "vaults": 4,
    "locks": 4,
    "floor": 1000,
    "monsters": 20,
    "traps": 20,
    "treasure": 20,
    "secrets": 4,
}


def level_per_cell(small: Row, cells: float) -> list[Target]:
    """For a row with `cells` times as many cells as `small`: at most twice the time and memory for each."""
    caveat = "Per cell."
    return [Target(small, 0.5, caveat, "cpu", cells), Target(small, 0.5, caveat, "memory", cells)]


def world() -> Iterator[Row]:
    caveat = "Integer noise by subdivision, less octaves finer than a cell, against simplex in floats."
    yield Row("four fields", probe("noise"), [Target(FOUR_FIELDS, 200, caveat)])
    for preset in subjects.presets():
        yield Row(
            f"land chunk, {preset}", probe("world", preset, CHUNK), [Target(FOUR_FIELDS, 50, NOISE_ALONE)]
        )
        yield Row(f"chunk round the home city, {preset}", probe("home", preset))
        small = Row(f"256x256, {preset}", probe("world", preset, 256))
        yield small
        yield Row(f"2048x2048, {preset}", probe("world", preset, 2048), level_per_cell(small, 64))
    plain = Row("land chunk, continents", probe("world", "continents", CHUNK))
    crowded = probe("world", "continents", CHUNK, BENCH / "packs/crowded")
    yield Row("land chunk, 20 each of terrains, scatter and landmarks", crowded, [Target(plain, 0.5)])


def dungeon_peers(algo: str, size: str, settings: subjects.Settings) -> list[Target]:
    if algo not in ROT_JS or size not in ("80x50", "256x256"):
        return []
    name, ratio, caveat = ROT_JS[algo]
    return [Target(Row(f"rot.js {name} {size}", rot_js(name, *settings.values())), ratio, caveat)]


def dungeon() -> Iterator[Row]:
    for algo, params in subjects.algorithms().items():
        rows: dict[str, Row] = {}
        for size, settings in subjects.sizes(params).items():
            targets = dungeon_peers(algo, size, settings)
            if size == "2048x2048":
                targets += level_per_cell(rows["256x256"], 64)
            rows[size] = Row(f"{algo} {size}", probe("dungeon", algo, *assignments(settings)), targets)
        yield from rows.values()
    for width, height in [(80, 50), (256, 256)]:
        peer = Row(f"libtcod BSP {width}x{height}", probe("tcod-bsp", width, height))
        target = Target(
            peer, 2, "The peer places no doors, start or exit, and lets corridors cut through rooms."
        )
        yield Row(
            f"bsp layout {width}x{height}",
            probe("layout", "bsp", f"width={width}", f"height={height}"),
            [target],
        )
    yield Row("wfc 48x48", probe("dungeon", "wfc", "width=48", "height=48"))
    yield from graphs()


def graphs() -> Iterator[Row]:
    for nodes, cycles, yardsticks in EDGAR:
        caveat = f"Edgar took {yardsticks} times as long as this peer on a graph of its own of that size."
        target = Target(FOUR_FIELDS, 50, caveat, scale=yardsticks)
        yield Row(f"graph of {nodes} nodes and {cycles} cycles", probe("graph", nodes, cycles), [target])
    for nodes, cycles in [(60, 15), (60, 80)]:
        yield Row(f"graph of {nodes} nodes and {cycles} cycles", probe("graph", nodes, cycles))
    pairs = [
        [Row(f"graph of {n} nodes and {n // 10} cycles", probe("graph", n, n // 10)) for n in (50, 500)],
        [Row(f"graph, rooms={n}", probe("dungeon", "graph", f"rooms={n}")) for n in (50, 500)],
        [Row(f"graph, a path of {n} nodes", probe("graph-tree", n, 1)) for n in (50, 500)],
        [Row(f"graph, a tree of {n} nodes and 7 ways on", probe("graph-tree", n, 7)) for n in (50, 500)],
    ]
    for small, large in pairs:
        yield small
        yield Row(large.name, large.measure, [Target(small, 0.5, "Per node.", "cpu", 10)])


def passes() -> Iterator[Row]:
    """Each row is a whole level with the pass on; the same level without it is under `dungeon`."""
    choices: dict[str, subjects.Settings] = {f"{name}={n}": {name: n} for name, n in PASSES.items()}
    choices["all passes"] = PASSES
    for algo in ("rooms", "cave"):
        params = subjects.algorithms()[algo]
        for label, extra in choices.items():
            rows: dict[str, Row] = {}
            for size, settings in subjects.sizes(params).items():
                words = assignments({**settings, **extra})
                targets = (
                    level_per_cell(rows["256x256"], 64) if size == "2048x2048" and extra is PASSES else []
                )
                rows[size] = Row(f"{algo} {size}, {label}", probe("dungeon", algo, *words), targets)
            yield from rows.values()
    for algo, params in subjects.algorithms().items():
        if "corridor_width" in params:
            yield Row(f"{algo}, corridor_width=3", probe("dungeon", algo, "corridor_width=3"))
    yield Row(
        "bsp, corridor_width=3, all passes", probe("dungeon", "bsp", "corridor_width=3", *assignments(PASSES))
    )
    yield Row("rooms, shapes=60", probe("dungeon", "rooms", "shapes=60"))
    for algo in ("rooms", "cave", "graph"):
        yield Row(f"{algo}, decor=70", probe("dungeon", algo, "decor=70"))
    dressed = ("shapes=60", "decor=70")
    yield Row(
        "bsp, corridor_width=3, shapes and decor", probe("dungeon", "bsp", "corridor_width=3", *dressed)
    )
    yield Row("bsp 512x512, shapes and decor", probe("dungeon", "bsp", "width=512", "height=512", *dressed))
    site = ("deeps", "shapes=50", "decor=100", "monsters=14", "traps=4", "locks=2", "secrets=2")
    yield Row("rooms, as the site of a dungeon", probe("dungeon", "rooms", *site))
    for algo in ("tree", "graph"):
        yield Row(f"{algo}, rooms with sockets", probe("dungeon", algo, BENCH / "packs/sockets"))
    yield Row("bsp, vaults=12, most in halls", probe("dungeon", "bsp", "vaults=12"))
    yield Row("rooms, monsters=20 from a spawn table", probe("dungeon", "rooms", "monsters=20", "spawns"))


def encode() -> Iterator[Row]:
    jansson = Row("jansson tree and json_dumps", probe("jansson", CHUNK))
    target = Target(jansson, 100, "The peer writes the tiles alone, with no legend.")
    yield Row("chunk, tiles as JSON", probe("encode", "json+bare", "flat", 1, CHUNK), [target])
    libpng = Row("libpng's defaults, 256 px", probe("libpng", 256))
    targets = [Target(libpng, 3), Target(libpng, 1 / 1.5, figure="size")]
    yield Row("256 px palette PNG", probe("encode", "png", "flat", 1, 256), targets)

    maps: dict[str, tuple[list[str], list[object]]] = {
        "chunk": (subjects.WORLD_FORMATS, [CHUNK]),
        "area 2048x2048": (subjects.WORLD_FORMATS, [2048]),
        "dungeon 80x50": (subjects.DUNGEON_FORMATS, ["rooms"]),
    }
    for name, (formats, words) in maps.items():
        for suffix in formats + ["json+gzip"]:
            scale = 16 if suffix == "dd2vtt" else 1
            yield Row(f"{name}, {suffix}", probe("encode", suffix, "flat", scale, *words))
    for name, style, scale in [
        ("chunk", "flat", 8),
        ("chunk", "relief", 1),
        ("chunk", "sprites", 16),
        ("area 2048x2048", "relief", 1),
        ("dungeon 80x50", "sprites", 16),
    ]:
        yield Row(
            f"{name}, png, {style} at scale {scale}", probe("encode", "png", style, scale, *maps[name][1])
        )

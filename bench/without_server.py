"""The ways in that need no daemon: `mapgen get`, `mapgen export` and the C API."""

import statistics
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterable, Iterator

from rows import BUILD, MAPGEN, Measure, Result, Row, output_of, probe
from subjects import CHUNK, Land, lands

Url = Callable[[Land], str]

# Each gets the seed of its land.
MAPS: dict[str, Url] = {
    "chunk": lambda land: f"{land.chunk()}?",
    "area 2048x2048": lambda land: f"/area?{land.window(2048)}&",
    "dungeon 80x50": lambda _: "/dungeon?",
    "dungeon 2048x2048": lambda _: "/dungeon?width=2048&height=2048&",
}
TILE: dict[str, Url] = {"tile z14": lambda land: f"{land.tile(14)}?"}


def seeded(target: Url) -> list[str]:
    return [f"{target(land)}seed={land.seed}" for land in lands()]


def commands(lines: Iterable[list[object]], output: str, seconds: float) -> Result:
    """Times whole processes, each of which writes to a new path whose last part is `output`."""
    costs: list[list[float]] = []
    end = time.perf_counter() + seconds
    for words in lines:
        with tempfile.TemporaryDirectory() as folder:
            report = output_of(BUILD / "bench" / "bench_command", MAPGEN, *words, "-o", Path(folder, output))
            size = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
        costs.append([*map(float, report.splitlines()[-1].split()), size])
        if time.perf_counter() > end:
            break
    walls, cpus, memories, sizes = zip(*costs)
    return Result.of(list(walls), statistics.median(cpus), max(memories), statistics.mean(sizes))


def get(target: Url) -> Measure:
    return lambda seconds: commands((["get", url] for url in seeded(target)), "map", seconds)


def export(output: str, extent: Callable[[Land], list[object]]) -> Measure:
    return lambda seconds: commands(
        (["export", "--seed", land.seed, *extent(land)] for land in lands()), output, seconds
    )


def zooms(levels: str, side: int) -> Callable[[Land], list[object]]:
    return lambda land: [
        "--zoom",
        levels,
        "--area",
        f"{land.x - side // 2},{land.y - side // 2},{side},{side}",
    ]


def chunks(side: int) -> Callable[[Land], list[object]]:
    return lambda land: [
        "--chunks",
        f"{land.x // CHUNK - side // 2},{land.y // CHUNK - side // 2},{side},{side}",
    ]


def shell() -> Iterator[Row]:
    yield Row("mapgen get, start-up alone", get(lambda _: "/health?_"))
    for name, target in {**MAPS, **TILE}.items():
        yield Row(f"mapgen get, {name}", get(target))
    for kind, output in [("folder", "tiles"), ("MBTiles", "tiles.mbtiles")]:
        for side in (1024, 8192):
            yield Row(
                f"mapgen export, {kind}, z8-14 of {side}x{side} cells", export(output, zooms("8-14", side))
            )
    for side in (3, 30):
        yield Row(f"mapgen export, Tiled world of {side}x{side} chunks", export("map.world", chunks(side)))


def call(function: str, target: Url) -> Measure:
    return lambda seconds: probe("api", function, *seeded(target))(seconds)


def library() -> Iterator[Row]:
    yield Row("mg_open and mg_close", probe("api", "mg_open"))
    for name, target in MAPS.items():
        yield Row(f"mg_generate, {name}", call("mg_generate", target))
    for preset in ("continents", "realms"):
        walk = [f"/chunk/{x}/{y}?preset={preset}&seed=7" for y in range(-5, 5) for x in range(-5, 5)]
        yield Row(f"mg_generate, chunks round one home of {preset}", probe("api", "mg_generate", *walk))
    for name, target in {**MAPS, **TILE}.items():
        yield Row(f"mg_get, {name}", call("mg_get", target))

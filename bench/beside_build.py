"""This build beside another, such as the last release, on the same uncached requests."""

from pathlib import Path
from typing import Callable, Iterator

from over_http import FULL_CACHE, Requests, chunk_as, in_turn, on_each_land, tile_at
from rows import Row, Target
from servers import Request
from subjects import Land, routes, seeds

# How many times less CPU this build should need.
LEVEL_RATIOS = {"/dungeon?algo=bsp": 1.3, "/dungeon.png?": 4, "/dungeon.zip?": 3, "/dungeon.dd2vtt?": 4}
TILE_RATIOS = {10: 2, 12: 1.3}
ROUTE_CELLS = 2000


def with_seeds(target: str) -> Requests:
    return lambda: (Request(f"{target}&seed={seed}") for seed in seeds())


def rows(program: Path) -> Iterator[Row]:
    def theirs(name: str, requests: Requests) -> Row:
        return Row(f"{name}, other build", in_turn(requests, 1, *FULL_CACHE, program=program))

    def both(name: str, requests: Requests, ratio: float) -> Row:
        return Row(name, in_turn(requests, 1, *FULL_CACHE), [Target(theirs(name, requests), ratio)])

    def beside(name: str, requests: Requests, peer: Row, times: float = 1) -> Row:
        caveat = f"Against {times} times the peer's." if times != 1 else ""
        return Row(name, in_turn(requests, 1, *FULL_CACHE), [Target(peer, 1, caveat, scale=times)])

    def cell_of(land: Land) -> str:
        return f"/at?x={land.x}&y={land.y}"

    chunk: Callable[[Land], str] = chunk_as("json")
    plain = both("/chunk, continents", on_each_land(chunk), 1.3)
    their_chunk = plain.targets[0].peer
    yield plain
    overmap = both("/chunk, overmap", on_each_land(chunk, preset="overmap"), 1.5)
    yield overmap
    # These are the same cells as 1.0.0 made, so they show what the mends of later generations cost.
    yield beside("/chunk, continents, generation 1", on_each_land(chunk, "generation=1"), their_chunk)
    first = on_each_land(chunk, "generation=1", preset="overmap")
    yield beside("/chunk, overmap, generation 1", first, overmap.targets[0].peer)
    yield beside("/chunk, realms", on_each_land(chunk, preset="realms"), their_chunk, 1.5)
    yield beside("/at", on_each_land(cell_of), their_chunk)
    yield beside("/route, 2000 cells", lambda: map(Request, routes(ROUTE_CELLS)), their_chunk, 20)
    yield both("/chunk.tmj", on_each_land(chunk_as("tmj")), 3)
    yield both("/chunk.png, sprites", on_each_land(chunk_as("png"), "style=sprites&scale=16"), 2)
    for zoom in (4, 8, 10, 12, 14):
        picture = both(f"/tiles z{zoom}", on_each_land(tile_at(zoom)), TILE_RATIOS.get(zoom, 1))
        yield picture
        yield beside(f"/tiles z{zoom}, .mvt", on_each_land(tile_at(zoom, ".mvt")), picture.targets[0].peer)
    for target, ratio in LEVEL_RATIOS.items():
        yield both(target.removesuffix("?"), with_seeds(target), ratio)

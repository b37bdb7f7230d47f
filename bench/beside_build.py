"""This build beside another, such as the last release, on the same uncached requests."""

import functools
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Iterator

import servers
from over_http import FULL_CACHE, MAX_ROUNDS, MIN_ROUNDS, Requests, chunk_as, on_each_land, tile_at
from rows import MAPGEN, Result, Row, Target
from servers import Client, Request
from subjects import Land, routes, seeds

# How many times less CPU this build should need.
LEVEL_RATIOS = {"/dungeon?algo=bsp": 1.3, "/dungeon.png?": 4, "/dungeon.zip?": 3, "/dungeon.dd2vtt?": 4}
CHUNK_RATIOS = {"continents": 1.3, "overmap": 1.5}
TILE_RATIOS = {10: 2, 12: 1.3}
ROUTE_CELLS = 2000


def with_seeds(target: str) -> Requests:
    return lambda: (Request(f"{target}&seed={seed}") for seed in seeds())


def by_turns(sides: list[tuple[Path, Requests]], seconds: float) -> list[Result]:
    """Asks a new daemon of each program in turn, so that they all meet the same drift of the machine."""
    with ExitStack() as stack:
        daemons = [stack.enter_context(servers.mapgen(*FULL_CACHE, program=program)) for program, _ in sides]
        clients = [stack.enter_context(Client(daemon)) for daemon in daemons]
        rounds = zip(*(requests() for _, requests in sides))
        for client, request in zip(clients, next(rounds)):
            client.ask(request)
        walls: list[list[float]] = [[] for _ in sides]
        sizes = [0 for _ in sides]
        cpus = [daemon.cpu_seconds() for daemon in daemons]
        end = time.perf_counter() + seconds * len(sides)
        for count, requests in enumerate(rounds, 1):
            for side, request in enumerate(requests):
                start = time.perf_counter()
                sizes[side] += len(clients[side].ask(request))
                walls[side].append(time.perf_counter() - start)
            if count >= MAX_ROUNDS or (count >= MIN_ROUNDS and time.perf_counter() > end):
                break
        results = [
            Result.of(
                times, (daemon.cpu_seconds() - cpu) / len(times), daemon.peak_memory(), size / len(times)
            )
            for daemon, times, cpu, size in zip(daemons, walls, cpus, sizes)
        ]
    return results


def rows(program: Path) -> Iterator[Row]:
    def beside(
        name: str, ours: Requests, peer_name: str, theirs: Requests, ratio: float = 1, times: float = 1
    ) -> Row:
        measure = functools.cache(lambda seconds: by_turns([(MAPGEN, ours), (program, theirs)], seconds))
        peer = Row(f"{peer_name}, other build", lambda seconds: measure(seconds)[1])
        caveat = f"Against {times} times the peer's." if times != 1 else ""
        return Row(name, lambda seconds: measure(seconds)[0], [Target(peer, ratio, caveat, scale=times)])

    def both(name: str, requests: Requests, ratio: float) -> Row:
        return beside(name, requests, name, requests, ratio)

    def chunks(preset: str, query: str = "") -> Requests:
        return on_each_land(chunk_as("json"), query, preset=preset)

    def beside_chunk(name: str, requests: Requests, times: float = 1) -> Row:
        return beside(name, requests, "/chunk, continents", chunks("continents"), times=times)

    def cell_of(land: Land) -> str:
        return f"/at?x={land.x}&y={land.y}"

    for preset, ratio in CHUNK_RATIOS.items():
        name = f"/chunk, {preset}"
        yield both(name, chunks(preset), ratio)
        # These are the cells that 1.0.0 made, so they show what the mends of later generations cost.
        yield beside(f"{name}, generation 1", chunks(preset, "generation=1"), name, chunks(preset))
    yield beside_chunk("/chunk, realms", chunks("realms"), 1.5)
    yield beside_chunk("/at", on_each_land(cell_of))
    yield beside_chunk("/route, 2000 cells", lambda: map(Request, routes(ROUTE_CELLS)), 20)
    yield both("/chunk.tmj", on_each_land(chunk_as("tmj")), 3)
    yield both("/chunk.png, sprites", on_each_land(chunk_as("png"), "style=sprites&scale=16"), 2)
    for zoom in (0, 4, 8, 10, 11, 12, 13, 14):
        name, pictures = f"/tiles z{zoom}", on_each_land(tile_at(zoom))
        yield both(name, pictures, TILE_RATIOS.get(zoom, 1))
        yield beside(f"{name}, .mvt", on_each_land(tile_at(zoom, ".mvt")), name, pictures)
    for target, ratio in LEVEL_RATIOS.items():
        yield both(target.removesuffix("?"), with_seeds(target), ratio)

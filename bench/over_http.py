"""The daemon over loopback. Times are the client's; CPU and memory are the server's."""

import itertools
import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Callable, ContextManager, Iterable, Iterator

import servers
import subjects
from in_process import FOUR_FIELDS, NOISE_ALONE
from rows import BENCH, Failure, Measure, Result, Row, Target, output_of
from servers import Client, Request, Server
from subjects import Land, lands, seeds

CELL_ZOOM = 14
MIN_ROUNDS = 3
MAX_ROUNDS = 2000
# Soon full, as a server's is for most of its life. While a cache grows, the kernel's new pages cost a lot.
FULL_CACHE = ("--cache-mb", 4)
GZIP = "Accept-Encoding: gzip\r\n"
HIT = Request("/dungeon.bin?width=64&height=64")
TERRAINS = ["river", "sea", "swamp", "snow", "desert", "bridge"]
RULES = {
    "wall": [
        {"neighbors": {"n": "not_this", "w": "not_this"}, "sprite": 1, "transform": "rotated"},
        {"neighbors": {"n": "not_this"}, "sprite": [2, 3, 4], "transform": "rotated"},
        {"neighbors": {"nw": "not_this"}, "sprite": 5, "transform": "rotated"},
        {"neighbors": {"0,2": "not_this"}, "sprite": 6},
    ]
}

Requests = Callable[[], Iterable[Request]]


def in_turn(requests: Requests, batch: int = 1, *options: object) -> Measure:
    """Asks a new daemon one thing after another, in whole batches, of which the first is not timed."""

    def measure(seconds: float) -> Result:
        waiting = iter(requests())
        with servers.mapgen(*options) as server, Client(server) as client:
            for request in itertools.islice(waiting, batch):
                client.ask(request)
            walls: list[float] = []
            size, cpu, end = 0, server.cpu_seconds(), time.perf_counter() + seconds
            for request in itertools.islice(waiting, MAX_ROUNDS):
                start = time.perf_counter()
                size += len(client.ask(request))
                walls.append(time.perf_counter() - start)
                if start > end and len(walls) >= MIN_ROUNDS and len(walls) % batch == 0:
                    break
            cpu = server.cpu_seconds() - cpu
            return Result.of(walls, cpu / len(walls), server.peak_memory(), size / len(walls))

    return measure


def on_each_land(
    target: Callable[[Land], str], query: str = "", headers: str = "", preset: str = "continents"
) -> Requests:
    def request(land: Land) -> Request:
        path, _, own_query = target(land).partition("?")
        parts = [f"seed={land.seed}", f"preset={preset}", own_query, query]
        return Request(f"{path}?{'&'.join(filter(None, parts))}", headers)

    return lambda: map(request, lands(preset))


def on_land(
    target: Callable[[Land], str], query: str = "", headers: str = "", preset: str = "continents"
) -> Measure:
    return in_turn(on_each_land(target, query, headers, preset))


def with_seeds(target: str, headers: str = "") -> Measure:
    return in_turn(lambda: (Request(f"{target}&seed={seed}", headers) for seed in seeds()))


def routes(distance: int, query: str = "") -> Measure:
    return in_turn(lambda: map(Request, subjects.routes(distance, query)))


def posting(parameters: dict[str, object]) -> Measure:
    return in_turn(
        lambda: (Request("/dungeon", body=json.dumps({**parameters, "seed": str(s)})) for s in seeds())
    )


def repeating(target: str) -> Measure:
    return in_turn(lambda: itertools.repeat(Request(target)))


def chunk_as(suffix: str) -> Callable[[Land], str]:
    return lambda land: f"{land.chunk()}.{suffix}"


def window_of(path: str, size: int) -> Callable[[Land], str]:
    return lambda land: f"{path}?{land.window(size)}"


def http_world() -> Iterator[Row]:
    target = [Target(FOUR_FIELDS, 25, NOISE_ALONE)]
    for preset in subjects.presets():
        for suffix in ("json", "png"):
            yield Row(f"/chunk.{suffix}, {preset}", on_land(chunk_as(suffix), preset=preset), target)
    for suffix in subjects.WORLD_FORMATS[2:]:
        yield Row(f"/chunk.{suffix}", on_land(chunk_as(suffix)))
    plain, crowded = (
        in_turn(on_each_land(chunk_as("json"), query), 1, "--packs", BENCH / "packs", *FULL_CACHE)
        for query in ("", "pack=crowded")
    )
    target = [Target(Row("/chunk.json, with no pack", plain), 0.5)]
    yield Row("/chunk.json, 20 each of terrains, scatter and landmarks", crowded, target)
    yield Row("/chunk.json, gzip", on_land(chunk_as("json"), headers=GZIP))
    for suffix, query in [
        ("json", "include=autotile,elevation"),
        ("json", "include=temperature,moisture"),
        ("png", "style=relief"),
        ("png", "style=sprites"),
        ("png", "style=sprites&scale=16"),
    ]:
        yield Row(f"/chunk.{suffix}, {query}", on_land(chunk_as(suffix), query))
    for size in (32, 2048):
        for suffix in ("json", "png"):
            yield Row(f"/area.{suffix} {size}x{size}", on_land(window_of(f"/area.{suffix}", size)))
    for size in (1024, 16384):
        yield Row(f"/places {size}x{size}", on_land(window_of("/places", size)))

    chunk = Row("/chunk.bin, for comparison", on_land(chunk_as("bin")))
    yield Row("/at", on_land(lambda land: f"/at?x={land.x}&y={land.y}"), [Target(chunk, 1)])
    for size in (180, 2048):
        yield Row(f"/roads {size}x{size}", on_land(window_of("/roads", size)))
    for distance, chunks in ((2000, 20), (19000, 300)):
        yield Row(f"/route of {distance} cells", routes(distance), [Target(chunk, 1, scale=chunks)])
    yield Row("/route of 500 cells, mode=direct", routes(500, "mode=direct"))
    yield Row("/chunk.json, include=province", on_land(chunk_as("json"), "include=province"))
    yield Row("/places 4096x4096, kind=all", on_land(window_of("/places", 4096), "kind=all"))
    yield Row("/area.png 1025x1025, style=height", on_land(window_of("/area.png", 1025), "style=height"))
    for kind in ["city", "site", *TERRAINS]:
        measure = on_land(lambda land: f"/nearest?x={land.x}&y={land.y}", f"kind={kind}")
        yield Row(f"/nearest {kind}", measure, [] if kind in TERRAINS else [Target(chunk, 1)])


def tile_at(zoom: int, suffix: str = ".png") -> Callable[[Land], str]:
    return lambda land: land.tile(zoom).removesuffix(".png") + suffix


def http_tiles() -> Iterator[Row]:
    for zoom in range(19):
        picture = Row(f"/tiles z{zoom}", on_land(tile_at(zoom)), [Target(FOUR_FIELDS, 5, NOISE_ALONE)])
        yield picture
        if zoom <= CELL_ZOOM:
            yield Row(f"/tiles z{zoom}, .mvt", on_land(tile_at(zoom, ".mvt")), [Target(picture, 1)])
    yield Row("/tiles z12, @2x", on_land(tile_at(12, "@2x.png")))
    for style in ("land", "political", "terrarium"):
        yield Row(f"/tiles z12, style={style}", on_land(tile_at(12), f"style={style}"))


def http_dungeon() -> Iterator[Row]:
    for algo in subjects.algorithms():
        yield Row(f"/dungeon.json, {algo}", with_seeds(f"/dungeon?algo={algo}"))
    for suffix in subjects.DUNGEON_FORMATS[1:]:
        yield Row(f"/dungeon.{suffix}, rooms", with_seeds(f"/dungeon.{suffix}?algo=rooms"))
    yield Row("/dungeon.png, style=sprites", with_seeds("/dungeon.png?style=sprites"))
    pack = {
        "prefabs": [
            {"rows": ["##+##", "#...#", "#.m.#", "#####"], "min": 3, "max": 9, "transforms": ["rotate"]}
        ]
    }
    yield Row("POST /dungeon, a pack", posting({"algo": "islands", "pack": pack}))
    for side in (256, 2048):
        size, query = f"{side}x{side}", f"width={side}&height={side}"
        yield Row(f"/dungeon.json {size}", with_seeds(f"/dungeon?{query}"))
        yield Row(f"/dungeon.json {size}, gzip", with_seeds(f"/dungeon?{query}", GZIP))
        yield Row(f"/dungeon.json {size}, include=autotile", with_seeds(f"/dungeon?{query}&include=autotile"))
        yield Row(f"POST /dungeon {size}, rules", posting({"width": side, "height": side, "rules": RULES}))


def under_wrk(start: Callable[[], ContextManager[Server]], connections: int) -> Measure:
    def measure(seconds: float) -> Result:
        with start() as server:
            with Client(server) as client:
                size = len(client.ask(HIT))
            cpu = server.cpu_seconds()
            url = f"http://{servers.HOST}:{server.port}{HIT.target}"
            duration = max(1, round(seconds * 8))
            report = output_of("wrk", "--latency", "-t1", f"-c{connections}", f"-d{duration}", url)
            cpu = server.cpu_seconds() - cpu
            if "Non-2xx" in report:
                raise Failure(report)
            count = int(re.findall(r"(\d+) requests in", report)[0])
            units = {"us": 1e-6, "ms": 1e-3, "s": 1}
            median, p99 = (
                float(n) * units[u] for n, u in re.findall(r"^\s+(?:50|99)%\s+([\d.]+)(\w+)", report, re.M)
            )
            return Result(count, median, p99, cpu / count, server.peak_memory(), size)

    return measure


def cached() -> Iterator[Row]:
    for target in ["/chunk/0/0", "/chunk/0/0.png", "/tiles/14/8192/8192.png", "/dungeon"]:
        yield Row(target, repeating(target))
    for target in ["/area?x=0&y=0&width=2048&height=2048", "/tiles.json", "/style.json", "/algorithms"]:
        yield Row(target, repeating(target))
    for target in ["/", "/openapi.yaml", "/health", "/metrics"]:
        yield Row(target, repeating(target))

    file = (HIT.target.partition("?")[0], bytes(64 * 64))
    for count in (32, 1000):
        name = f"4 KB hit, {count} connections"
        nginx = Row(f"nginx, {name}", under_wrk(lambda: servers.nginx(*file), count))
        varnish = Row(f"Varnish, {name}", under_wrk(lambda: servers.varnish(*file), count))
        targets = [
            Target(nginx, 1.2, "The peer sends a static file that it keeps open, and ignores the query."),
            Target(varnish, 2, "The peer writes its shared-memory log."),
        ]
        yield Row(name, under_wrk(servers.mapgen, count), targets)


def at_once(workers: int, path: str) -> Measure:
    """Keeps the workers busy. The time given is that between one reply and the next."""
    connections = 8

    def measure(seconds: float) -> Result:
        with servers.mapgen("--threads", workers, "--cache-mb", 0) as server:
            cpu, start = server.cpu_seconds(), time.perf_counter()

            def keep_asking(_: int) -> int:
                with Client(server) as client:
                    for count in itertools.count(1):
                        client.ask(Request(f"{path}&preset=overmap&seed={next(seeds())}"))
                        if time.perf_counter() > start + seconds * 8:
                            break
                    return count

            with ThreadPoolExecutor(connections) as pool:
                count = sum(pool.map(keep_asking, range(connections)))
            wall = time.perf_counter() - start
            return Result(count, wall / count, 0, (server.cpu_seconds() - cpu) / count, server.peak_memory())

    return measure


def browsing(place: Callable[[Land, int, int], str], pan: bool) -> Measure:
    """Panning asks for a screenful round each land; jumping asks for one piece of each screenful."""
    block = list(itertools.product(range(-3, 3), range(-4, 4)))

    def requests() -> Iterator[Request]:
        for land in lands():
            for south, east in block if pan else [random.choice(block)]:
                yield Request(f"{place(land, east, south)}?seed={land.seed}")

    # A small cache is soon full, as a daemon's is for most of its life. Page faults blur a filling one.
    return lambda seconds: in_turn(requests, len(block), "--cache-mb", 8)(seconds * 4)


def tiles_at(zoom: int) -> Callable[[Land, int, int], str]:
    return lambda land, east, south: land.tile(zoom, east, south)


def start_up(seconds: float) -> Result:
    walls: list[float] = []
    cpu, end = 0.0, time.perf_counter() + seconds
    while len(walls) < MIN_ROUNDS or time.perf_counter() < end:
        start = time.perf_counter()
        with servers.mapgen() as server, Client(server) as client:
            client.ask(Request("/health"))
            walls.append(time.perf_counter() - start)
            cpu += server.cpu_seconds()
            memory = server.peak_memory()
    return Result.of(walls, cpu / len(walls), memory)


def scaling() -> Iterator[Row]:
    yield Row("start-up, to the first reply", start_up)
    caveat = "Time between replies. The client and the I/O thread need cores too."
    for name, path in [
        ("/chunk.png", "/chunk/0/0.png?scale=1"),
        ("/area.png 720x720", "/area.png?x=0&y=0&width=720&height=720"),
    ]:
        one = Row(f"{name}, one worker", at_once(1, path))
        yield Row(f"{name}, two workers", at_once(2, path), [Target(one, 1.8, caveat, "median")])
    places = {f"/tiles z{zoom}": tiles_at(zoom) for zoom in (10, 12, 14, 17)}
    places["/chunk"] = Land.chunk
    for name, place in places.items():
        jumping = Row(f"{name}, jumping", browsing(place, pan=False))
        yield Row(
            f"{name}, panning", browsing(place, pan=True), [Target(jumping, 1.1, "Less than 1.1x is chance.")]
        )

"""What to ask for: the program's own presets and algorithms, and land worth timing."""

import json
import random
from dataclasses import dataclass
from functools import cache
from typing import Any, Iterator

from rows import MAPGEN, PROBE, Failure, output_of

CHUNK = 180
ROUTES = 16
LANDS = 400
WORLD_FORMATS = ["json", "png", "txt", "bin", "tmj", "tmx", "zip"]
DUNGEON_FORMATS = WORLD_FORMATS + ["dd2vtt"]

Settings = dict[str, object]


@dataclass(frozen=True)
class Land:
    """The first cell of a chunk that has a city and a river, and hardly any sea."""

    seed: int
    x: int
    y: int

    def chunk(self, east: int = 0, south: int = 0) -> str:
        return f"/chunk/{self.x // CHUNK + east}/{self.y // CHUNK + south}"

    def tile(self, zoom: int, east: int = 0, south: int = 0) -> str:
        """The web-map tile over the chunk's middle, or one so many tiles from it."""
        x, y = ((cell + CHUNK // 2 + 2**21) >> (22 - zoom) for cell in (self.x, self.y))
        return f"/tiles/{zoom}/{x + east}/{y + south}.png"

    def window(self, size: int) -> str:
        margin = (size - CHUNK) // 2
        return f"x={self.x - margin}&y={self.y - margin}&width={size}&height={size}"


@cache
def lands(preset: str = "continents") -> list[Land]:
    """Each is in a world of its own, so that they share no work."""
    return [Land(*map(int, line.split())) for line in output_of(PROBE, 0, "land", preset, LANDS).splitlines()]


def routes(distance: int, query: str = "") -> list[str]:
    """Routes that exist, each in a world of its own, between cities about so far apart."""
    found: list[str] = []
    for land in lands():
        ends = []
        try:
            for x in (land.x, land.x + distance):
                reply = output_of(
                    MAPGEN, "get", f"/nearest?kind=city&seed={land.seed}&x={x}&y={land.y}&radius=300"
                )
                ends += [f"{city['x']},{city['y']}" for city in json.loads(reply)["places"]]
            if len(ends) == 2:
                target = f"/route?seed={land.seed}&from={ends[0]}&to={ends[1]}&{query}"
                output_of(MAPGEN, "get", target)
                found.append(target)
        except Failure:
            continue
        if len(found) == ROUTES:
            break
    return found


def seeds() -> Iterator[int]:
    while True:
        yield random.getrandbits(63)


@cache
def catalog() -> Any:
    return json.loads(output_of(MAPGEN, "get", "/algorithms"))


def presets() -> list[str]:
    return [preset["name"] for preset in catalog()["world"]["presets"]]


def algorithms() -> dict[str, dict[str, Any]]:
    """Each algorithm's parameters, by name."""
    return {algo["name"]: {p["name"]: p for p in algo["params"]} for algo in catalog()["algorithms"]}


def sizes(params: dict[str, Any]) -> dict[str, Settings]:
    """The usual sizes of an algorithm's levels, and last its largest."""
    if "width" in params:
        largest = (params["width"]["max"], params["height"]["max"])
        usual = [(80, 50), (256, 256)]
        if largest < usual[0]:
            usual = [(params["width"]["default"], params["height"]["default"])]
        return {f"{w}x{h}": {"width": w, "height": h} for w, h in [*usual, largest]}
    counts = {
        name: params[name]["max"] for name in ("rooms", "grid", "depth", "columns", "rows") if name in params
    }
    return {"default": {}, "largest": counts} if counts else {"default": {}}


def assignments(settings: Settings) -> list[str]:
    return [f"{name}={value}" for name, value in settings.items()]

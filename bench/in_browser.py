"""What a person waits for in the viewer: from an action until the last tile and label are on the screen."""

from typing import Iterator

from rows import BENCH, Measure, Result, Row, output_of, read_report
from servers import HOST, mapgen

# A round trip to a distant server. The time that it adds shows how many requests wait for one another.
DISTANT_MS = 50


def scene(name: str, delay_ms: int = 0) -> Measure:
    def measure(seconds: float) -> Result:
        with mapgen() as server:
            url = f"http://{HOST}:{server.port}"
            return read_report(
                output_of("node", BENCH / "viewer.js", seconds, name, delay_ms, url, server.pid)
            )

    return measure


def viewer() -> Iterator[Row]:
    yield Row("first screen of a new seed, 1920x1080, nothing cached", scene("open"))
    yield Row(f"first screen, {DISTANT_MS} ms away", scene("open", DISTANT_MS))
    yield Row("screen of another seed", scene("reroll"))
    yield Row("screen after a pan of 1300 pixels", scene("pan"))
    yield Row(f"screen after a pan, {DISTANT_MS} ms away", scene("pan", DISTANT_MS))
    yield Row("level of another seed", scene("level"))

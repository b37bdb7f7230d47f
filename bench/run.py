"""Times mapgen beside its peers and prints Markdown tables. scripts/bench builds what it needs."""

import argparse
import os
import re
import resource
import sys
from pathlib import Path
from typing import Callable, Iterator

import beside_build
import in_browser
import in_process
import over_http
import without_server
from rows import Failure, Result, Row, Target

GROUPS: dict[str, Callable[[], Iterator[Row]]] = {
    "world": in_process.world,
    "dungeon": in_process.dungeon,
    "passes": in_process.passes,
    "encode": in_process.encode,
    "http-world": over_http.http_world,
    "http-tiles": over_http.http_tiles,
    "http-dungeon": over_http.http_dungeon,
    "cached": over_http.cached,
    "scaling": over_http.scaling,
    "shell": without_server.shell,
    "library": without_server.library,
    "viewer": in_browser.viewer,
}

SECONDS = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")]
BYTES = [(1e6, "MB"), (1e3, "kB"), (1.0, "B")]
FIGURES = {"cpu": "CPU", "median": "time", "memory": "memory", "size": "size"}


def rounded(number: float) -> str:
    return f"{float(f'{number:.3g}'):g}"


def amount(value: float, units: list[tuple[float, str]]) -> str:
    size, name = next((unit for unit in units if value >= unit[0]), units[-1])
    return f"{rounded(value / size)} {name}" if value else ""


def line(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heading(title: str, *columns: str) -> str:
    return f"\n### {title}\n\n{line(*columns)}\n{line(*['---'] * len(columns))}"


class Run:
    """Measures each row once, and prints it at once."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.results: dict[Row, Result | None] = {}
        self.verdicts: list[str] = []

    def result(self, row: Row) -> Result | None:
        if row not in self.results:
            try:
                result = self.results[row] = row.measure(self.seconds)
                times = (amount(time, SECONDS) for time in (result.median, result.p99, result.cpu))
                print(
                    line(
                        row.name,
                        *times,
                        amount(result.memory, BYTES),
                        amount(result.size, BYTES),
                        result.rounds,
                    )
                )
            except (Failure, OSError) as failure:
                self.results[row] = None
                print(line(row.name, "failed", *[""] * 5))
                print(f"{row.name}: {failure}", file=sys.stderr)
        return self.results[row]

    def judge(self, group: str, row: Row, target: Target) -> None:
        theirs, ours = self.result(target.peer), self.result(row)
        if theirs and ours:
            ratio = getattr(theirs, target.figure) * target.scale / getattr(ours, target.figure)
            verdict = "met" if ratio >= target.ratio else "**missed**"
            ratios = (f"{rounded(number)}x" for number in (ratio, target.ratio))
            cells = (target.peer.name, FIGURES[target.figure], *ratios, verdict, target.caveat)
            self.verdicts.append(line(f"{group}: {row.name}", *cells))

    def group(self, name: str, rows: list[Row]) -> None:
        print(heading(name, "Work", "Median", "99th percentile", "CPU", "Peak memory", "Output", "Rounds"))
        for row in rows:
            for target in row.targets:
                self.judge(name, row, target)
            self.result(row)


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cores = len(os.sched_getaffinity(0))
    processor = model[1] if model else os.uname().machine
    return f"{processor}, {cores} cores, load {os.getloadavg()[0]:.1f} at the start."


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; all by default"
    )
    parser.add_argument("-k", "--match", default="", metavar="REGEX", help="only the rows with such a name")
    parser.add_argument("--seconds", type=float, default=0.4, help="time for each row (default %(default)s)")
    parser.add_argument(
        "--peer", type=Path, metavar="PROGRAM", help="another build of mapgen, for the group `peer`"
    )
    arguments = parser.parse_args()
    if arguments.peer:
        GROUPS["peer"] = lambda: beside_build.rows(arguments.peer)
    if unknown := [name for name in arguments.groups if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}; there are {', '.join(GROUPS)}")

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print(machine())
    run = Run(arguments.seconds)
    for name in arguments.groups or GROUPS:
        if rows := [row for row in GROUPS[name]() if re.search(arguments.match, row.name)]:
            run.group(name, rows)
    if not run.results:
        parser.error(f"no row matches {arguments.match}")
    if run.verdicts:
        print(
            heading(
                "Targets",
                "Work",
                "Peer",
                "Of",
                "Peer ÷ mapgen",
                "Target",
                "Verdict",
                "Where the work differs",
            )
        )
        print("\n".join(run.verdicts))
    return 0 if all(run.results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())

"""What the tables are made of: rows, their results, and targets that compare two rows."""

import json
import math
import os
import statistics
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Literal

BENCH = Path(__file__).resolve().parent
BUILD = BENCH.parent / "build"
MAPGEN = BUILD / "mapgen"
PROBE = BUILD / "bench" / "bench_probe"

# Of all the user's MAPGEN_ variables, only the choice of kernel is meant for a benchmark.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k == "MAPGEN_SIMD" or not k.startswith("MAPGEN_")}
ENVIRONMENT["PATH"] += ":/usr/sbin"


class Failure(Exception):
    """A row could not be measured."""


@dataclass(frozen=True)
class Result:
    """The cost of one operation, in seconds and bytes. Zero means that it was not measured."""

    rounds: int
    median: float
    p99: float
    cpu: float
    memory: float = 0
    size: float = 0

    @staticmethod
    def of(walls: list[float], cpu: float, memory: float = 0, size: float = 0) -> "Result":
        p99 = sorted(walls)[math.ceil(len(walls) * 0.99) - 1]
        return Result(len(walls), statistics.median(walls), p99, cpu, memory, size)


Measure = Callable[[float], Result]
"""Measures for about so many seconds."""


@dataclass(frozen=True)
class Target:
    """Met when `scale` times the peer's figure is at least `ratio` times the row's."""

    peer: "Row"
    ratio: float
    caveat: str = ""
    figure: Literal["cpu", "median", "memory", "size"] = "cpu"
    scale: float = 1


@dataclass(eq=False)
class Row:
    name: str
    measure: Measure
    targets: list[Target] = field(default_factory=list)


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", env=ENVIRONMENT)
    if done.returncode != 0:
        raise Failure(f"{' '.join(words)} exited with {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def read_report(text: str) -> Result:
    report = json.loads(text)
    walls, cpus, sizes = zip(*report["rounds"])
    return Result.of(list(walls), statistics.median(cpus), max(report["memory"], 0), statistics.mean(sizes))


def probe(*words: object) -> Measure:
    return lambda seconds: read_report(output_of(PROBE, seconds, *words))


def rot_js(*words: object) -> Measure:
    return lambda seconds: read_report(output_of("node", BENCH / "rot.js", seconds, *words))

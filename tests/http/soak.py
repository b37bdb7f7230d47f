#!/usr/bin/env python3
"""Mixed load on one daemon over loopback, with reloads and with clients that stall and disconnect.

It asks for every route that /algorithms lists, with the heaviest legal requests mixed in. It fails on a
crash, a wrong reply, a refused small request, a heavy one that is told it can never fit, a peak above the
memory budget or, in a run of two minutes or more, growing memory.
"""

import argparse
import collections
import contextlib
import gzip
import hashlib
import json
import random
import socket
import struct
import tempfile
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

from harness import PACK, Daemon, encode, read_reply, run, wait_until

FLAGS = "--threads 4 --io-threads 2 --idle-seconds 10 --request-seconds 10".split()
SEEDS = ("north", "south")  # Each reload switches the configured seed.
KINDS = [
    "/chunk/{n}/0.json?seed=1",
    "/chunk/0/{n}.png?seed=2",
    "/chunk/{n}/{n}.bin",
    "/tiles/12/2048/{n}.png?seed=3",
    "/area.txt?x={n}&y=0&width=300&height=200&seed=4",
    "/dungeon?algo=walk&seed={n}",
    "/dungeon.tmj?algo=cave&seed={n}",
    "/nearest?kind=city&x={n}000&y=0&seed=5",
]
LIVE_ROUTES = {"health", "ready", "watch", "metrics"}
# For parameters that a route requires. One that is not here takes its first choice, or its least value.
MODEST = {
    "z": 12,
    "x": 2048,
    "y": 2048,
    "width": 100,
    "height": 100,
    "from": "0,0",
    "to": "60,40",
    "name": "a",
}
LARGE = "/area.json?x=0&y=0&width=1800&height=1800&seed={}"
MAZE = "algo=maze&braid=100&locks=32&width=2048&height=2048"
CRAMMED = "algo=rooms&min_room=3&max_room=3&density=60&width=2048&height=2048&monsters=100000&traps=100000"
HEAVY = [
    f"/dungeon.png?{MAZE}&style=sprites",
    f"/dungeon.zip?{MAZE}",
    f"/dungeon.tmx?{CRAMMED}&treasure=100000&locks=32",
    "/area.png?width=2048&height=2048&scale=4&style=relief",
    "/area.png?width=4097&height=4097&style=height",
    "/area.tmx?width=2048&height=2048&preset=realms",
    "/area?width=2048&height=2048&preset=realms&include=autotile,elevation,temperature,moisture,province",
    "/places?width=16384&height=16384&preset=overmap&city_spacing=32&city_density=1",
    "/places.geojson?width=16384&height=16384&kind=all&preset=overmap&city_spacing=32&city_density=1",
]
CROWD = {
    "algo": "jigsaw",
    "columns": 256,
    "rows": 256,
    "pack": {"prefabs": [{"rows": ["mmmm", "mmmm", "...."]}]},
}
STEADY_CLIENTS, HEAVY_CLIENTS = 4, 3
JUDGED_SECONDS = 120
SETTLING_SECONDS = 8  # For idle workspaces to be freed, and the heap to be trimmed.
MEMORY_MB, CACHE_MB, SPARE_MB = 512, 256, 48
GAPS = 1.2  # Between the entries of the cache.
BRIEF_SECONDS = 20  # A shorter run leaves out the heaviest requests.


def modest_request(route, seed):
    target, query = route["path"], []
    for param in route["params"]:
        name = param["name"]
        value = seed if name == "seed" else MODEST.get(name, (param["choices"] or [param["min"]])[0])
        if f"{{{name}}}" in target:
            target = target.replace(f"{{{name}}}", str(value))
        elif name == "seed" or name in route["required"]:
            query.append(f"{name}={value}")
    return f"{target}?{'&'.join(query)}"


def digest(body):
    return hashlib.sha256(body).digest()


class Soak:
    def __init__(self, daemon, config, variety, heavy):
        self.daemon, self.config = daemon, config
        self.over = threading.Event()
        self.counts = collections.Counter()
        self.counting = threading.Lock()
        self.waits = []
        self.stalled = collections.deque()
        description = json.loads(daemon.get("/algorithms"))
        routes = [route for route in description["routes"] if route["name"] not in LIVE_ROUTES]
        targets = {kind.format(n=n) for kind in KINDS for n in range(variety)}
        targets |= {modest_request(route, seed) for route in routes for seed in range(variety)}
        targets |= {f"/dungeon?algo={algo['name']}&seed=1" for algo in description["algorithms"]}
        self.expected = {target: self.right_replies(target) for target in sorted(targets)}
        self.heavy = {f"{target}&seed=1": self.right_replies(f"{target}&seed=1") for target in heavy}

    def right_replies(self, target):
        seeds = SEEDS[: 1 if "seed=" in target else 2]
        results = [run("get", target, "--seed", seed, "--public-url", "http://localhost") for seed in seeds]
        # A place may have no such thing as a route asks for, and then the refusal is the right reply.
        assert all(result.returncode in (0, 4) for result in results), results
        return {digest(result.stdout) for result in results}

    def count(self, event):
        with self.counting:
            self.counts[event] += 1

    def ask(self, sock, target, method="GET", body=b"", headers=None):
        """The body of a small request, which must not be refused for load. It is empty for a 422."""
        began = time.monotonic()
        sock.sendall(encode(target, method, body, headers))
        reply = read_reply(sock)
        self.waits.append(time.monotonic() - began)
        self.count(f"small {reply.status}")
        assert reply.status in (200, 422), f"{target}: {reply.status} {reply.body}"
        if reply.status == 422:
            return b""
        return gzip.decompress(reply.body) if reply.headers["Content-Encoding"] else reply.body

    def known(self, sock, rng):
        target = rng.choice(list(self.expected))
        body = self.ask(sock, target, headers=rng.choice([{}, {"Accept-Encoding": "gzip"}]))
        assert digest(body) in self.expected[target], f"{target}: wrong reply"

    def fresh(self, sock, rng):
        seed, x = rng.getrandbits(63), rng.randrange(-(2**31), 2**31)
        if rng.random() < 0.2:
            order = json.dumps({"algo": "fixed", "seed": seed, "pack": PACK}).encode()
            reply = json.loads(self.ask(sock, "/dungeon", "POST", order))
        else:
            reply = json.loads(self.ask(sock, f"/chunk/{x}/0?seed={seed}"))
        assert reply["seed"] == str(seed) and len(reply["tiles"]) == reply["width"] * reply["height"]

    def strain(self, rng):
        """Half are compared with the right reply. The rest have new seeds, which no cache has."""
        target = rng.choice([*self.heavy, None])
        if target is None:
            reply = self.daemon.request("/dungeon.tmx", "POST", json.dumps(CROWD).encode())
            assert reply.status in (413, 503), reply.status
        else:
            target += rng.choice(["", str(rng.getrandbits(32))])
            reply = self.daemon.request(target)
            assert reply.status in (200, 503), f"{target}: {reply.status} {reply.body}"
            right = (
                reply.status == 503 or target not in self.heavy or digest(reply.body) in self.heavy[target]
            )
            assert right, f"{target}: wrong reply"
        self.count(f"heavy {reply.status}")

    def observe(self, _):
        for route in LIVE_ROUTES:
            self.daemon.get(f"/{route}")

    def converse(self, rng, pause):
        with self.daemon.send() as sock:
            for _ in range(50):
                rng.choice([self.known, self.known, self.fresh])(sock, rng)
                if self.over.wait(pause):
                    return

    def disconnect(self, rng):
        request = encode("/dungeon", "POST", b'{"algo": "walk", "seed": %d}' % rng.getrandbits(32))
        request = rng.choice([request, encode(f"/chunk/0/0?seed={rng.getrandbits(32)}")])
        with self.daemon.send(request[: rng.choice([len(request), rng.randrange(len(request))])]) as sock:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", rng.getrandbits(1), 0))
            time.sleep(rng.random() / 1000)
        self.count("disconnects")

    def stall(self, rng):
        unread = encode(LARGE.format(rng.getrandbits(32)))
        unfinished = encode("/dungeon", "POST", b" " * 500_000)[:-1]
        self.stalled.append(self.daemon.send(rng.choice([unread, unfinished, b"GET /"]), window=4096))
        if len(self.stalled) > 20:
            self.stalled.popleft().close()
        self.count("stalls")

    def reload(self, rng):
        self.config.write_text(rng.choice([json.dumps({"seed": seed}) for seed in SEEDS] + ["{broken"]))
        self.daemon.reload()
        self.count("reloads")

    def repeat(self, name, step, pause):
        rng = random.Random(name)
        while not self.over.is_set():
            step(rng)
            self.over.wait(pause)

    def run(self, seconds, rate):
        pause = STEADY_CLIENTS / rate
        roles = [(lambda rng: self.converse(rng, pause), 0)] * STEADY_CLIENTS
        roles += [(self.disconnect, 0.05), (self.stall, 1), (self.reload, min(seconds / 20, 5))]
        roles += [(self.observe, 1)] + [(self.strain, 0.1)] * HEAVY_CLIENTS
        with ThreadPoolExecutor(len(roles)) as pool:
            clients = [pool.submit(self.repeat, number, *role) for number, role in enumerate(roles)]
            with contextlib.suppress(KeyboardInterrupt):
                wait(clients, seconds, FIRST_EXCEPTION)
            self.over.set()
        for sock in self.stalled:
            sock.close()
        for client in clients:
            client.result()


def judge(soak, seconds):
    daemon = soak.daemon
    wait_until(lambda: daemon.metric("transit_bytes") == 0 and daemon.metric("connections") == 1)
    soak.counts["evictions"] = int(daemon.metric("cache_evictions_total"))
    soak.counts["restarts"] = int(daemon.metric("job_restarts_total"))
    soak.counts["hits"] = int(daemon.metric('cache_requests_total{result="hit"}'))
    print(", ".join(f"{count} {event}" for event, count in sorted(soak.counts.items())))
    waits = sorted(soak.waits)
    middle, high = (1000 * waits[int(len(waits) * part)] for part in (0.5, 0.99))
    print(f"small requests took {middle:.1f} ms at the median, and {high:.0f} ms at the 99th percentile")
    print(f"peak: {daemon.megabytes('VmHWM'):.0f} MB of {MEMORY_MB}")
    assert soak.counts["heavy 200"] and soak.counts["evictions"], "the load was too light to show anything"
    assert daemon.is_sanitized() or daemon.megabytes("VmHWM") <= MEMORY_MB, "the budget was passed"
    if seconds >= JUDGED_SECONDS:
        time.sleep(SETTLING_SECONDS)
        cached = daemon.metric("cache_bytes") / 2**20
        print(f"at rest: {daemon.megabytes():.0f} MB, with {cached:.0f} MB in the cache")
        assert daemon.megabytes() <= cached * GAPS + SPARE_MB, "memory grew, or was not given back"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument(
        "--rate", type=int, default=200, help="most requests a second from the steady clients"
    )
    options = parser.parse_args()
    brief = options.seconds < BRIEF_SECONDS
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "config.json")
        config.write_text(json.dumps({"seed": SEEDS[0]}))
        cache_mb = 1 if brief else CACHE_MB
        daemon = Daemon("--config", config, "--memory-mb", MEMORY_MB, "--cache-mb", cache_mb, *FLAGS)
        try:
            variety = 2 if options.seconds < JUDGED_SECONDS else 20
            soak = Soak(daemon, config, variety, ["/area?width=1500&height=1500"] if brief else HEAVY)
            soak.run(options.seconds, options.rate)
            judge(soak, options.seconds)
        finally:
            daemon.stop()


if __name__ == "__main__":
    main()

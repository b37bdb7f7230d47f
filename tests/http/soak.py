#!/usr/bin/env python3
"""Mixed load on one daemon over loopback, with reloads and with clients that stall and disconnect.

It fails on a crash, a wrong reply, a lost connection or, in a run of two minutes or more, growing memory.
"""

import argparse
import collections
import contextlib
import gzip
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

FLAGS = "--threads 2 --io-threads 2 --transit-mb 32 --request-seconds 3 --idle-seconds 5".split()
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
LARGE = "/area.json?x=0&y=0&width=1800&height=1800&seed={}"
STEADY_CLIENTS = 4
JUDGED_SECONDS = 120
SETTLING_SECONDS = 8  # For idle workers to free their memory, and the heap to be trimmed.
CACHE_MB, SPARE_MB = 64, 32


class Soak:
    def __init__(self, daemon, config, variety):
        self.daemon, self.config = daemon, config
        self.over = threading.Event()
        self.counts = collections.Counter()
        self.counting = threading.Lock()
        self.megabytes = []
        self.stalled = collections.deque()
        targets = [kind.format(n=n) for kind in KINDS for n in range(variety)]
        self.expected = {target: self.right_replies(target) for target in targets}

    def right_replies(self, target):
        results = [run("get", target, "--seed", seed) for seed in SEEDS[: 1 if "seed=" in target else 2]]
        assert all(result.returncode == 0 for result in results), results
        return {result.stdout for result in results}

    def count(self, event):
        with self.counting:
            self.counts[event] += 1

    def ask(self, sock, target, method="GET", body=b"", headers=None):
        """The body, or None if the daemon was too busy."""
        sock.sendall(encode(target, method, body, headers))
        reply = read_reply(sock)
        self.count(f"status {reply.status}")
        assert reply.status in (200, 503), f"{target}: {reply.status} {reply.body}"
        if reply.status == 200:
            return gzip.decompress(reply.body) if reply.headers["Content-Encoding"] else reply.body

    def known(self, sock, rng):
        target = rng.choice(list(self.expected))
        body = self.ask(sock, target, headers=rng.choice([{}, {"Accept-Encoding": "gzip"}]))
        assert body is None or body in self.expected[target], f"{target}: wrong reply"

    def fresh(self, sock, rng):
        seed, x = rng.getrandbits(63), rng.randrange(-(2**31), 2**31)
        if rng.random() < 0.2:
            order = json.dumps({"algo": "fixed", "seed": seed, "pack": PACK}).encode()
            body = self.ask(sock, "/dungeon", "POST", order)
        else:
            body = self.ask(sock, f"/chunk/{x}/0?seed={seed}")
        if body is not None:
            reply = json.loads(body)
            assert reply["seed"] == str(seed) and len(reply["tiles"]) == reply["width"] * reply["height"]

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
        roles += [(lambda _: self.megabytes.append(self.daemon.megabytes()), 1)]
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
    soak.counts["hits"] = int(daemon.metric('cache_requests_total{result="hit"}'))
    print(", ".join(f"{count} {event}" for event, count in sorted(soak.counts.items())))
    assert soak.counts["status 200"] and soak.counts["evictions"], "the load was too light to show anything"
    if seconds >= JUDGED_SECONDS:
        # Large requests come and go, so it is the troughs that would show a leak.
        size = len(soak.megabytes) // 5
        fifths = [min(soak.megabytes[i * size : (i + 1) * size]) for i in range(5)]
        time.sleep(SETTLING_SECONDS)
        print("least MB in each fifth:", *map(round, fifths))
        print(f"peak: {daemon.megabytes('VmHWM'):.0f} MB, at rest: {daemon.megabytes():.0f} MB")
        assert fifths[-1] <= fifths[1] + SPARE_MB, "memory grew"
        assert daemon.megabytes() <= CACHE_MB + SPARE_MB, "memory was not given back"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument(
        "--rate", type=int, default=200, help="most requests a second from the steady clients"
    )
    options = parser.parse_args()
    brief = options.seconds < JUDGED_SECONDS
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "config.json")
        config.write_text(json.dumps({"seed": SEEDS[0]}))
        daemon = Daemon("--config", config, "--cache-mb", 1 if brief else CACHE_MB, *FLAGS)
        try:
            soak = Soak(daemon, config, variety=2 if brief else 40)
            soak.run(options.seconds, options.rate)
            judge(soak, options.seconds)
        finally:
            daemon.stop()


if __name__ == "__main__":
    main()

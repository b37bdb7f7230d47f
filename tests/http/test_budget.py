"""The memory budget, and the lanes."""

import json
import select
import socket
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import PACK, DaemonTest, encode, read_reply, run, wait_until

SMALL = ["/chunk/0/0?seed={}", "/tiles/12/2048/2048.png?seed={}", "/dungeon?algo=wfc&seed={}"]
# Each needs over half of what a job can have of 128 MB.
LARGE = "/dungeon.bin?algo=maze&braid=100&locks=8&width=1200&height=1200&seed={}"
TOO_LARGE = "/dungeon.bin?algo=maze&braid=100&locks=8&width=2048&height=2048"


class Budget(DaemonTest):
    def assert_within(self, daemon, megabytes):
        if not daemon.is_sanitized():
            self.assertLessEqual(daemon.megabytes("VmHWM"), megabytes)

    def test_large_jobs_take_turns_and_the_cache_makes_room(self):
        daemon = self.start("--memory-mb", 128, "--threads", 6, "--request-seconds", 600)
        for seed in range(100):
            daemon.get(f"/area?width=500&height=500&seed={seed}")
        self.assertGreater(daemon.metric("cache_bytes"), 40 << 20)
        with ThreadPoolExecutor(6) as pool:
            large = pool.map(daemon.get, map(LARGE.format, range(6)))
            for seed in range(10):
                for target in SMALL:
                    daemon.get(target.format(seed))
            for seed, body in enumerate(large):
                self.assertEqual(body, run("get", LARGE.format(seed)).stdout)
        self.assertGreater(daemon.metric("job_restarts_total"), 0, "the jobs never met")
        self.assert_within(daemon, 128)

    def test_what_can_never_fit_is_told_so(self):
        daemon = self.start("--memory-mb", 128)
        self.assert_problem(daemon.request(TOO_LARGE), 413, "--memory-mb")
        daemon.get(LARGE.format(1))
        daemon.get("/ready")
        self.assert_within(daemon, 128)

    def test_unread_replies_keep_out_no_small_request_and_give_way_in_time(self):
        daemon = self.start("--memory-mb", 96, "--request-seconds", 2)
        for seed in range(8):
            sock = self.hold(daemon.send(encode(f"/area?width=1800&height=1800&seed={seed}"), window=4096))
            sock.recv(12, socket.MSG_PEEK)
            for target in SMALL:
                daemon.get(target.format(seed))
            self.assertEqual(daemon.request("/dungeon", "POST", b'{"seed": %d}' % seed).status, 200)
        self.assertGreater(daemon.metric('connections_cut_total{reason="slow_reader"}'), 0)
        self.assert_within(daemon, 96)

    def test_everything_is_given_back(self):
        daemon = self.start("--memory-mb", 128, "--cache-mb", 0)
        daemon.request(TOO_LARGE)
        daemon.get("/area?width=1500&height=1500")
        for body in ({"algo": "fixed", "pack": PACK}, {"_": "x" * 2_000_000}, {"_": [{}] * 500_000}):
            daemon.request("/dungeon", "POST", json.dumps(body).encode())
        daemon.reload()
        for zone, left in (("general", 0), ("small_jobs", 0), ("small_transfers", 32 << 10)):
            wait_until(lambda: daemon.metric(f'memory_bytes{{zone="{zone}"}}') == left)

    def test_too_small_a_budget_is_refused_at_the_start(self):
        self.assertIn(b"raise --memory-mb", run("serve", "--port", 0, "--memory-mb", 20).stderr)


class Lanes(DaemonTest):
    def test_a_post_takes_the_lane_of_what_it_asks_for(self):
        daemon = self.start("--threads", 1, "--request-seconds", 600)
        body = b'{"algo": "maze", "width": 2048, "height": 2048, "seed": %d}'
        with daemon.frozen():
            socks = [
                self.hold(daemon.send(encode("/dungeon.bin", "POST", body % seed))) for seed in range(20)
            ]
        wait_until(lambda: daemon.metric('queue_depth{lane="slow"}') > 10)
        self.assertEqual(daemon.request("/dungeon", "POST", b'{"algo": "walk"}').status, 200)
        self.assertLess(len(select.select(socks, [], [], 0)[0]), len(socks))
        self.assertEqual(
            read_reply(socks[0]).body,
            run("get", "/dungeon.bin?algo=maze&width=2048&height=2048&seed=0").stdout,
        )

    def test_jobs_that_overrun_are_put_aside_and_still_answered(self):
        """Nothing in the estimate of a level knows how large its prefabs are."""
        daemon = self.start("--threads", 1, "--request-seconds", 600)
        pack = {"prefabs": [{"rows": ["." * 200] * 200}]}
        body = json.dumps({"algo": "jigsaw", "columns": 8, "rows": 8, "pack": pack}).encode()
        with daemon.frozen():
            socks = [
                self.hold(daemon.send(encode(f"/dungeon.tmx?seed={seed}", "POST", body))) for seed in range(6)
            ]
        daemon.get("/chunk/0/0")
        self.assertEqual([read_reply(sock).status for sock in socks], [200] * len(socks))
        self.assertGreater(daemon.metric('overruns_total{lane="quick"}'), 0)


if __name__ == "__main__":
    unittest.main()

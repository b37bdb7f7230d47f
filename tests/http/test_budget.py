"""The memory budget, and the lanes."""

import json
import select
import socket
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import PACK, PATIENCE, DaemonTest, encode, read_reply, run, wait_until

SMALL = ["/chunk/0/0?seed={}", "/tiles/12/2048/2048.png?seed={}", "/dungeon?algo=wfc&seed={}"]
# Each needs over half of what a job can have of 128 MB.
LARGE = "/dungeon.bin?algo=maze&braid=100&locks=8&width=1200&height=1200&seed={}"
TOO_LARGE = "/dungeon.bin?algo=maze&braid=100&locks=8&width=2048&height=2048"
CRAMMED = "algo=rooms&min_room=3&max_room=3&density=60&width=1400&height=1400"
SLOW_READERS_CUT = 'connections_cut_total{reason="slow_reader"}'


class Budget(DaemonTest):
    def assert_within(self, daemon, megabytes):
        if not daemon.is_sanitized():
            self.assertLessEqual(daemon.megabytes("VmHWM"), megabytes)

    def seeds_until(self, condition, most):
        """Spares a test from knowing how large a reply is."""
        for seed in range(most):
            if condition():
                return
            yield seed
        self.fail(f"{most} requests were not enough")

    def leave_unread(self, daemon, target):
        """With small segments the kernel takes little of a reply off the daemon's hands."""
        sock = self.hold(socket.socket())
        sock.settimeout(PATIENCE)
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        sock.connect(("127.0.0.1", daemon.port))
        sock.sendall(encode(target))
        sock.recv(1, socket.MSG_PEEK)

    def test_large_jobs_take_turns_and_the_cache_makes_room(self):
        daemon = self.start("--memory-mb", 128, "--threads", 6, "--request-seconds", 600)
        # A job that needed much memory would itself push the earlier replies out.
        for seed in self.seeds_until(lambda: daemon.metric("cache_bytes") > 48 << 20, 400):
            daemon.get(f"/area.txt?width=500&height=500&seed={seed}")
        with daemon.frozen():
            socks = [self.hold(daemon.send(encode(LARGE.format(seed)))) for seed in range(6)]
        with ThreadPoolExecutor(len(socks)) as pool:
            large = pool.map(read_reply, socks)
            for seed in range(10):
                for target in SMALL:
                    daemon.get(target.format(seed))
            for seed, reply in enumerate(large):
                self.assertTrue(reply.body == run("get", LARGE.format(seed)).stdout, reply.status)
        self.assertGreater(daemon.metric("cache_evictions_total"), 0)
        self.assertGreater(daemon.metric("job_restarts_total"), 0, "the jobs never met")
        self.assert_within(daemon, 128)

    def test_a_growing_reply_leaves_no_copies_in_the_gaps_of_an_emptied_cache(self):
        daemon = self.start("--memory-mb", 256, "--request-seconds", 600)
        for seed in self.seeds_until(lambda: daemon.metric("cache_evictions_total"), 400):
            daemon.get(f"/area?width=700&height=700&seed={seed}")
        daemon.get(f"/dungeon.tmx?{CRAMMED}")
        self.assert_within(daemon, 256 * 29 // 32)  # The rest is for small requests, of which there is none.

    def test_a_list_of_places_is_held_only_once(self):
        daemon = self.start("--memory-mb", 128, "--request-seconds", 600)
        daemon.get(
            "/places.geojson?width=8192&height=8192&kind=all&preset=overmap&city_spacing=32&city_density=1"
        )

    def test_what_can_never_fit_is_told_so(self):
        daemon = self.start("--memory-mb", 128)
        self.assert_problem(daemon.request(TOO_LARGE), 413, "--memory-mb")
        daemon.get(LARGE.format(1))
        daemon.get("/ready")
        self.assert_within(daemon, 128)

    def test_unread_replies_keep_out_no_small_request_and_give_way_in_time(self):
        daemon = self.start("--memory-mb", 96, "--request-seconds", 2)
        for seed in self.seeds_until(lambda: daemon.metric(SLOW_READERS_CUT), 40):
            self.leave_unread(daemon, f"/area?width=1800&height=1800&seed={seed}")
            for target in SMALL:
                daemon.get(target.format(seed))
            self.assertEqual(daemon.request("/dungeon", "POST", b'{"seed": %d}' % seed).status, 200)
        self.assert_within(daemon, 96)

    def test_many_middling_unread_replies_do_so_too(self):
        daemon = self.start("--memory-mb", 64, "--request-seconds", 2)
        for seed in self.seeds_until(lambda: daemon.metric(SLOW_READERS_CUT), 100):
            self.leave_unread(daemon, f"/area.txt?width=900&height=900&seed={seed}")
            daemon.get(SMALL[0].format(seed))
        daemon.get("/ready")
        self.assert_within(daemon, 64)

    def test_small_unread_replies_that_fill_the_budget_show_in_readiness(self):
        daemon = self.start("--memory-mb", 52, "--request-seconds", 600)
        for seed in self.seeds_until(lambda: daemon.metric('refusals_total{reason="memory_expired"}'), 200):
            self.leave_unread(daemon, f"/area.txt?width=480&height=480&seed={seed}")
        wait_until(
            lambda: daemon.request("/area.txt?width=480&height=480&seed=next").status == 503
            and daemon.request("/ready").status == 503
        )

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
        wait_until(lambda: daemon.metric("job_restarts_total") >= len(socks))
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

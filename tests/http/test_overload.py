"""More work, more connections and slower clients than the daemon has room for."""

import resource
import select
import socket
import time
import unittest

from harness import DaemonTest, encode, read_reply, wait_until

SLOW = "/dungeon.bin?algo=maze&width=2048&height=2048&seed={}"
LARGE_REPLY = "/area.json?x=0&y=0&width=2048&height=2048&seed={}"  # More than a socket's buffers hold.


class Overload(DaemonTest):
    def test_a_full_queue_refuses_and_everything_else_is_still_served(self):
        daemon = self.start("--threads", 1, "--queue", 16, "--request-seconds", 3600)
        daemon.get("/chunk/0/0")
        with daemon.frozen():
            socks = [self.hold(daemon.send(encode(SLOW.format(seed)))) for seed in range(10)]
        for target in ("/health", "/chunk/0/0", "/chunk/5/5"):
            daemon.get(target)
        replies = [read_reply(sock) for sock in socks]
        refused = [reply for reply in replies if reply.status != 200]
        self.assertIn(len(refused), range(1, 8), "one running and two queued must be served")
        for reply in refused:
            self.assert_problem(reply, 503, "queue is full")
        self.assertEqual(daemon.metric('refusals_total{reason="queue_full"}'), len(refused))

    def test_only_refusing_ordinary_work_makes_a_replica_unready(self):
        daemon = self.start("--threads", 1, "--queue", 8)
        for target, ready in ((SLOW, 200), ("/tiles/9/256/256.png?seed={}", 503)):
            with daemon.frozen():
                socks = [self.hold(daemon.send(encode(target.format(seed)))) for seed in range(60)]
            wait_until(lambda: select.select(socks, [], [], 0)[0])
            self.assertEqual(daemon.request("/ready").status, ready)
            self.assertIn(503, [read_reply(sock).status for sock in socks])
        daemon.get("/health")
        wait_until(lambda: daemon.request("/ready").status == 200)

    def test_identical_misses_are_made_once(self):
        daemon = self.start("--threads", 2, "--io-threads", 2)
        with daemon.frozen():
            socks = [self.hold(daemon.send(encode("/chunk/3/4"))) for _ in range(50)]
        self.assertEqual(len({read_reply(sock).body for sock in socks}), 1)
        wait_until(lambda: daemon.metric('requests_total{route="chunk",code="200"}') == 50)
        self.assertEqual(daemon.metric('cache_requests_total{result="miss"}'), 1)

    def test_jobs_whose_clients_have_left_are_dropped(self):
        daemon = self.start("--threads", 1, "--request-seconds", 3600)
        with daemon.frozen():
            *leavers, stayer = [self.hold(daemon.send(encode(SLOW.format(seed)))) for seed in range(60)]
        wait_until(lambda: daemon.metric('queue_depth{lane="slow"}') > 10)
        with daemon.frozen():
            for sock in leavers:
                sock.close()
            time.sleep(1.1)
        self.assertEqual(read_reply(stayer).status, 200)
        wait_until(lambda: daemon.metric('refusals_total{reason="abandoned"}') > 0)

    def stall(self, daemon, seed):
        sock = self.hold(daemon.send(encode(LARGE_REPLY.format(seed)), window=4096))
        self.assertEqual(sock.recv(12, socket.MSG_PEEK), b"HTTP/1.1 200")
        return sock

    def test_unread_replies_are_bounded_and_survive_eviction(self):
        patience = ("--request-seconds", 3600, "--idle-seconds", 3600)  # With the reader that stalls.
        daemon = self.start("--transit-mb", 16, "--cache-mb", 48, *patience)
        stalled = self.stall(daemon, 1)
        expected = daemon.get(LARGE_REPLY.format(1))
        for seed in range(2, 8):
            self.assert_problem(daemon.request(LARGE_REPLY.format(seed)), 503, "waiting to be read")
        daemon.get("/chunk/0/0")
        self.assertEqual(read_reply(stalled).body, expected)
        wait_until(lambda: daemon.metric("transit_bytes") == 0)
        self.assertIn("miss", daemon.request(LARGE_REPLY.format(1)).headers["Server-Timing"])

    def test_a_slow_reader_is_cut_off_once_it_is_in_the_way(self):
        daemon = self.start("--transit-mb", 16, "--request-seconds", 1, "--idle-seconds", 3600)
        # On a busy machine, a job can wait a second for its thread. A cached reply needs none.
        wait_until(lambda: daemon.request(LARGE_REPLY.format(1), "HEAD").status == 200)
        stalled = self.stall(daemon, 1)
        wait_until(lambda: daemon.request(LARGE_REPLY.format(2)).status == 200)
        self.assertEqual(daemon.metric('connections_cut_total{reason="slow_reader"}'), 1)
        self.assertRaises(ConnectionError, read_reply, stalled)

    def test_bodies_on_their_way_are_bounded(self):
        daemon = self.start("--transit-mb", 4, "--request-seconds", 3600)
        body = b'{"algo": "walk"}'.ljust(1 << 20)
        unfinished = self.hold(daemon.send(encode("/dungeon", "POST", body)[:-1]))
        wait_until(lambda: daemon.metric("transit_bytes") > 2_000_000)
        self.assert_problem(daemon.request("/dungeon", "POST", body), 503, "bodies")
        self.assertEqual(daemon.request("/dungeon", "POST", body.strip()).status, 200)
        unfinished.close()
        wait_until(lambda: daemon.metric("transit_bytes") == 0)

    def test_trickling_does_not_extend_a_deadline(self):
        daemon = self.start("--request-seconds", 1, "--idle-seconds", 1)
        header = self.hold(daemon.send(b"GET /health HTTP/1.1\r\nHost: a\r\nX: "))
        body = self.hold(daemon.send(encode("/dungeon", "POST", headers={"Content-Length": 100_000})))
        line = self.hold(daemon.send(b"GET /"))
        trickling = {header, body, line}
        for _ in range(1000):
            trickling -= set(select.select(trickling, [], [], 0.1 if trickling else 0)[0])
            for sock in trickling:
                sock.send(b"x")
        self.assertFalse(trickling)
        self.assert_problem(read_reply(header), 408, "1 seconds")
        self.assert_problem(read_reply(body), 408)
        self.assertRaises(ConnectionError, read_reply, line)

    def test_the_idlest_connection_makes_room_at_the_limit(self):
        daemon = self.start("--connections", 4, "--io-threads", 1, "--idle-seconds", 3600)
        socks = [self.hold(daemon.send()) for _ in range(8)]
        daemon.get("/health")
        self.assertEqual(socks[0].recv(1), b"")
        socks[-1].sendall(encode("/health"))
        self.assertEqual(read_reply(socks[-1]).status, 200)

    def test_ten_thousand_idle_connections_are_held(self):
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most))  # The daemon must raise it for itself.
        daemon = self.start("--idle-seconds", 3600)
        resource.setrlimit(resource.RLIMIT_NOFILE, (10_100, most))
        socks = [self.hold(daemon.send()) for _ in range(10_000)]
        wait_until(lambda: daemon.metric("connections") > 10_000)
        daemon.get("/chunk/0/0")
        for sock in socks[::100]:
            sock.sendall(encode("/chunk/0/0", "HEAD"))
            self.assertEqual(read_reply(sock, "HEAD").status, 200)


if __name__ == "__main__":
    unittest.main()

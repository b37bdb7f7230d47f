"""Metrics and the access log."""

import json
import subprocess
import unittest

from harness import DaemonTest, encode, read_reply, wait_until


class Observing(DaemonTest):
    def test_metrics_count_what_happened_and_pass_promtool(self):
        daemon = self.start("--cache-mb", 1, "--io-threads", 1)
        sizes = [len(daemon.get(f"/chunk/{x}/0")) for x in [0, 0, 0, *range(1, 20)]]
        daemon.request("/chunk/a/0")
        daemon.request("/nowhere")
        for name, expected in [
            ('requests_total{route="chunk",code="200"}', 22),
            ('requests_total{route="chunk",code="400"}', 1),
            ('requests_total{route="none",code="404"}', 1),
            ('request_duration_seconds_bucket{route="chunk",le="+Inf"}', 23),
            ('cache_requests_total{result="hit"}', 2),
            ('cache_requests_total{result="miss"}', 20),
            ('queue_depth{lane="quick"}', 0),
        ]:
            self.assertEqual(daemon.metric(name), expected, name)
        self.assertAlmostEqual(daemon.metric('reply_bytes_total{route="chunk"}'), sum(sizes), delta=300)
        self.assertGreater(daemon.metric('request_duration_seconds_sum{route="chunk"}'), 0)
        self.assertGreater(daemon.metric("cache_evictions_total"), 0)
        self.assertIn(int(daemon.metric("cache_bytes")), range(1 << 19, 1 << 20))
        check = subprocess.run(
            ["promtool", "check", "metrics"], input=daemon.get("/metrics"), capture_output=True
        )
        self.assertEqual(check.returncode, 0, check.stderr + check.stdout)

    def test_the_access_log_keeps_requests_as_text_and_can_be_rotated(self):
        path = self.folder() / "access.log"
        daemon = self.start("--access-log", path, "--io-threads", 1)
        size = len(daemon.get("/chunk/0/0?seed=a%0Ab"))
        daemon.request('/"}\\\x1b[2J\xff', 'X"')
        daemon.request("/" + "x" * 5000)
        daemon.get("/health")
        rotated = path.rename(path.with_suffix(".1"))
        daemon.reload()
        daemon.request("/chunk/0/0?seed=a%0Ab", "HEAD")
        daemon.stop()

        first, hostile, long, *_ = map(json.loads, rotated.read_text("ascii").splitlines())
        self.assertRegex(first.pop("time"), r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$")
        self.assertGreater(first.pop("ms"), 0)
        expected = {"client": "127.0.0.1", "method": "GET", "target": "/chunk/0/0?seed=a%0Ab", "status": 200}
        self.assertEqual(first, {**expected, "bytes": size, "delivered": True, "cache": "miss"})
        self.assertEqual((hostile["method"], hostile["target"]), ("X%22", "/%22}%5C%1B[2J%FF"))
        self.assertEqual(long["status"], 414)
        last = json.loads(path.read_text().splitlines()[-1])
        self.assertEqual((last["method"], last["bytes"], last["cache"]), ("HEAD", 0, "hit"))

    def test_a_full_disk_is_reported_once_and_fails_no_request(self):
        daemon = self.start("--access-log", "/dev/full")
        for _ in range(3):
            daemon.get("/health")
        daemon.stop()
        self.assertEqual(daemon.log().count("cannot write the access log /dev/full: No space"), 1)

    def test_a_log_that_nobody_reads_stalls_nothing(self):
        daemon = self.start("--access-log", "-")  # Nothing reads its standard output after the first line.
        with daemon.send() as sock:
            for _ in range(1000):
                sock.sendall(encode("/health?" + "x" * 2000))
                self.assertEqual(read_reply(sock).status, 200)
        wait_until(lambda: daemon.metric("access_log_lost_total") > 0)
        daemon.reload()
        daemon.stop()


if __name__ == "__main__":
    unittest.main()

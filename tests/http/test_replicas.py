"""docker/nginx.conf, run by the system's nginx over three daemons."""

import json
import shutil
import socket
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import ROOT, DaemonTest, Endpoint, wait_until

ANSWERED = 'requests_total{route="chunk",code="200"}'


class Replicas(DaemonTest):
    def setUp(self):
        self.replicas = [self.start("--threads", 1) for _ in range(3)]
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.proxy = Endpoint(probe.getsockname()[1])
        folder = self.folder()
        folder.chmod(0o755)  # Under root, nginx's workers are nobody.
        config = (ROOT / "docker/nginx.conf").read_text().replace("/tmp/", f"{folder}/")
        config = config.replace("listen 8080", f"listen 127.0.0.1:{self.proxy.port}")
        for number, replica in enumerate(self.replicas, 1):
            config = config.replace(f"mapgen-{number}:8080", f"127.0.0.1:{replica.port}")
        (folder / "nginx.conf").write_text(config)
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        nginx = subprocess.Popen([program, "-c", folder / "nginx.conf", "-g", "daemon off;"])
        self.addCleanup(nginx.wait)
        self.addCleanup(nginx.terminate)
        wait_until(lambda: nginx.poll() is not None or (folder / "nginx.pid").exists())

    def test_killing_one_under_load_fails_no_request_and_changes_no_cell(self):
        def fetch(endpoint, number):
            if number % 3:
                return endpoint.get(f"/chunk/{number}/0?seed=8")
            reply = endpoint.request(f"/dungeon?seed={number}", "POST", b'{"algo": "walk"}')
            self.assertEqual(reply.status, 200)
            return reply.body

        numbers = list(range(60)) * 10
        reference = self.start()
        expected = {number: fetch(reference, number) for number in set(numbers)}
        victim = self.replicas[0]
        with ThreadPoolExecutor(8) as pool:
            before = pool.map(lambda number: fetch(self.proxy, number), numbers)
            wait_until(lambda: victim.metric(ANSWERED) > 0)
            victim.kill()
            after = pool.map(lambda number: fetch(self.proxy, number), numbers)
            for number, body in zip(numbers * 2, [*before, *after]):
                self.assertEqual(body, expected[number])

    def test_each_url_is_made_by_one_replica(self):
        for x in list(range(60)) * 2:
            self.proxy.get(f"/chunk/{x}/0")
        misses = [replica.metric('cache_requests_total{result="miss"}') for replica in self.replicas]
        self.assertEqual(sum(misses), 60)
        self.assertNotIn(0, misses)

    def test_different_posts_are_spread_and_equal_ones_are_made_once(self):
        def misses():
            return [replica.metric('cache_requests_total{result="miss"}') for replica in self.replicas]

        for padding in (0, 100_000):
            before = misses()
            for seed in list(range(100, 160)) * (1 if padding else 2):
                body = (b'{"seed": %d}' % seed).ljust(padding)
                self.assertEqual(self.proxy.request("/dungeon.txt", "POST", body).status, 200)
            wait_until(lambda: sum(misses()) == sum(before) + 60)
            self.assertTrue(all(now > then for now, then in zip(misses(), before)), padding)

    def test_a_kept_reply_shows_its_age(self):
        pinned = f"/chunk/0/0?version={json.loads(self.proxy.get('/chunk/0/0'))['version']}"
        wait_until(lambda: self.proxy.request(pinned).headers["X-Cache"] == "HIT")
        first = self.proxy.request(pinned)
        time.sleep(1.1)
        self.assertEqual(self.proxy.request(pinned).headers.get_all("Date"), [first.headers["Date"]])

    def test_only_pinned_urls_are_kept_by_the_proxy(self):
        plain = self.proxy.request("/chunk/0/0")
        again = self.proxy.request("/chunk/0/0", headers={"If-None-Match": plain.headers["ETag"]})
        self.assertEqual((again.status, again.headers["X-Cache"]), (304, None))
        pinned = f"/chunk/0/0?version={json.loads(plain.body)['version']}"
        wait_until(lambda: self.proxy.request(pinned).headers["X-Cache"] == "HIT")
        self.assertEqual(self.proxy.get(pinned), plain.body)
        image = self.proxy.request(pinned, headers={"Accept": "image/png"})
        self.assertEqual(image.headers["Content-Type"], "image/png")

    def test_links_point_at_the_proxy_and_metrics_stay_inside(self):
        tilejson = self.proxy.request("/tiles.json", headers={"Host": "maps.example:8080"})
        self.assertIn(b"http://maps.example:8080/tiles/", tilejson.body)
        self.assertEqual({self.proxy.request(path).status for path in ("/metrics", "/Metrics")}, {404})


if __name__ == "__main__":
    unittest.main()

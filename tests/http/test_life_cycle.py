"""Starting, reloading and stopping."""

import json
import socket
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import HUGE, DaemonTest, encode, read_reply, run, wait_until


class Starting(DaemonTest):
    def assert_one_line(self, flags, code, words):
        result = run("serve", "--connections", 100, *flags)
        self.assertEqual((result.returncode, result.stdout), (code, b""), result.stderr)
        self.assertRegex(result.stderr.decode(), rf"\Amapgen: .*{words}.*\n\Z")

    def test_a_port_in_use_is_refused_however_many_threads_listen(self):
        for threads in (1, 3):
            port = self.start("--io-threads", threads).port
            self.assert_one_line(["--port", port, "--io-threads", threads], 1, f"port {port}: .*in use")

    def test_bad_settings_are_named(self):
        folder = self.folder()
        (folder / "broken.json").write_text('{\n"seed": }')
        (folder / "preset.json").write_text('{"presets": {"wet": {"rivver_scale": 2}}}')
        for flags, code, words in [
            (["--threads", "many"], 2, "--threads must be an integer"),
            (["extra"], 2, "unexpected argument"),
            (["--config", folder / "broken.json"], 2, "broken.json:2:"),
            (["--config", folder / "preset.json"], 3, "rivver_scale"),
            (["--packs", folder / "absent"], 3, "absent"),
            (["--access-log", folder / "absent/log"], 1, "access log.*No such file"),
        ]:
            with self.subTest(flags):
                self.assert_one_line(["--port", 0, *flags], code, words)

    def test_help_and_version(self):
        self.assertRegex(run("--version").stdout, rb"\Amapgen \d+\.\d+\.\d+\n\Z")
        self.assertIn(b"serve", run("--help").stdout)
        self.assertIn(b"--cache-mb", run("serve", "--help").stdout)
        self.assertEqual((run().returncode, run("sevre").returncode), (2, 2))


class Reloading(DaemonTest):
    def setUp(self):
        self.home = self.folder()
        (self.home / "packs/mine").mkdir(parents=True)
        self.configure(1)
        self.daemon = self.start("--config", self.home / "config.json", "--io-threads", 2)

    def configure(self, edition, **more):
        settings = {"seed": edition, "packs": "packs", "presets": {"own": {"river_scale": edition}}, **more}
        (self.home / "config.json").write_text(json.dumps(settings))
        wall, floor = "#" * (edition + 6), "#" + "." * (edition + 4) + "#"
        (self.home / "packs/mine/room.txt").write_text("\n".join([wall, floor, floor, wall]))

    def test_no_map_is_stale(self):
        targets = ["/chunk/0/0", "/chunk/0/0?seed=5&preset=own", "/dungeon?algo=fixed&pack=mine&seed=5"]
        before = [self.daemon.get(target) for target in targets * 3]
        pinned = f"/chunk/0/0?version={json.loads(before[0])['version']}"
        self.daemon.get(pinned)
        self.configure(2, cache_mb=1)
        self.daemon.reload()
        for target, old in zip(targets, before):
            new = self.daemon.get(target)
            self.assertNotEqual(new, old)
            self.assertEqual(new, run("get", target, "--config", self.home / "config.json").stdout)
        self.assert_problem(self.daemon.request(pinned), 409)
        self.assertIn("a change to cache-mb takes a restart", self.daemon.log())

    def test_a_bad_config_or_pack_changes_nothing(self):
        before = self.daemon.get("/chunk/0/0")
        for path in ("config.json", "packs/mine/pack.json"):
            self.configure(2)
            (self.home / path).write_text("{")
            self.daemon.reload()
            self.assertRegex(self.daemon.log().splitlines()[-1], f"not reloaded: .*{path.split('/')[-1]}")
            self.assertEqual(self.daemon.get("/chunk/0/0"), before)
        self.assertEqual(self.daemon.metric('reloads_total{result="failed"}'), 2)

    def test_no_request_fails_or_mixes_two_editions(self):
        def look(_):
            level = json.loads(self.daemon.get("/dungeon?algo=fixed&pack=mine"))
            return level["width"] - int(level["seed"])

        expected = look(None)
        with ThreadPoolExecutor(4) as pool:
            for edition in [2, 3, 1] * 4:
                self.configure(edition)
                looks = pool.map(look, range(60))
                self.daemon.reload()
                self.assertEqual(set(looks), {expected})


class Stopping(DaemonTest):
    def test_accepted_work_is_finished(self):
        daemon = self.start("--threads", 1, "--io-threads", 2, "--request-seconds", 600)
        idle = self.hold(daemon.send())
        request = encode("/dungeon", "POST", b'{"algo": "walk"}')
        halfway = self.hold(daemon.send(request[:-3]))
        with daemon.frozen():
            socks = [self.hold(daemon.send(encode(HUGE.format(seed)))) for seed in range(2)]
            socks += [self.hold(daemon.send(encode(f"/chunk/{x}/0"))) for x in range(40)]
            daemon.process.terminate()
        self.assertEqual({read_reply(sock).status for sock in socks}, {200})
        self.assertEqual(idle.recv(1), b"")
        wait_until(lambda: self.refuses_connections(daemon))
        halfway.sendall(request[-3:])
        reply = read_reply(halfway)
        self.assertEqual((reply.status, reply.headers["Connection"]), (200, "close"))
        daemon.stop()

    def refuses_connections(self, daemon):
        with socket.socket() as sock:
            return sock.connect_ex(("127.0.0.1", daemon.port)) != 0

    def test_stalled_clients_cannot_keep_it_alive(self):
        daemon = self.start("--request-seconds", 1, "--idle-seconds", 3600)
        self.hold(daemon.send(b"GET /health HTTP/1.1\r\n"))
        reader = self.hold(daemon.send(encode(HUGE.replace(".bin", ".json").format(1)), window=4096))
        self.assertEqual(reader.recv(12), b"HTTP/1.1 200")
        daemon.stop()


if __name__ == "__main__":
    unittest.main()

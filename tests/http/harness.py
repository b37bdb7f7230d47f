"""Starts the real daemon on loopback and talks to it."""

import contextlib
import http.client
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("MAPGEN", str(ROOT / "build/mapgen"))
PATIENCE = 120  # Seconds. Only to end a hang: no test measures speed.
HUGE = "/area.bin?x=0&y=0&width=2048&height=2048&seed={}"
PACK = {"prefabs": [{"rows": ["#######", "#.....#", "#.....#", "#######"]}]}

Reply = namedtuple("Reply", "status headers body")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)


def read_reply(sock, method="GET"):
    with contextlib.closing(http.client.HTTPResponse(sock, method=method)) as reply:
        reply.begin()
        return Reply(reply.status, reply.headers, reply.read())


def encode(target, method="GET", body=b"", headers=None):
    fields = {"Host": "localhost", **({"Content-Length": len(body)} if body else {}), **(headers or {})}
    lines = [f"{method} {target} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items()), "", ""]
    return "\r\n".join(lines).encode("latin-1") + body


def run(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, timeout=PATIENCE)


class Endpoint:
    def __init__(self, port):
        self.port = port

    def send(self, data=b"", window=None):
        """A new connection. A small `window` leaves a large reply in the server until it is read."""
        sock = socket.socket()
        sock.settimeout(PATIENCE)
        if window:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
        try:
            sock.connect(("127.0.0.1", self.port))
            sock.sendall(data)
        except OSError:
            sock.close()
            raise
        return sock

    def raw(self, data, method="GET"):
        with self.send(data) as sock:
            return read_reply(sock, method)

    def request(self, target, method="GET", body=b"", headers=None):
        return self.raw(encode(target, method, body, headers), method)

    def get(self, target):
        reply = self.request(target)
        assert reply.status == 200, f"{target}: {reply.status} {reply.body[:300]}"
        return reply.body


class Daemon(Endpoint):
    def __init__(self, *flags):
        self.errors = tempfile.NamedTemporaryFile()
        command = [PROGRAM, "serve", "--port", "0", *map(str, flags)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self.errors)
        found = re.search(rb"listening on http://127\.0\.0\.1:(\d+)$", self.process.stdout.readline())
        if not found:
            self.process.kill()
            raise AssertionError(f"the daemon did not start: {self.log()}")
        super().__init__(int(found[1]))

    def log(self):
        return Path(self.errors.name).read_text()

    def metric(self, name):
        found = re.search(rf"^mapgen_{re.escape(name)} (\S+)$", self.get("/metrics").decode(), re.MULTILINE)
        return float(found[1])

    def megabytes(self, field="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024

    def is_sanitized(self):
        """A sanitizer's own memory is no part of the budget."""
        return re.search(rb"__[at]san_init", Path(PROGRAM).read_bytes()) is not None

    def reload(self):
        done = self.log().count("reloaded")
        self.process.send_signal(signal.SIGHUP)
        wait_until(lambda: self.log().count("reloaded") > done)

    @contextlib.contextmanager
    def frozen(self):
        """What is sent meanwhile reaches the daemon all at once."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.process.pid, os.WSTOPPED)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """A sanitizer's report fails the exit status, so this is where leaks and races show."""
        try:
            self.process.terminate()
            code = self.process.wait(PATIENCE)
            assert code == 0, f"exit status {code}: {self.log()}"
        finally:
            self.kill()


class DaemonTest(unittest.TestCase):
    def start(self, *flags):
        daemon = Daemon(*flags)
        self.addCleanup(daemon.errors.close)
        self.addCleanup(daemon.process.stdout.close)
        self.addCleanup(lambda: daemon.process.returncode is None and daemon.stop())
        return daemon

    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def hold(self, sock):
        self.addCleanup(sock.close)
        return sock

    def assert_problem(self, reply, status, words=""):
        self.assertEqual(reply.status, status, reply.body[:300])
        self.assertEqual(reply.headers["Content-Type"], "application/problem+json")
        self.assertEqual(reply.headers["Access-Control-Allow-Origin"], "*")
        self.assertEqual("Retry-After" in reply.headers, status == 503)
        problem = json.loads(reply.body)
        self.assertEqual(problem["status"], status)
        self.assertIn(words, problem["detail"])

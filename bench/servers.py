"""The daemon, nginx and Varnish on loopback, and a client light enough to time them with."""

import re
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from rows import ENVIRONMENT, MAPGEN, Failure

HOST = "127.0.0.1"
START_SECONDS = 30
REPLY_SECONDS = 120

# One process, no log, no connection closed and no file opened twice: nginx at its cheapest.
NGINX_CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 4096; }}
http {{
    access_log off;
    keepalive_requests 100000000;
    open_file_cache max=10;
    client_body_temp_path .; fastcgi_temp_path .; proxy_temp_path .; scgi_temp_path .; uwsgi_temp_path .;
    server {{ listen {host}:{port} backlog=4096; root .; }}
}}
"""


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def family(self) -> list[int]:
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text()
        return [self.pid, *map(int, children.split())]

    def cpu_seconds(self) -> float:
        # This is the clock that clock_getcpuclockid names, which Python does not offer.
        return sum(time.clock_gettime(~pid << 3 | 2) for pid in self.family())

    def peak_memory(self) -> int:
        status = "".join(Path(f"/proc/{pid}/status").read_text() for pid in self.family())
        return sum(int(kib) * 1024 for kib in re.findall(r"VmHWM:\s*(\d+)", status))


@dataclass(frozen=True)
class Request:
    target: str
    headers: str = ""
    body: str = ""

    def encode(self) -> bytes:
        body = self.body.encode()
        head = f"{'POST' if body else 'GET'} {self.target} HTTP/1.1\r\nHost: {HOST}\r\n{self.headers}"
        if body:
            head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        return f"{head}\r\n".encode() + body


class Client:
    """One kept-alive connection. http.client would take longer over a reply than the daemon does."""

    def __init__(self, server: Server) -> None:
        self.socket = socket.create_connection((HOST, server.port), REPLY_SECONDS)
        self.replies = self.socket.makefile("rb")

    def ask(self, request: Request) -> bytes:
        self.socket.sendall(request.encode())
        status, length = self.replies.readline(), 0
        while line := self.replies.readline().strip().lower():
            if line.startswith(b"content-length:"):
                length = int(line.partition(b":")[2])
        body = self.replies.read(length)
        if not status.startswith(b"HTTP/1.1 200") or len(body) != length:
            raise Failure(f"{request.target} gave {status!r} {body[:500]!r}")
        return body

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.replies.close()
        self.socket.close()


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def running(port: int, *command: object) -> Iterator[Server]:
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen([str(word) for word in command], stdout=log, stderr=log, env=ENVIRONMENT)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise Failure(f"{command[0]} did not start: {log.read().strip()}")
                time.sleep(0.0002)
            yield Server(process.pid, port)
        finally:
            process.terminate()
            process.wait()


def is_listening(port: int) -> bool:
    with socket.socket() as caller:
        return caller.connect_ex((HOST, port)) == 0


@contextmanager
def mapgen(*options: object, program: Path = MAPGEN) -> Iterator[Server]:
    port = free_port()
    with running(port, program, "serve", "--host", HOST, "--port", port, *options) as server:
        yield server


@contextmanager
def nginx(path: str, body: bytes) -> Iterator[Server]:
    """Serves `body` as a static file."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder + path).write_bytes(body)
        Path(folder, "nginx.conf").write_text(NGINX_CONFIG.format(host=HOST, port=port))
        with running(port, "nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr") as server:
            yield server


@contextmanager
def varnish(path: str, body: bytes) -> Iterator[Server]:
    """Serves `body` from its cache, once it has been asked for."""
    with nginx(path, body) as origin, tempfile.TemporaryDirectory() as folder:
        port = free_port()
        addresses = ["-a", f"{HOST}:{port}", "-b", f"{HOST}:{origin.port}", "-T", "none"]
        with running(port, "varnishd", "-j", "none", "-F", "-n", folder, *addresses) as server:
            yield server

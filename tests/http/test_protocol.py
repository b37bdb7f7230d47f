"""HTTP as clients speak it, well or badly."""

import gzip
import json
import re
import unittest

from harness import DaemonTest, encode, read_reply, run

CHUNK = "/chunk/1/-2?seed=4"


class Protocol(DaemonTest):
    def setUp(self):
        self.daemon = self.start()

    def test_a_miss_a_hit_and_the_command_line_agree(self):
        miss, hit = self.daemon.request(CHUNK), self.daemon.request("/chunk/1.0/-2.json?SEED=4&_=9")
        self.assertRegex(miss.headers["Server-Timing"], r"^cache;desc=miss, queue;dur=[\d.]+, generate;dur=")
        self.assertEqual(hit.headers["Server-Timing"], "cache;desc=hit")
        self.assertEqual(hit.body, miss.body)
        self.assertEqual(hit.body, run("get", CHUNK).stdout)
        self.assertEqual(hit.headers["ETag"], miss.headers["ETag"])

    def test_conditional_requests_and_head_keep_the_connection_in_step(self):
        plain = self.daemon.request(CHUNK)
        tag = plain.headers["ETag"]
        sock = self.hold(self.daemon.send())
        for method, given, status in [
            ("GET", tag, 304),
            ("HEAD", '"other"', 200),
            ("GET", f'"other", W/{tag}', 304),
            ("GET", "*", 304),
            ("GET", tag[:-2] + '"', 200),
        ]:
            sock.sendall(encode(CHUNK, method, headers={"If-None-Match": given}))
            reply = read_reply(sock, method)
            self.assertEqual(reply.status, status, given)
            self.assertEqual(reply.body, plain.body if (method, status) == ("GET", 200) else b"")
            for name in ("ETag", "Content-Length", "Cache-Control", "Vary", "Access-Control-Allow-Origin"):
                self.assertEqual(reply.headers[name], plain.headers[name])

    def test_gzip_is_negotiated(self):
        plain = self.daemon.request(CHUNK)
        for wish in ("gzip", "br, GZIP;q=0.5", "*", "deflate , x-gzip"):
            reply = self.daemon.request(CHUNK, headers={"Accept-Encoding": wish})
            self.assertEqual(reply.headers["Content-Encoding"], "gzip")
            self.assertEqual(gzip.decompress(reply.body), plain.body)
            self.assertNotEqual(reply.headers["ETag"], plain.headers["ETag"])
        for wish in ("identity", "gzip;q=0", "gzip; q=0.000, *", "*;q=0", "gzipped", "", ";,="):
            self.assertEqual(self.daemon.request(CHUNK, headers={"Accept-Encoding": wish}).body, plain.body)

    def test_urls_that_share_a_reply_keep_their_own_headers(self):
        version = json.loads(self.daemon.get("/chunk/0/0"))["version"]
        for suffix, vary in [("", "Accept, Accept-Encoding"), (".json", "Accept-Encoding")] * 3:
            for query, policy in [("", "no-cache"), (f"?version={version}", "max-age=86400, immutable")]:
                headers = self.daemon.request(f"/chunk/0/0{suffix}{query}").headers
                self.assertEqual(headers["Vary"], vary)
                self.assertIn(policy, headers["Cache-Control"])

    def test_accept_chooses_the_format(self):
        for wish in ["image/png", "application/json"] * 3:
            self.assertEqual(
                self.daemon.request(CHUNK, headers={"Accept": wish}).headers["Content-Type"], wish
            )

    def test_a_preflight_allows_a_json_post(self):
        reply = self.daemon.request("/dungeon", "OPTIONS", headers={"Origin": "https://example.org"})
        self.assertEqual(reply.status, 204)
        self.assertEqual(reply.headers["Access-Control-Allow-Origin"], "*")
        self.assertIn("POST", reply.headers["Access-Control-Allow-Methods"])
        self.assertIn("Content-Type", reply.headers["Access-Control-Allow-Headers"])

    def test_a_wrong_method_is_told_the_right_ones(self):
        for method, target, allowed in [
            ("POST", CHUNK, "GET, HEAD, OPTIONS"),
            ("POST", "/health", "GET, HEAD, OPTIONS"),
            ("PUT", "/dungeon", "GET, HEAD, POST, OPTIONS"),
        ]:
            reply = self.daemon.request(target, method, b"{}")
            self.assert_problem(reply, 405, method)
            self.assertEqual(reply.headers["Allow"], allowed)
        self.assert_problem(self.daemon.request("/nowhere", "DELETE"), 404)

    def test_a_body_may_come_whole_or_in_chunks(self):
        expected = self.daemon.get("/dungeon?algo=walk&seed=7")
        body = b'{"algo": "walk",' + b" " * 100_000 + b'"seed": 7}'
        self.assertEqual(self.daemon.request("/dungeon", "POST", body).body, expected)
        chunked = encode("/dungeon", "POST", headers={"Transfer-Encoding": "chunked"})
        chunked += b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in (body[:9], body[9:], b""))
        self.assertEqual(self.daemon.raw(chunked).body, expected)
        self.assertEqual(self.daemon.request("/dungeon?algo=walk&seed=7", "GET", b"ignored").body, expected)
        self.assert_problem(self.daemon.request("/dungeon", "POST", b"{"), 400, "line 1")

    def test_a_body_past_the_limit_is_told_so(self):
        limit = 4 << 20
        fitting = b'{"algo": "walk"}'.ljust(limit)
        self.assertEqual(self.daemon.request("/dungeon", "POST", fitting).status, 200)
        self.assert_problem(self.daemon.request("/dungeon", "POST", fitting + b" "), 413, "4 MB")
        for headers in ({"Content-Length": 2**33}, {"Content-Length": limit + 1, "Expect": "100-continue"}):
            self.assert_problem(self.daemon.request("/dungeon", "POST", headers=headers), 413)
        chunked = encode("/dungeon", "POST", headers={"Transfer-Encoding": "chunked"})
        self.assert_problem(self.daemon.raw(chunked + b"%x\r\n%s \r\n0\r\n\r\n" % (limit + 1, fitting)), 413)
        self.assertEqual(self.daemon.metric("transit_bytes"), 0)

    def test_errors_quote_any_bytes_as_text(self):
        for target, status, words in [
            ("/chunk/0/0?%22%5C%0d%0a%ff=1", 400, '"\\???'),
            ("/chunk/0/0?seed=1%002", 400, ""),
            ("/chunk/0/0?seed=%zz", 400, ""),
            ("/chunk/0/0?version=0", 409, "version"),
            ("/health%00", 404, ""),
            ("/\xff", 404, ""),
            ("/chunk/0/0?_=" + "x" * 5000, 414, "4096 bytes"),
            ("/chunk/0/0?_=" + "x" * 11000, 414, "4096 bytes"),
            ("/chunk/0/0?" + "_&" * 170, 414, "100 parameters"),
        ]:
            with self.subTest(target[:40]):
                self.assert_problem(self.daemon.request(target), status, words)

    def test_a_url_that_is_too_long_gives_head_no_body(self):
        for query in ("_=" + "x" * 5000, "_&" * 150, "_&" * 600, "_=" + "x" * 14000):
            request = encode("/chunk/0/0?" + query, "HEAD", headers={"Connection": "close"})
            with self.subTest(len(query)), self.daemon.send(request) as sock, sock.makefile("rb") as reply:
                self.assertIn(b" 414 ", reply.readline())
                self.assertEqual(reply.read().partition(b"\r\n\r\n")[2], b"")

    def test_accept_lines_count_together(self):
        for lines, expected in [
            (["image/png", "text/plain;q=0.5"], "image/png"),
            (["text/plain;q=0.5", "application/json;q=0.1", "image/png;q=0.2"], "text/plain; charset=utf-8"),
            (["text/html;q=0, image/png"], "image/png"),
            (["image/png", "text/html"], "application/json"),
        ]:
            reply = self.daemon.request("/dungeon", headers={"Accept": "\r\nAccept: ".join(lines)})
            self.assertEqual(reply.headers["Content-Type"], expected, lines)

    def test_a_space_in_a_url_is_refused_or_redirected(self):
        """The redirect, to the same URL with %20, is libmicrohttpd 1.0's own."""
        self.assertIn(self.daemon.request("/chunk/0/0?seed=a b").status, (301, 400))

    def test_ambiguous_framing_is_refused(self):
        """Newer releases of libmicrohttpd refuse some of these themselves, in HTML."""
        for fields, status in [
            (b"", 400),
            (b"Host: a\r\nHost: b\r\n", 400),
            (b'Host: a"/><b\r\n', 400),
            (b"Host: a\r\nContent-Length: 0\r\nContent-Length: 5\r\n", 400),
            (b"Host: a\r\nContent-Length: 5\r\nTransfer-Encoding: chunked\r\n", 400),
            (b"Host: a\r\nTransfer-Encoding: gzip\r\n", 501),
        ]:
            with self.subTest(fields):
                reply = self.daemon.raw(b"GET /health HTTP/1.1\r\n" + fields + b"\r\n")
                self.assertEqual((reply.status, reply.headers["Connection"].lower()), (status, "close"))

    def test_old_and_roundabout_clients_are_served(self):
        self.assertEqual(self.daemon.raw(b"GET /health HTTP/1.0\r\n\r\n").status, 200)
        self.assertEqual(self.daemon.get("http://localhost" + CHUNK), self.daemon.get(CHUNK))
        cookies = {"Cookie": "; ".join(f"name{i}={'v' * 290}" for i in range(16))}
        self.assertEqual(self.daemon.request(CHUNK, headers=cookies).status, 200)
        self.assertEqual(self.daemon.request(CHUNK, headers={"X-Token": "t" * 15_000}).status, 200)

    def test_pipelined_replies_come_in_order(self):
        seeds = [b"1", b"2", b"1", b"3"]
        requests = [encode(f"/dungeon?algo=walk&seed={seed.decode()}") for seed in seeds]
        sock = self.hold(
            self.daemon.send(b"".join(requests) + encode("/health", headers={"Connection": "close"}))
        )
        with sock.makefile("rb") as stream:
            self.assertEqual(re.findall(rb'"seed": ?"(\d)"', stream.read()), seeds)

    def test_links_use_the_host_or_the_public_url(self):
        for host in ("maps.example:81", "[::1]") * 3:
            tiles = json.loads(self.daemon.request("/tiles.json", headers={"Host": host}).body)["tiles"][0]
            self.assertTrue(tiles.startswith(f"http://{host}/tiles/"), tiles)
        proxied = self.start("--public-url", "https://example.org/maps/")
        self.assertIn(b'"https://example.org/maps/tiles/', proxied.get("/tiles.json"))

    def test_exactly_128_requests_at_once_are_all_answered(self):
        """libmicrohttpd's own epoll thread leaves these until its timeout, which is longer than ours."""
        daemon = self.start("--io-threads", 1, "--idle-seconds", 3600)
        for count in (128, 256):
            socks = [self.hold(daemon.send(encode("/health"))) for _ in range(count)]
            self.assertEqual({read_reply(sock).status for sock in socks}, {200})
            with daemon.frozen():
                for sock in socks:
                    sock.sendall(encode("/health"))
            self.assertEqual({read_reply(sock).status for sock in socks}, {200})


if __name__ == "__main__":
    unittest.main()

import json
import os
import resource
import subprocess
import unittest

from program import IMPOSSIBLE, PROGRAM, REFUSED, SYSTEM, USAGE, ProgramTest


class Get(ProgramTest):
    def test_output_goes_to_a_file_a_link_or_a_device(self):
        picture = self.get("/dungeon.png")
        self.assertEqual(picture[:4], b"\x89PNG")
        (self.folder / "link.png").symlink_to("linked.png")
        self.assertEqual(self.get("/dungeon.png", "-o", "level.png"), b"")
        self.get("-o", "link.png", "http://example.test:1/dungeon.png")
        self.assertEqual(self.files(), {name: picture for name in ("level.png", "link.png", "linked.png")})
        self.assertEqual(self.get("/dungeon.png", "-o", "-"), picture)
        self.assertEqual(self.get("/dungeon.png", "-o", "/dev/stdout"), picture)

    def test_a_replaced_file_keeps_its_permissions(self):
        private = self.folder / "level.txt"
        private.touch(0o600)
        self.get("/dungeon.txt", "-o", "level.txt")
        self.assertEqual(private.stat().st_mode & 0o777, 0o600)

    def test_a_failure_has_a_code_and_leaves_the_output_alone(self):
        (self.folder / "kept").write_text("kept")
        for target, code, words in [
            ("/dungeon?algo=nope", REFUSED, "algo must be one of"),
            ("/nowhere", REFUSED, "no route"),
            ("/dungeon?width=16&height=16&monsters=1000", IMPOSSIBLE, "monsters"),
        ]:
            done = self.run_program("get", target, "-o", "kept", code=code)
            self.assertEqual(done.stdout, b"")
            self.assertIn(words, done.stderr.decode())
        self.run_program("get", code=USAGE)
        self.run_program("get", "/dungeon", "-o", "missing/level.json", code=SYSTEM)
        self.assertEqual(self.files(), {"kept": b"kept"})

    def test_a_bad_choice_of_kernels_stops_a_command_before_it_begins(self):
        for command in (("get", "/health"), ("serve", "--port", "0")):
            done = self.run_program(
                *command, code=USAGE, env={**os.environ, "MAPGEN_SIMD": "sse41"}, timeout=60
            )
            self.assertIn("MAPGEN_SIMD must be one of", done.stderr.decode())

    def test_a_full_disk_is_a_failure(self):
        for target in ("/health", "/chunk/0/0"):
            with open("/dev/full", "wb") as full:
                done = subprocess.run([PROGRAM, "get", target], stdout=full, stderr=subprocess.PIPE)
            self.assertEqual(done.returncode, SYSTEM)

    def test_a_failed_write_through_links_keeps_the_old_file(self):
        (self.folder / "maps").mkdir()
        (self.folder / "maps/kept").write_text("kept")
        (self.folder / "maps/near").symlink_to("kept")
        (self.folder / "far").symlink_to(self.folder / "maps/near")
        full = {
            "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
            "restore_signals": False,
        }
        self.run_program("get", "/chunk/0/0", "-o", "far", code=SYSTEM, **full)
        self.assertEqual(self.files(), dict.fromkeys(["far", "maps/near", "maps/kept"], b"kept"))
        self.get("/health", "-o", "far")
        self.assertTrue((self.folder / "far").is_symlink() and (self.folder / "maps/near").is_symlink())
        self.assertEqual((self.folder / "maps/kept").read_bytes(), self.get("/health"))

    def test_a_picture_is_not_printed_on_a_terminal(self):
        process, screen = self.start_on_terminal("get", "/dungeon.png")
        self.assertIn(b"give -o FILE", os.read(screen, 4096))
        self.assertEqual(process.wait(), REFUSED)

    def test_options_reach_the_request(self):
        self.assertEqual(self.get("/dungeon", "--seed", "a b"), self.get("/dungeon?seed=a+b"))
        tiles = json.loads(self.get("/tiles.json", "--public-url", "https://example.test/game/"))["tiles"]
        self.assertTrue(tiles[0].startswith("https://example.test/game/tiles/{z}/"), tiles)


if __name__ == "__main__":
    unittest.main()

"""Runs the program named by $PROGRAM in a folder of the test's own."""
import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.path.abspath(os.environ["PROGRAM"])
ROOT = Path(__file__).resolve().parents[2]
SYSTEM, USAGE, REFUSED, IMPOSSIBLE = 1, 2, 3, 4


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *arguments, code=0, **options):
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, **options)
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def get(self, *arguments):
        return self.run_program("get", *arguments).stdout

    def export(self, command, **options):
        return self.run_program("export", *command.split(), **options).stderr.decode()

    def start(self, *arguments, **options):
        process = subprocess.Popen([PROGRAM, *arguments], cwd=self.folder, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def start_on_terminal(self, *arguments):
        """Returns the process, and the descriptor from which to read its screen."""
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = self.start(*arguments, stdout=terminal, stderr=terminal)
        os.close(terminal)
        return process, screen

    def files(self, below="."):
        top = self.folder / below
        return {str(path.relative_to(top)): path.read_bytes() for path in top.rglob("*") if path.is_file()}

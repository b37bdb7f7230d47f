"""GDAL and Tiled read what export writes."""
import json
import os
import subprocess
import unittest

from program import ProgramTest


class Clients(ProgramTest):
    def run_client(self, command):
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        done = subprocess.run(command.split(), cwd=self.folder, env=environment, capture_output=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def assert_shows(self, name, target):
        self.get(target, "-o", "expected.png")
        self.run_client("gdal_translate -expand rgb expected.png expected.ppm")
        self.run_client(f"gdal_translate -b 1 -b 2 -b 3 {name} seen.ppm")
        self.run_client("cmp seen.ppm expected.ppm")

    def test_gdal_finds_the_area_where_it_belongs(self):
        self.export("-o a.mbtiles --zoom 12-14 --area -300,-100,700,400 --query seed=7&style=flat")
        facts = json.loads(self.run_client("gdalinfo -json a.mbtiles"))
        self.assertEqual((facts["driverShortName"], len(facts["bands"][0]["overviews"])), ("MBTiles", 2))
        left, metres_a_cell, _, top, _, _ = facts["geoTransform"]
        self.assertEqual((round(left / metres_a_cell), round(-top / metres_a_cell)), (-300, -100))
        self.assert_shows("a.mbtiles", "/area.png?x=-300&y=-100&width=700&height=400&seed=7")

    def test_tiled_joins_the_chunks(self):
        layers = json.loads(self.get("/chunk/0/0.tmj"))["layers"]
        hidden = " ".join(
            f"--hide-layer {layer['name']}" for layer in layers if layer["type"] == "objectgroup"
        )
        for name, flag in (("json", ""), ("xml", "--tmx")):
            self.export(f"-o {name}.world --chunks -1,0,2,1 {flag}")
            self.run_client(f"tmxrasterizer {hidden} {name}.world seen.png")
            self.assert_shows("seen.png", "/area.png?x=-180&y=0&width=360&height=180&style=sprites&scale=16")


if __name__ == "__main__":
    unittest.main()

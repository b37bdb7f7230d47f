"""GDAL reads the vector tiles, the GeoJSON and the heights."""
import json
import math
import struct
import subprocess
import unittest

from program import ProgramTest

WORLD = "seed=7&preset=realms"
METRES_A_CELL = 40075016.686 / 2**22


class Gdal(ProgramTest):
    def run_client(self, *command):
        return subprocess.run(command, cwd=self.folder, capture_output=True, check=True).stdout

    def features(self, target, name, *layer):
        self.get(target, "-o", name)
        text = self.run_client("ogr2ogr", "-f", "GeoJSON", "-t_srs", "EPSG:3857", "/vsistdout/", name, *layer)
        return {feature["properties"]["id"]: feature for feature in json.loads(text)["features"]}

    def samples(self, target):
        """Each band's values as doubles, one band after another."""
        self.get(target, "-o", "picture.png")
        self.run_client(
            "gdal_translate", "-of", "ENVI", "-co", "INTERLEAVE=BSQ", "-ot", "Float64", "picture.png", "raw"
        )
        return [value for value, in struct.iter_unpack("d", (self.folder / "raw").read_bytes())]

    def square_of(self, target, corner):
        self.get(target, "-o", "picture.png")
        self.run_client(
            "gdal_translate",
            "-expand",
            "rgb",
            "-srcwin",
            corner,
            corner,
            "256",
            "256",
            "picture.png",
            "square.ppm",
        )
        return (self.folder / "square.ppm").read_bytes()

    def test_places_are_where_they_belong_in_both_formats(self):
        window = f"{WORLD}&x=0&y=0&width=512&height=512"
        places = json.loads(self.get(f"/places?{window}"))["places"]
        self.assertGreater(len(places), 1)
        for drawn in (
            self.features(f"/tiles/13/4096/4096.mvt?{WORLD}", "13-4096-4096.mvt", "places"),
            self.features(f"/tiles/13/4096/4096.geojson?{WORLD}", "tile.geojson"),
            self.features(f"/places.geojson?{window}", "places.geojson"),
            self.features(f"/area.geojson?{window}", "area.geojson"),
        ):
            for place in places:
                feature = drawn[place["id"]]
                point = feature["geometry"]["coordinates"]
                east, north = point[0] if isinstance(point[0], list) else point
                self.assertEqual(feature["properties"]["name"], place["name"])
                self.assertLess(
                    math.dist((east / METRES_A_CELL, -north / METRES_A_CELL), (place["x"], place["y"])), 1
                )

    def test_a_tile_has_every_building_and_an_empty_tile_can_be_read(self):
        buildings = json.loads(self.get(f"/area?{WORLD}&width=256&height=256"))["buildings"]
        drawn = self.features(f"/tiles/14/8192/8192.mvt?{WORLD}", "14-8192-8192.mvt", "buildings")
        self.assertTrue(buildings and {building["id"] for building in buildings} <= drawn.keys())
        self.assertEqual(self.features("/tiles/14/0/0.mvt?preset=island", "14-0-0.mvt", "places"), {})

    def test_the_tiles_at_the_edge_of_the_pyramid_have_geojson(self):
        for zoom in range(0, 15, 2):
            for corner in (0, 2**zoom - 1):
                tile = json.loads(self.get(f"/tiles/{zoom}/{corner}/{corner}.geojson?{WORLD}"))
                self.assertEqual(tile["type"], "FeatureCollection")

    def test_both_pictures_of_heights_hold_the_elevation(self):
        window = f"{WORLD}&width=256&height=256"
        metres = json.loads(self.get(f"/area?{window}&include=elevation"))["elevation"]
        grey = self.samples(f"/area.png?{window}&style=height")
        self.assertEqual([value // 8 - 4096 for value in grey], metres)
        bands = self.samples(f"/tiles/14/8192/8192.png?{WORLD}&style=terrarium")
        red, green, blue = (bands[i * len(metres) : (i + 1) * len(metres)] for i in range(3))
        self.assertEqual(
            [r * 256 + g + b / 256 - 32768 for r, g, b in zip(red, green, blue)],
            [value / 8 - 4096 for value in grey],
        )

    def test_a_poster_and_a_dense_tile_are_the_tiles_of_their_scale(self):
        tile = self.square_of(f"/tiles/9/256/256.png?{WORLD}&style=flat", "0")
        for target, corner in (
            (f"/area.png?{WORLD}&x=-12800&y=-12800&width=25600&height=25600&zoom=9&style=flat", "400"),
            (f"/tiles/8/128/128@2x.png?{WORLD}&style=flat", "0"),
        ):
            self.assertTrue(self.square_of(target, corner) == tile, target)


if __name__ == "__main__":
    unittest.main()

"""A terrain's file, in every format, and its place on a map."""
import os
import shutil
import struct
import subprocess
import sys
import zlib

import numpy
from PIL import Image

from shell import ShellTest

# Hills in whole metres, 7 columns by 5 rows, with no symmetry.
HILLS = (numpy.arange(35).reshape(5, 7) ** 2 * 7 % 251).astype(int)
HEADER = "ncols 7\nnrows 5\nxllcorner 500000\nyllcorner 4000000\ncellsize 10\nNODATA_value -9999\n"
WORLD = {"max": [60, 40]}
GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def rows_of(heights):
    return "".join(" ".join(map(str, row)) + "\n" for row in heights)


def png(samples, bits=8, colour=GREY, interlaced=False, size=None, **chunks):
    """Encodes the kinds of PNG that Pillow cannot write."""
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name.encode() + data + struct.pack(">I", zlib.crc32(name.encode() + data))

    def pack(row):
        return numpy.packbits(row.reshape(-1, 1) >> numpy.arange(bits)[::-1] & 1).tobytes()

    passes = [samples[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [samples]
    data = b"".join(b"\0" + pack(row) for part in passes if part.size for row in part)
    header = struct.pack(">IIBBBBB", *(size or samples.shape[1::-1]), bits, colour, 0, 0, interlaced)
    chunks = {"IHDR": header, **chunks, "IDAT": zlib.compress(data), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*item) for item in chunks.items())


class HeightmapTest(ShellTest):
    def scene(self, name, content, world=WORLD, **keys):
        if content is not None:
            self.write(name, content)
        probes = [{"position": [10 * x, 10 * z]} for z in range(5) for x in range(7)]
        return self.write("s.json", {"duration": 0, "world": world, "terrain": {"file": name, **keys}, "probes": probes})

    def assert_ground(self, scene, expected, tolerance=1e-9):
        self.sward("run", scene, "--out", "out")
        ground = numpy.load(self.folder / "out/frame_000000.npz")["probes.ground"]
        numpy.testing.assert_allclose(ground.reshape(5, 7), expected, atol=tolerance)


class Formats(HeightmapTest):
    def test_every_format_gives_the_same_ground(self):
        wide, raw = HILLS * 257, {"columns": 7, "height": 255}
        greys = bytes(255 - i for i in range(256) for _ in range(3))
        forms = [
            ("h.asc", HEADER + rows_of(HILLS), {}),
            ("h.asc", HEADER + rows_of(HILLS[::-1]), {"flip": True}),
            ("h.png", png(HILLS), {"height": 255}),
            ("h.png", png(wide, 16, gAMA=struct.pack(">I", 45455)), {"height": 255}),
            ("h.png", png(HILLS, gAMA=struct.pack(">I", 100000)), raw),
            ("h.png", png(HILLS * 3, 16, interlaced=True), {"height": 65535 / 3}),
            ("h.png", png(numpy.dstack([wide] * 3), 16, RGB), {"height": 255}),
            ("h.png", png(numpy.dstack([HILLS] * 3 + [HILLS * 0 + 255]), 8, RGBA), {"height": 255}),
            ("h.png", png(255 - HILLS, 8, PALETTE, PLTE=greys), {"height": 255}),
            ("h.raw", wide.astype("<u2").tobytes(), raw),
            ("raw.png", wide.astype("<u2").tobytes(), raw),
            ("h.raw", (HILLS * 3)[::-1].astype(">u2").tobytes(), {"rows": 5, "height": 65535 / 3, "format": "u16be", "flip": True}),
            ("h.r8", HILLS.astype("u1").tobytes(), {**raw, "format": "u8"}),
            ("h.r32", HILLS.astype("<f4").tobytes(), {"columns": 7, "format": "f32le"}),
        ]
        hashes = set()
        for number, (name, content, keys) in enumerate(forms):
            with self.subTest(number):
                scene = self.scene(name, content, base=-20, **keys)
                self.assert_ground(scene, HILLS - 20)
                hashes.add(self.summary(scene)["hash"])
        self.assertEqual(len(hashes), 1)

    def test_a_shallow_png_reaches_its_height(self):
        for bits in 1, 2, 4:
            self.assert_ground(self.scene("h.png", png(HILLS % 2**bits, bits), height=2**bits - 1), HILLS % 2**bits)

    def test_a_square_raw_file_needs_no_columns(self):
        square = numpy.vstack([HILLS, HILLS[:2]])
        self.assert_ground(self.scene("h.raw", square.astype("<u2").tobytes(), {"max": [60, 60]}, height=65535), HILLS)

    def test_a_grid_is_read_as_people_and_programs_write_it(self):
        clean = HEADER + rows_of(HILLS + 0.5)
        forms = [
            clean.upper(), clean.replace("\n", "\r\n") + "\r\n\x1a", clean.replace("\n", "\r"), clean.replace(" ", "\t  "),
            clean.replace(".", ","), clean.encode("utf-8-sig"), clean.encode("utf-16"), clean.rstrip(),
            clean.replace("NODATA_value -9999\n", ""), clean.replace("-9999", "nan"),
            clean.replace("cellsize 10", "dx 10.0\ndy 1e1"), "nrows 5\n" + clean.replace("nrows 5\n", ""),
            clean.replace("corner 500000", "center 500005").replace("corner 4000000", "center 4000005"),
            HEADER + rows_of((HILLS + 0.5).reshape(7, 5)),
        ]
        self.sward("record", self.scene("h.txt", clean, {}))
        self.assert_ground("s.json", HILLS + 0.5)
        for number, content in enumerate(forms):
            with self.subTest(number):
                self.write("h.txt", content)
                self.assertNotIn("changed", self.sward("verify", "s.json").stdout)

    def test_a_grid_sets_the_extent_unless_the_world_does(self):
        grid = HEADER.replace("cellsize 10", "dx 10\ndy 20") + rows_of(HILLS)
        for world, extent in [({}, [0, 0, 60, 80]), ({"min": [-30, -40]}, [-30, -40, 30, 40]), ({"max": [6, 4]}, [0, 0, 6, 4])]:
            shutil.rmtree(self.folder / "b", ignore_errors=True)
            self.sward("batch", self.scene("h.asc", grid, world), "--seeds", "1", "--map-size", 12, "--out", "b")
            maps = numpy.load(self.folder / "b/maps/point_000000.npz")
            numpy.testing.assert_allclose(maps["extent"], extent)
            numpy.testing.assert_allclose(maps["georeference"], [500005, 4000010, 500065, 4000090], rtol=0, atol=1e-6)

    def test_cells_with_no_data_are_refused_or_filled(self):
        holed, nearest = HILLS + 5.0, HILLS + 5.0
        holed[:, 5:], nearest[:, 5:] = numpy.nan, nearest[:, 4:5]
        lowest = numpy.nan_to_num(holed, nan=numpy.nanmin(holed))
        forms = [
            ("h.asc", HEADER + rows_of(holed).replace("nan", "-9999"), {}),
            ("h.asc", HEADER.replace("NODATA_value -9999\n", "") + rows_of(holed).replace("nan", "-9999.0"), {}),
            ("h.asc", HEADER.replace("-9999", "-3.40282e+38") + rows_of(holed).replace("nan", "-3.4028234663852885981e+38"), {}),
            ("h.r32", holed.astype("<f4").tobytes(), {"columns": 7, "format": "f32le"}),
            ("h.png", png(numpy.dstack([HILLS + 5, (holed > 0) * 255]), 8, GREY_ALPHA), {"height": 255}),
        ]
        for name, content, keys in forms:
            self.refused(["run", self.scene(name, content, **keys)], f"{name}: row 1, column 6: has no data (10 of the 35")
            self.assert_ground(self.scene(name, content, no_data="nearest", **keys), nearest)
            self.assert_ground(self.scene(name, content, no_data="lowest", **keys), lowest)

    def test_a_grid_in_degrees_needs_the_size_of_the_world(self):
        grid = "ncols 7\nnrows 5\nxllcorner 5.7\nyllcorner 50.1\ncellsize 0.000277777778\n" + rows_of(HILLS)
        self.refused(["run", self.scene("h.asc", grid, {})], "h.asc: has cells of 0.000277777778, which looks like degrees")
        self.assert_ground(self.scene("h.asc", grid), HILLS)

    def test_a_bad_file_is_refused_with_its_place_and_cause(self):
        grid, tall = HEADER + rows_of(HILLS), {"height": 1}
        for name, content, keys, message in [
            ("h.asc", "", {}, "h.asc:1:1: the header ends with no ncols"),
            ("h.asc", grid.replace("cellsize 10\n", ""), {}, "h.asc:6:1: the header ends with no cellsize"),
            ("h.asc", grid.replace("cellsize", "size"), {}, 'h.asc:5:1: "size" is neither a number nor a key'),
            ("h.asc", grid.replace("cellsize 10", "cellsize"), {}, "h.asc:5:1: cellsize is not followed by a number"),
            ("h.asc", grid.replace("cellsize 10", "cellsize 0"), {}, "h.asc:5:10: cellsize is 0; expected more than 0"),
            ("h.asc", grid.replace("cellsize 10", "cellsize 1e5"), {}, "h.asc: is 600000 by 400000 m, which is too large"),
            ("h.asc", grid.replace("nrows 5", "nrows 5.5"), {}, "h.asc:2:7: nrows is 5.5; expected a whole number"),
            ("h.asc", grid.replace("nrows 5", "nrows 5000000"), {}, "more than 4097 x 4097"),
            ("h.asc", grid.replace("500000", "500,000.0"), {}, 'h.asc:3:11: xllcorner is "500,000.0"; expected a plain number'),
            ("h.asc", grid.replace(" 7 28 ", " 7.5 1,028 ", 1), {}, 'h.asc:7:7: "1,028" has a ",", but earlier numbers have a "."'),
            ("h.txt", "Heights\n" + grid, {}, 'h.txt:1:1: "Heights" is neither a number nor a key'),
            ("h.asc", "ncols 7\n" + grid, {}, "h.asc:2:1: ncols is given twice"),
            ("h.asc", "xllcenter 7\n" + grid, {}, "has both xllcorner and xllcenter"),
            ("h.asc", grid.replace(" 28 ", " 2B ", 1), {}, 'h.asc:7:5: "2B", in row 1 and column 3, is not a number'),
            ("h.asc", grid.replace(" 28 ", " ", 1), {}, "h.asc:7:1: this row has 6 values, but ncols is 7"),
            ("h.asc", grid.replace(" 28 ", " 1e9 ", 1), {}, "h.asc: row 1, column 3: gives a height of 1000000000 m"),
            ("h.asc", HEADER + rows_of(HILLS[:4]), {}, "h.asc:11:1: the grid has 28 values, but ncols x nrows is 7 x 5"),
            ("h.asc", grid + rows_of(HILLS[:1]), {}, "h.asc:12:1: the grid has 42 values"),
            ("h.asc", HEADER + rows_of(HILLS * 0 - 9999), {"no_data": "nearest"}, "none of its 35 cells has data"),
            ("h.asc", grid, tall, "terrain.height: h.asc: is in metres already"),
            ("h.png", png(HILLS), {}, 'h.png: needs "height" beside it; give the metres that 255 stands for'),
            ("h.png", png(HILLS), {"format": "u8"}, "terrain.format: h.png: is an image, and not raw"),
            ("h.png", png(HILLS), {"columns": 5}, "terrain.columns: h.png: has 7 columns"),
            ("h.png", png(HILLS[:1]), tall, "h.png: has 7 x 1 heights"),
            ("h.png", png(HILLS)[:60], tall, "h.png: cannot be decoded: the file ends early, at byte 41"),
            ("h.png", png(HILLS, size=(9000, 9000)), tall, "9000 x 9000 pixels are more than 4097 x 4097"),
            ("h.png", png(numpy.dstack([HILLS, HILLS, HILLS // 2]), 8, RGB), tall, "h.png: row 1, column 2: is coloured"),
            ("h.tif", b"II*\0" + bytes(28), tall, "h.tif: cannot be decoded: it is neither a PNG nor an ESRI ASCII grid"),
            ("h.raw", bytes(70), tall, "h.raw: has 70 bytes, which is not a square of u16le heights"),
            ("h.r32", bytes(4 * 81), {}, 'it would be with the "format" "f32le" or "u8"'),
            ("h.raw", bytes(81), tall, 'it would be with the "format" "u8",'),
            ("h.raw", bytes(2 * 81), {"format": "f32le"}, 'it would be with the "format" "u16le" or "u16be"'),
            ("h.raw", b"", tall, "h.raw: has 0 bytes"),
        ]:
            with self.subTest(message):
                self.refused(["run", self.scene(name, content, {}, **keys)], message)

    def test_a_png_chunk_that_claims_a_gigabyte_takes_no_memory(self):
        damaged = png(HILLS, tEXt=b"a\0b").replace(struct.pack(">I4s", 3, b"tEXt"), struct.pack(">I4s", 2 ** 30, b"tEXt"))
        with self.start("check", self.scene("h.png", damaged, height=9), stderr=subprocess.PIPE) as process:
            self.assertIn(b"the file ends early", process.stderr.read())
            peak = os.wait4(process.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        self.assertLess(peak, 2 ** 29)

    def test_a_raw_file_in_the_wrong_format_is_warned_of(self):
        z, x = numpy.mgrid[:33, :33]
        hills = 32000 + 30000 * numpy.sin(x / 5) * numpy.cos(z / 7)
        for stored, keys, is_noise in [("<u2", {}, False), (">u2", {"format": "u16be"}, False), (">u2", {}, True),
                                       ("<f4", {"columns": 33}, True), ("<u2", {"columns": 33, "format": "u8"}, True)]:
            with self.subTest(stored, **keys):
                scene = self.scene("h.raw", hills.astype(stored).tobytes(), height=9, **keys)
                self.assertEqual("terrain.file: h.raw looks like noise" in self.sward("run", scene).stderr, is_noise)

    def test_a_trace_and_a_batch_notice_a_changed_file(self):
        self.sward("record", self.scene("h.asc", HEADER + rows_of(HILLS), {}))
        self.sward("batch", "s.json", "--seeds", "1", "--out", "b")
        for changed in HEADER + rows_of(HILLS + 1), HEADER.replace("500000", "500010") + rows_of(HILLS):
            self.write("h.asc", changed)
            self.refused(["batch", "s.json", "--seeds", "1", "--out", "b"], "scene")
        self.write("h.asc", HEADER + rows_of(HILLS + 1))
        self.assertIn("the scene has changed", self.sward("verify", "s.json", status=1).stdout)


class Maps(HeightmapTest):
    def world_file(self, name):
        return [float(line) for line in (self.folder / name).read_text().split()]

    def test_a_picture_has_a_world_file_if_the_terrain_is_on_a_map(self):
        self.sward("draw", self.scene("h.png", png(HILLS), height=1), "-o", "a.png")
        self.assertNotIn("a.pgw", self.files())
        self.sward("draw", self.scene("h.asc", HEADER + rows_of(HILLS), {}), "--area", "10,10,50,30", "--size", 400, "-o", "a.png")
        numpy.testing.assert_allclose(self.world_file("a.pgw"), [0.1, 0, 0, -0.1, 500015.05, 4000034.95], rtol=1e-9)

    def test_merged_shards_keep_their_place(self):
        scene = self.scene("h.png", png(HILLS), height=1, georeference=[100, 200, 160, 240])
        for shard in 0, 1:
            self.sward("batch", scene, "--seeds", "1..2", "--map-size", 6, "--shard", f"{shard}/2", "--out", f"b{shard}")
        self.sward("merge", "b0", "b1", "--out", "b")
        self.assertEqual(list(numpy.load(self.folder / "b/maps/point_000000.npz")["georeference"]), [100, 200, 160, 240])
        with Image.open(self.folder / "b/maps/point_000000_burn.png") as picture:
            step = 60 / picture.width
        numpy.testing.assert_allclose(self.world_file("b/maps/point_000000_burn.pgw"), [step, 0, 0, -step, 100 + step / 2, 240 - step / 2])


class Gdal(HeightmapTest):
    def gdal(self, command):
        return subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True, text=True).stdout

    def test_what_gdal_writes_is_read(self):
        self.write("source.asc", HEADER + rows_of(HILLS))
        for name, options, keys in [
            ("h.asc", "-of AAIGrid -ot Float32 -a_nodata nan", {}),
            ("h.asc", "-of AAIGrid -a_ullr 0 100 70 0", {}),
            ("h.png", "-of PNG -ot UInt16 -a_nodata none -scale 0 255 0 65535", {"height": 255}),
            ("h.raw", "-of ENVI -ot Float32", {"columns": 7, "format": "f32le"}),
        ]:
            with self.subTest(options):
                self.gdal(f"gdal_translate {options} source.asc {name}")
                self.assert_ground(self.scene(name, None, **keys), HILLS)

    def test_gdal_finds_a_place_in_a_picture(self):
        self.sward("draw", self.scene("h.asc", HEADER + rows_of(HILLS), {}), "--size", 600, "-o", "a.png")
        self.assertIn("(200P,100L)", self.gdal("gdallocationinfo -geoloc a.png 500025.05 4000034.95"))

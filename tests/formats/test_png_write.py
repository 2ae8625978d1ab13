"""The library's PNG encoder, with its files decoded by Pillow and zlib."""
import io
import subprocess
import unittest
import zlib

import numpy
from PIL import Image
from shell import BUILD


class PngWrite(unittest.TestCase):
    def round_trip(self, pixels):
        """Checks that an image decodes to what it was, and returns its file and its filtered rows."""
        pixels = numpy.atleast_3d(numpy.asarray(pixels).astype(numpy.uint8))
        height, width, channels = pixels.shape
        png = subprocess.check_output([BUILD / "tests/formats/encode_png", str(width), str(height), str(channels)],
                                      input=pixels.tobytes())
        Image.open(io.BytesIO(png)).verify()
        numpy.testing.assert_array_equal(numpy.atleast_3d(Image.open(io.BytesIO(png))), pixels)
        return png, numpy.frombuffer(zlib.decompress(png[41:-16]), numpy.uint8).reshape(height, -1)

    def test_noise_of_every_shape_comes_back_through_every_filter(self):
        random, filters = numpy.random.default_rng(1), set()
        for channels in 1, 2, 3, 4:
            for shape in (1, 1), (1, 9), (9, 1), (64, 37):
                filters |= set(self.round_trip(random.integers(0, 256, (*shape, channels)))[1][:, 0])
        self.assertEqual(filters, {0, 1, 2, 3, 4})

    def test_runs_of_every_length_come_back(self):
        self.round_trip([numpy.concatenate([[length % 2 * 99] * length for length in range(1, 600)])])

    def test_bytes_so_uneven_that_huffmans_code_would_pass_15_bits(self):
        differences = numpy.repeat(numpy.arange(1, 18), 2 ** numpy.arange(17))
        rows = self.round_trip([numpy.stack([differences, -differences], 1).cumsum()])[1]
        self.assertLess(numpy.unique(rows, return_counts=True)[1].min() / rows.size, 2 ** -17)

    def test_a_shaded_cut_out_is_within_a_third_of_the_size_that_zlib_reaches(self):
        y, x = numpy.mgrid[:128, :128]
        shade = x + y // 2 + numpy.random.default_rng(1).integers(0, 6, x.shape)
        inside = numpy.hypot(x - 64, y - 64) < 50
        png, rows = self.round_trip(numpy.stack([shade, shade // 2, x, 0 * x + 255], 2) * inside[:, :, None])
        self.assertLess(len(png), 4 / 3 * len(zlib.compress(rows.tobytes())))

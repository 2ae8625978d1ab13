"""Patterns such as frame_%04d.png, with the frames read by ffmpeg."""
import io
import subprocess

from PIL import Image
from shell import ShellTest

SCENE = {"duration": 1, "world": {"max": [31, 17]}, "wind": {"speed": 8}, "plants": [{"species": "grass_large", "count": 20}]}


class Animation(ShellTest):
    def setUp(self):
        super().setUp()
        self.write("s.json", SCENE)

    def read(self, name):
        return (self.folder / name).read_bytes()

    def test_ffmpeg_takes_the_frames_as_they_are_at_any_size(self):
        for size in 301, 302, 304:
            pattern = f"{size}%%/f_%04d.png"
            self.sward("draw", "s.json", "--every", 7, "--frame", 30, "--size", size, "-o", pattern)
            self.assertEqual(self.files(f"{size}%"), [f"f_000{i}.png" for i in range(6)])
            subprocess.run(["ffmpeg", "-v", "error", "-i", pattern, "-pix_fmt", "yuv420p", f"{size}.mp4"], cwd=self.folder, check=True)
            probed = subprocess.check_output(["ffprobe", "-v", "error", "-show_entries", "stream=width,height,nb_frames",
                                              "-of", "csv=p=0", f"{size}.mp4"], cwd=self.folder, text=True)
            for name in self.files(f"{size}%"):
                with Image.open(self.folder / f"{size}%" / name) as image:
                    self.assertEqual(probed.strip(), f"{image.width},{image.height},6")

    def test_wind_arrows_keep_their_scale_when_a_strong_wind_has_passed(self):
        zone = {"type": "directional", "position": [5, 5], "radius": 4, "speed": 30, "end": 0.1}
        self.write("s.json", {**SCENE, "plants": [], "wind_zones": [zone]})
        self.sward("draw", "s.json", "--every", 60, "--size", 300, "--show", "wind", "-o", "%d.png")
        first, last = (Image.open(io.BytesIO(self.read(f"{i}.png"))) for i in range(2))
        self.assertNotEqual(*(image.crop((0, 0, 100, 100)).tobytes() for image in (first, last)))
        self.assertEqual(*(image.crop((200, 0, 300, 150)).tobytes() for image in (first, last)))

    def test_the_files_are_those_of_every_in_order_and_a_resumed_run_starts_at_zero(self):
        self.sward("run", "s.json", "--frames", 13, "--save", "a.save")
        flags = "export", "s.json", "--resume", "a.save", "--every", 10, "--frame", 35
        self.sward(*flags, "-o", "named/f.glb")
        self.sward(*flags, "-o", "counted/%d.glb")
        self.assertEqual(self.files("named"), ["f_000020.glb", "f_000030.glb", "f_000035.glb"])
        self.assertEqual([self.read(f"counted/{i}.glb") for i in range(3)], [self.read(f"named/{name}") for name in self.files("named")])

    def test_without_every_each_frame_is_written_and_the_number_may_name_a_folder(self):
        self.sward("export", "s.json", "--frame", 2, "-o", "out/%02dth/a.obj")
        self.assertEqual(self.files("out"), ["00th", "01th", "02th"])
        self.assertEqual(self.files("out/02th"), ["a.mtl", "a.obj"])

    def test_other_percent_signs_are_part_of_the_name(self):
        for name in "50%.glb", "50%dry.glb", "my%20drawing.glb", "%s%n%x.glb", "a%%d.glb":
            self.assertEqual(self.sward("export", "s.json", "--frame", 1, "-o", name).stdout, name + "\n")
            self.assertIn(name, self.files())

    def test_a_bad_pattern_is_refused_before_anything_is_written(self):
        for pattern, message in {"a/%d_%d": "has 2 numbers", "a/%d%n": "write it as %%", "a/%019d": "at most 18 digits",
                                 "a/%99999999999999999999d": "at most 18 digits"}.items():
            self.refused(["draw", "s.json", "-o", pattern + ".png"], message)
            self.refused(["export", "s.json", "-o", pattern + ".obj"], message)
        self.assertEqual(self.files(), ["s.json"])

    def test_frames_left_from_a_longer_sequence_are_pointed_out(self):
        self.assertEqual(self.sward("export", "s.json", "--frame", 3, "-o", "%d.glb").stderr, "")
        self.assertIn("2.glb: warning", self.sward("export", "s.json", "--frame", 1, "-o", "%d.glb").stderr)

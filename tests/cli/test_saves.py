"""--save, --resume and --rollback."""
from shell import ShellTest, first_frame


class Saves(ShellTest):
    def setUp(self):
        super().setUp()
        self.scene = self.fixture("siege")
        self.sward("run", self.scene, "--frames", 150, "--save", "half.save")

    def test_a_resumed_run_ends_with_the_summary_and_the_save_of_a_whole_one(self):
        whole = self.summary(self.scene, "--save", "whole.save")
        resumed = self.summary(self.scene, "--resume", "half.save", "--save", "half.save", "--simd", "scalar",
                               "--trace", "t")
        self.assertEqual(first_frame(self.folder / "t"), 150)
        self.assertEqual({**resumed, "timing": 0}, {**whole, "timing": 0})
        self.assertEqual((self.folder / "half.save").read_bytes(), (self.folder / "whole.save").read_bytes())

    def test_a_trace_may_start_from_a_save(self):
        golden = (self.folder / "siege.trace").read_text().splitlines()
        self.sward("record", self.scene, "--resume", "half.save")
        lines = (self.folder / "siege.trace").read_text().splitlines()
        self.assertIn("resume half.save", lines)
        self.assertEqual([line for line in lines if line[0].isdigit()], golden[-212:-1])
        self.sward("verify", self.folder / self.scene, "--rollback")

    def test_every_frame_of_a_scene_survives_a_rollback(self):
        self.assertIn("ok ", self.sward("verify", self.scene, "--rollback").stdout)

    def test_another_scene_is_warned_of_and_a_save_past_the_end_refused(self):
        self.assertIn("saved from another scene", self.sward("run", self.scene, "--resume", "half.save", "--seed", 9).stderr)
        self.refused(["run", self.scene, "--resume", "half.save", "--frames", 20], "half.save: starts at frame 150")

    def test_a_damaged_save_or_log_is_refused_by_name(self):
        save = (self.folder / "half.save").read_bytes()
        self.refused(["run", self.scene, "--resume", self.write("cut", save[:-1])], "cut: the save is damaged: it is truncated")
        self.refused(["run", self.scene, "--resume", self.scene], "siege.json: is not a valid save")
        self.refused(["run", self.scene, "--inputs", "half.save"], "half.save: is not a valid input log")
        self.refused(["run", self.scene, "--save", self.scene], "would replace the scene")

    def test_a_duration_counts_at_the_saves_rate(self):
        whole = self.summary(self.scene)["frames"]
        self.assertEqual(self.summary(self.scene, "--resume", "half.save", "--set", "rate=240")["frames"], whole)

"""What sward.exe does differently from the program on POSIX systems. Run by tests/cross/windows.sh."""
import json
import shutil
import signal
import subprocess
import time

from shell import BUILD, SWARD, ShellTest

EXE = BUILD / "windows/sward.exe"
SCENE = {"duration": 0.5, "wind": {"speed": 5}, "plants": [{"species": "grass_medium", "count": 200}]}


class CommandLine(ShellTest):
    command = ["wine", EXE]

    def test_paths_need_no_code_page(self):
        scene = self.write("草地 🌾/сцена.json", SCENE)
        self.sward("record", scene)
        self.assertEqual(self.files("草地 🌾"), ["сцена.json", "сцена.trace"])
        self.assertIn("ok   草地 🌾/сцена.json", self.sward("verify", "草地 🌾").stdout)
        self.refused(["run", "無.json"], "無.json: cannot be read")

    def test_backslashes_separate_folders(self):
        self.sward("plant", "grass", "-o", r"έξω\मेश\tuft.obj")
        self.assertEqual(self.files("έξω/मेश"), ["tuft.mtl", "tuft.obj"])
        self.assertIn("\no tuft\n", (self.folder / "έξω/मेश/tuft.obj").read_text())

    def test_a_scene_is_not_replaced_through_another_case_of_its_name(self):
        self.refused(["run", self.write("сцена.json", SCENE), "--save", "СЦЕНА.json"], "would replace the scene")

    def test_standard_streams_carry_bytes(self):
        # In UTF-16, this name has the byte of Ctrl-Z, at which a stream of text would end.
        scene = json.dumps({"name": "К", **SCENE}, ensure_ascii=False).encode("utf-16")
        saves = [subprocess.run([*command, "run", "-", "--save", "-"], input=scene, capture_output=True, check=True).stdout
                 for command in (self.command, [SWARD])]
        self.assertIn(b"\n", saves[0])
        self.assertEqual(*saves)

    def test_another_build_gets_its_arguments_whole(self):
        scene, name = self.write("сцена.json", SCENE), r'name="草 \"a\" \\"'
        # A trace with this scene's header, but another seed's frames.
        own, other = (self.sward("run", scene, "--set", name, "--seed", seed, "--trace", "-").stdout for seed in (1, 2))
        self.write("сцена.trace", own[:own.index("columns")] + other[other.index("columns"):])
        shutil.copy(EXE, self.folder / "旧.exe")
        result = self.sward("verify", scene, "--set", name, "--against", "旧.exe", status=1)
        self.assertIn("旧.exe produces the same frame", result.stdout)

    def test_a_batch_locks_its_folder_until_it_is_killed(self):
        batch = ["batch", self.write("s.json", SCENE), "--seeds", "1..300", "--jobs", "2", "--out"]
        journal = self.folder / "партия/runs.bin"
        first = self.start(*batch, "партия", stdout=subprocess.DEVNULL)
        self.addCleanup(first.kill)
        while first.poll() is None and not (journal.exists() and journal.stat().st_size > 1000):
            time.sleep(0.005)
        first.send_signal(signal.SIGSTOP)
        self.refused([*batch, "партия"], "партия: another batch is running in it")
        first.kill()
        first.wait()

        self.assertIn("300 of 300 runs are ok", self.sward(*batch, "партия").stdout)
        subprocess.run([SWARD, *batch, "native", "--quiet"], cwd=self.folder, check=True)
        self.assertEqual((self.folder / "партия/results.csv").read_bytes(), (self.folder / "native/results.csv").read_bytes())

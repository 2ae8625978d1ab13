"""batch with --runs, --resume and --inputs, and the futures of a saved world."""
import csv
import json
import shutil
import signal
import subprocess
import time

from shell import ROOT, ShellTest

FIELD = {"duration": 4, "rate": 20, "world": {"max": [24, 12]}, "wind": {"speed": 3, "gust": 0.2},
         "species": {"straw": {"base": "grass_medium", "burn_time": 0.5, "spread_interval": 0.2}},
         "plants": [{"species": "straw", "density": 3}], "fires": [{"position": [4, 6], "radius": 1}]}
RUNS = ('name,seed,wind.speed,fires.0.position,world.occlusion\n'
        'calm,1,0.5,"[4, 6]",true\n'
        '"=1+1, ""Süd""",18446744073709551615,"[4,9]",,\n'
        '12,,1234.5e-2,"[12,3]",false\n')
OPTIONS = [["--seed", 1, "--set", "wind.speed=0.5", "--set", "world.occlusion=true"],
           ["--seed", 18446744073709551615, "--set", "wind.speed=[4,9]"],
           ["--set", "wind.speed=12.345", "--set", "fires.0.position=[12,3]", "--set", "world.occlusion=false"]]
STORED = ROOT / "fixtures/stored/1.0"


class Study(ShellTest):
    def setUp(self):
        super().setUp()
        self.write("field.json", FIELD)
        self.write("runs.csv", RUNS)

    def batch(self, *arguments, out="b", scene="field.json"):
        self.sward("batch", scene, "--map-size", 8, *arguments, "--out", out)
        return [json.loads(line) for line in (self.folder / out / "results.jsonl").read_text("utf-8").splitlines()]

    def contents(self, folder):
        root = self.folder / folder
        return {str(path.relative_to(root)): path.read_bytes()
                for path in root.rglob("*") if path.is_file() and path.name != "timings.csv"}


class Runs(Study):
    def test_a_row_has_the_hash_of_the_same_run(self):
        hashes = [row["hash"] for row in self.batch("--runs", "runs.csv")]
        self.assertEqual(hashes, [self.summary("field.json", *options)["hash"] for options in OPTIONS])
        self.assertEqual(len(set(hashes)), 3)

    def test_results_repeat_the_cells_and_keep_text_as_text(self):
        rows = self.batch("--runs", "runs.csv", "--seed", 7)
        self.assertEqual([(row["name"], row["seed"], row["fires.0.position"]) for row in rows],
                         [("calm", 1, [4, 6]), ('=1+1, "Süd"', "18446744073709551615", None), ("12", 7, [12, 3])])
        table = list(csv.reader((self.folder / "b/results.csv").read_text("utf-8").splitlines()))
        self.assertEqual(table[0][:5], ["run", "point", "seed", "name", "wind.speed"])
        self.assertEqual(table[2][3:7], ['\'=1+1, "Süd"', "[4,9]", "", ""])

    def test_each_row_meets_every_seed_and_swept_value(self):
        self.write("runs.csv", "wind.speed,wind.direction\n2,90\n,45\n9,\n")
        rows = self.batch("--runs", "runs.csv", "--set", "wind.speed=5", "--sweep", "wind.gust=0,0.3", "--seeds", "1..2")
        self.assertEqual([(row["wind.speed"], row["wind.direction"], row["wind.gust"], row["seed"]) for row in rows],
                         [(*cells, gust, seed) for cells in ((2, 90), (None, 45), (9, None)) for gust in (0, 0.3) for seed in (1, 2)])
        self.assertEqual(rows[7]["hash"], self.summary(
            "field.json", "--set", "wind.speed=5", "--set", "wind.direction=45", "--set", "wind.gust=0.3", "--seed", 2)["hash"])

    def test_spreadsheets_forms_give_the_same_folder(self):
        self.batch("--runs", "runs.csv")
        european = ('Wind study;;\r\n\r\nname;seed; wind.speed ;fires.0.position;world.occlusion;\r\ncalm;1,0;0,50;[4, 6];TRUE;\r\n;;;;\r\n'
                    '"=1+1, ""Süd""";18446744073709551615;[4,9]\r\n12;;12,345;[12,3];False')
        for i, form in enumerate([european.encode("utf-8-sig"), european.replace(";", "\t").encode("utf-16"), "# " + RUNS]):
            self.batch("--runs", self.write("form.csv", form), out=f"form{i}")
            self.assertEqual(self.contents(f"form{i}"), self.contents("b"))
        rows = self.batch("--runs", self.write("one.csv", "wind.speed\n2,5\n[4,9]\n"), out="one")
        self.assertEqual([row["wind.speed"] for row in rows], [2.5, [4, 9]])

    def test_mistakes_name_their_line_and_column_before_anything_runs(self):
        for text, message in [
                ("", "1:1: no row names a key of a scene"),
                ("seed\n", "1:1: no rows follow"),
                ("seed,seed\n1,2", '1:6: there are two columns "seed"'),
                (",seed\n0,2", "1:1: this column has no heading"),
                ("seed,wind.speed\n1,[4,9]", "2:6: this row has more than 2 cells"),
                ('seed,name\n1,"a', "2:4: this cell's quotes do not close"),
                ("name,seed\na,1\nb,2\nTotal,3\n", "4:1: the last row looks like totals"),
                ("name,seed\na,1\n\nMeasured in May\n", "4:1: the last row has only one cell"),
                ("seed,wind.speed\n1,2\n\n2,-3", "4:3: --set wind.speed=-3: wind.speed:"),
                ("seed,wind.sped\n1,2", "2:3: --set wind.sped=2"),
                ("seed,wind.speed\n1,5 m/s", "2:3: --set wind.speed="),
                ("seed;wind.speed\n1;1,250", "2:3: wind.speed: no number shows whether"),
                ("seed;wind.speed\n1;1,5\n2;2.5", "3:3: wind.speed: 2.5 conflicts with ','"),
                ("seed\n1.84467E+19", "2:1: seed: 1.84467E+19 may have lost digits")]:
            with self.subTest(text):
                self.refused(["batch", "field.json", "--runs", self.write("bad.csv", text), "--out", "b"], "bad.csv:" + message)
        batch = ["batch", "field.json", "--runs", "runs.csv", "--out", "b"]
        self.refused([*batch, "--seeds", "1..2"], 'its column "seed" and --seeds both')
        self.refused([*batch, "--sweep", "wind.speed=1,2"], "--runs has that path as a column")
        self.assertNotIn("b", self.files())


class Futures(Study):
    def setUp(self):
        super().setUp()
        self.sward("run", "field.json", "--frames", 20, "--save", "game.save")
        self.write("next.csv", 'wind.speed,fires.1\n,\n3,\n12,\n,"{""position"": [20, 6], ""radius"": 1, ""start"": 2}"\n')
        self.study = ["--resume", "game.save", "--runs", "next.csv", "--seeds", "1..4"]

    def resumed(self, *options, save="game.save"):
        summary = self.summary("field.json", "--resume", save, "--branch", *options)
        del summary["timing"]
        return summary

    def test_a_row_has_the_hash_of_the_same_resumed_run_and_all_differ(self):
        rows = self.batch(*self.study)
        self.assertEqual(len({row["hash"] for row in rows}), 12)
        self.assertGreater(len({row["burnt"] for row in rows[:4]}), 1)
        for row in rows[::3]:
            change = f"wind.speed={row['wind.speed']}" if row["wind.speed"] else f"fires.1={row['fires.1']}"
            self.assertEqual(row["hash"], self.resumed("--set", change, "--seed", row["seed"])["hash"])

    def test_an_added_entry_acts_as_if_the_scene_had_always_had_it(self):
        for change in ('fires.1={"position": [20, 6], "radius": 1, "start": 2}',
                       'wind.changes.0={"time": 2, "speed": 15, "direction": 180}'):
            self.assertEqual(self.resumed("--set", change)["hash"], self.summary("field.json", "--set", change)["hash"])
            self.assertNotEqual(self.resumed("--set", change)["hash"], self.resumed()["hash"])

    def test_each_seed_lights_an_added_random_fire_somewhere_else(self):
        fire = 'fires.0={"area": {"circle": [18, 6, 5]}, "count": 1, "start": 1}'
        self.sward("run", "field.json", "--set", "fires=[]", "--frames", 20, "--save", "unlit.save")
        places = set()
        for seed in 1, 2, 3:
            self.resumed("--set", "fires=[]", "--set", fire, "--seed", seed, "--events", "e", save="unlit.save")
            events = map(json.loads, (self.folder / "e").read_text().splitlines())
            places.add(next(event["id"] for event in events if event["type"] == "ignite"))
        self.assertEqual(len(places), 3)

    def test_a_save_or_a_log_in_place_of_the_scene_names_its_flag(self):
        (self.folder / "game.log").write_bytes(b"sward-log\n\0\0\2\0\0\0")
        self.refused(["batch", "game.save", "--out", "out"], "game.save: is a save, not a scene; give the scene, and this with --resume")
        self.refused(["run", "game.log"], "game.log: is an input log, not a scene; give the scene, and this with --inputs")

    def test_a_wind_key_leaves_the_saved_worlds_other_keys(self):
        self.write("stub.json", {"duration": 4})
        self.assertEqual(self.summary("stub.json", "--resume", "game.save", "--branch", "--set", "wind.speed=12")["hash"],
                         self.resumed("--set", "wind.speed=12")["hash"])

    def test_a_new_seed_keeps_the_past_and_a_branch_can_be_saved_and_resumed(self):
        now = self.resumed("--frames", 20)
        self.assertEqual({**self.resumed("--frames", 20, "--seed", 5), "state_hash": 0}, {**now, "state_hash": 0})
        branch = ["--seed", 5, "--set", 'fires.1={"position": [20, 6], "start": 3}']
        self.resumed(*branch, "--frames", 40, "--save", "later.save")
        self.assertEqual(self.resumed(*branch, save="later.save"), self.resumed(*branch))
        wind = ["--set", 'wind.changes.0={"time": 3, "speed": 15}']
        self.assertEqual(self.resumed(*branch, *wind, save="later.save"), self.resumed(*branch, *wind))

    def test_only_a_branch_takes_the_overrides_and_its_trace_says_so(self):
        plain = ["field.json", "--resume", "game.save", "--seed", 5]
        self.assertEqual(self.summary(*plain)["hash"], self.resumed()["hash"])
        self.assertNotEqual(self.resumed("--seed", 5)["hash"], self.resumed()["hash"])
        self.assertIn("unless you add --branch", self.sward("run", *plain).stderr)
        for options in [], ["--branch"]:
            self.sward("record", *plain, *options)
            self.sward("verify", "field.json", "--rollback")
            self.assertEqual("saved-world branched" in (self.folder / "field.trace").read_text(), bool(options))

    def test_what_a_saved_world_cannot_take_is_refused(self):
        batch = ["batch", "field.json", "--resume", "game.save", "--out", "b"]
        self.refused([*batch, "--sweep", "plants.0.moisture=0.1,0.2"], "plants[0].moisture: cannot change in a saved world")
        self.refused([*batch, "--set", "fires.0.radius=2"], "add a new one, at index 1")
        self.refused([*batch, "--set", "fires=[]"], "add a new one, at index 1")
        self.refused([*batch, "--runs", "runs.csv"], "runs.csv:4:")
        self.refused(["batch", "field.json", "--resume", "field.json", "--out", "b"], "is not a valid save")
        self.refused(["batch", "field.json", "--resume", "gone.save", "--out", "b"], "gone.save: cannot be read")
        self.assertNotIn("b", self.files())
        self.refused(["run", "field.json", "--resume", "game.save", "--branch", "--set", "rate=5"], "cannot change in a saved world")

    def wait_for_a_run(self, process, out):
        journal = self.folder / out / "runs.bin"
        while process.poll() is None and not (journal.exists() and journal.stat().st_size > 400):
            time.sleep(0.001)

    def test_the_save_may_be_replaced_while_a_batch_runs(self):
        study = [*self.study, "--frames", 1000, "--jobs", 1]
        self.batch(*study, out="undisturbed")
        process = self.start("batch", "field.json", "--map-size", 8, *study, "--out", "b", stdout=subprocess.DEVNULL)
        self.wait_for_a_run(process, "b")
        self.write("game.save", "replaced")
        self.assertEqual(process.wait(), 0)
        self.assertEqual(self.contents("b"), self.contents("undisturbed"))

    def test_jobs_shards_and_a_killed_batch_give_the_same_folder(self):
        study = [*self.study, "--frames", 1000]
        self.batch(*study, "--jobs", 1, out="one")
        process = self.start("batch", "field.json", "--map-size", 8, *study, "--jobs", 1, "--out", "killed", stdout=subprocess.DEVNULL)
        self.wait_for_a_run(process, "killed")
        process.kill()
        self.assertEqual(process.wait(), -signal.SIGKILL)
        self.batch(*study, "--jobs", 3, out="killed")
        for shard in range(3):
            self.batch(*study, "--shard", f"{shard}/3", out=f"part{shard}")
        for name in "next.csv", "game.save":
            (self.folder / name).unlink()
        self.sward("merge", "part0", "part1", "part2", "--out", "merged")
        self.assertEqual(self.contents("killed"), self.contents("one"))
        self.assertEqual(self.contents("merged"), self.contents("one"))

    def test_a_folder_refuses_other_rows_and_another_save(self):
        self.batch(*self.study)
        again = ["batch", "field.json", "--map-size", 8, *self.study, "--out", "b"]
        self.sward(*again)
        self.sward("run", "field.json", "--frames", 21, "--save", "game.save")
        self.refused(again, "other inputs: another save")
        self.write("next.csv", (self.folder / "next.csv").read_text().replace("12", "13"))
        self.refused(again, "other inputs: other rows in --runs")

    def test_a_log_is_replayed_in_every_run_and_a_folder_refuses_another(self):
        scene = STORED / "no_bodies.json"
        shutil.copy(STORED / "no_bodies.inputs", self.folder / "game.inputs")
        rows = self.batch("--inputs", "game.inputs", "--sweep", "wind.gust=0.1,0.4", scene=scene)
        self.assertEqual([row["hash"] for row in rows],
                         [self.summary(scene, "--inputs", "game.inputs", "--set", f"wind.gust={gust}")["hash"] for gust in (0.1, 0.4)])
        self.assertNotEqual(rows[0]["hash"], self.summary(scene, "--set", "wind.gust=0.1")["hash"])
        shutil.copy(STORED / "everything.inputs", self.folder / "game.inputs")
        self.refused(["batch", scene, "--map-size", 8, "--inputs", "game.inputs", "--sweep", "wind.gust=0.1,0.4", "--out", "b"],
                     "other inputs: another log")

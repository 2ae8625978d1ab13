"""Checks the manual's commands, examples, scenes and links against the product."""
import json
import os
import re
import subprocess
import sys

import numpy
from PIL import Image

from shell import BUILD, ROOT, SANITIZED, ShellTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
STUDY = ROOT / "docs/fire-studies.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def saved_scenes(page):
    return re.findall(r"Save this as `(.*?)`:\n\n```json\n(.*?)^```", page.read_text(), re.M | re.S)


class Docs(ShellTest):
    def follow(self, page):
        """Runs a page's commands in a folder that looks like the checkout and has the README's scene."""
        folder = self.folder / page.stem
        for name, scene in saved_scenes(PAGES[0]) + saved_scenes(page):
            self.write(folder / name, scene)
        for name in "docs", "fixtures", "include":
            (folder / name).symlink_to(ROOT / name)
        (folder / "build").symlink_to(BUILD)

        commands = "".join(blocks(page, "sh")).splitlines()
        commands += [[sys.executable, "-c", script] for script in blocks(page, "python")]
        for command in commands:
            # CI runs the make targets itself.
            if str(command).startswith("make "):
                continue
            result = subprocess.run(command, shell=isinstance(command, str), cwd=folder, text=True, capture_output=True,
                                    env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"})
            self.assertEqual(result.returncode, int(str(command).endswith("# exits 1")), f"{command}\n{result.stderr}")
        return len(commands)

    # The commands shown cannot link against an archive built with sanitizers.
    if not SANITIZED:
        def test_every_command_shown_runs(self):
            self.assertGreater(sum(self.follow(page) for page in PAGES if page != STUDY), 40)

        def test_the_worked_study_gives_a_risk_map_that_gdal_reads_in_the_right_place(self):
            self.follow(STUDY)
            study = self.folder / STUDY.stem / "study"

            def value_at(name, east, north):
                command = ["gdallocationinfo", "-valonly", "-geoloc", f"maps/{name}.asc", str(500000 + east), str(5500000 + north)]
                return float(subprocess.check_output(command, cwd=study))

            # Risk builds up downwind, and the road ends it.
            upwind, downwind, road, beyond = (value_at("pooled_burn", east, 200) for east in (10, 350, 380, 410))
            self.assertGreater(downwind, max(3 * upwind, 0.02))
            self.assertEqual((road, beyond), (-9999, 0))
            self.assertTrue(0 < value_at("pooled_arrival", 350, 200) < 360)

            # The first wind blows toward the southern edge, and the last toward the northern.
            first, last = (sum(value_at(f"point_00000{point}_burn", east, 390) - value_at(f"point_00000{point}_burn", east, 10)
                               for east in (200, 300)) for point in (0, 2))
            self.assertTrue(first < 0 < last, (first, last))

            # The map's total is the mean area of a fire.
            areas = [json.loads(line)["burnt_area"] for line in (study / "results.jsonl").read_text().splitlines()]
            chances = numpy.loadtxt(study / "maps/pooled_burn.asc", skiprows=6)
            self.assertEqual((len(areas), min(areas) > 0), (600, True))
            self.assertAlmostEqual(chances[chances > 0].sum() * 8 * 8 / numpy.mean(areas), 1, delta=0.05)

    def test_every_program_shown_is_an_example_that_other_tests_run(self):
        examples = [path.read_text() for path in (ROOT / "docs/examples").rglob("*.*")]
        shown = [block for page in PAGES for block in blocks(page, "(?:c|csharp|bash|glsl)")]
        self.assertGreaterEqual(len(shown), 4)
        for block in shown:
            self.assertTrue(block in examples, f"No example is this:\n{block}")

    def test_every_make_target_named_is_there(self):
        targets = {name for page in PAGES for name in re.findall(r"(?:`|^)make ([a-z-]+)(?:`| +[#A-Z])", page.read_text(), re.M)}
        rules = "".join(path.read_text() for path in [ROOT / "Makefile", *ROOT.glob(".make/*.mk")])
        self.assertIn("demo", targets)
        self.assertEqual(targets - set(re.findall(r"^([a-z-]+):", rules, re.M)), set())

    def test_the_key_reference_is_current(self):
        fresh = subprocess.run([BUILD / "tests/docs/reference"], check=True, capture_output=True, text=True)
        self.assertEqual((ROOT / "docs/scene-keys.md").read_text(), fresh.stdout, "run make fresh-docs")

    def write_level_files(self):
        """Stands in for the files that the scenes in levels.md name."""
        grid = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 600\n183 186\n183 186\n"
        tetrahedron = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
        for name, content in {"elevation.asc": grid, "fuels.asc": grid, "house.obj": tetrahedron, "rock.obj": tetrahedron,
                              "terrain.raw": bytes(2 * 33 * 33), "heights.r32": bytes(4 * 257 * 129)}.items():
            self.write(name, content)
        for name in "splatmap", "landscape", "forest", "ground":
            Image.new("RGBA", (4, 4), "grey").save(self.folder / f"{name}.png")

    def test_every_scene_shown_is_valid(self):
        self.write_level_files()
        scenes = [scene for page in PAGES for scene in blocks(page, "json")]
        self.assertTrue(scenes)
        for scene in scenes:
            self.sward("check", "-", input=scene)

    def test_links_lead_somewhere(self):
        links = {page: re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()) for page in PAGES}
        self.assertGreater(sum(bool(anchor) for found in links.values() for _, anchor in found), 5)
        for page, found in links.items():
            for target, anchor in found:
                path = page.parent / target if target else page
                self.assertTrue(path.exists(), f"{page.name}: {target}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w-]", "", text.replace(" ", "-")) for text in headings], page.name)

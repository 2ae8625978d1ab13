"""The docs say what the product does."""
import re
import shlex
import subprocess

from shell import BUILD, ROOT, ShellTest

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


class Docs(ShellTest):
    def test_the_key_reference_is_current(self):
        fresh = subprocess.run([BUILD / "tests/docs/reference"], check=True, capture_output=True, text=True)
        self.assertEqual((ROOT / "docs/scene-keys.md").read_text(), fresh.stdout, "run make fresh-docs")

    def test_every_scene_shown_is_valid(self):
        scenes = [scene for page in PAGES for scene in blocks(page, "json")]
        self.assertTrue(scenes)
        for scene in scenes:
            self.sward("check", "-", input=scene)

    def test_the_readmes_commands_run(self):
        self.write("field.json", blocks(PAGES[0], "json")[0])
        commands = re.findall(r"^build/sward (.*)", "".join(blocks(PAGES[0], "sh")), re.M)
        self.assertTrue(commands)
        for command in commands:
            self.sward(*shlex.split(command, comments=True))

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\(([^)#]+)[^)]*\)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_shader_shown_compiles(self):
        shader = ROOT / "docs/examples/bend.vert"
        self.assertIn(shader.read_text(), blocks(ROOT / "docs/meshes.md", "glsl"))
        for target in "--target-env=opengl", "--target-env=vulkan1.0":
            subprocess.run(["glslangValidator", *target.split("="), shader], cwd=self.folder, check=True,
                           stdout=subprocess.DEVNULL)

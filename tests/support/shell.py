"""The base class of tests that run the sward program, each in its own temporary folder."""
import json
import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SWARD_BUILD", ROOT / "build"))
SWARD = BUILD / "sward"
SANITIZED = "-fsanitize" in (BUILD / "flags").read_text()


def limited(kind, size):
    """Returns subprocess options that set a resource limit in the child."""
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


def first_frame(trace):
    """Returns the number of the first frame in a trace file."""
    return next(int(line.split()[0]) for line in trace.read_text().splitlines() if line[0].isdigit())


# AddressSanitizer reserves terabytes of address space, so it cannot run under a memory limit.
GIB_CAP = {} if SANITIZED else limited(resource.RLIMIT_AS, 1 << 30)

# For a run that takes memory until there is none. AddressSanitizer can refuse large blocks instead.
SCARCE_MEMORY = ({"env": {**os.environ, "ASAN_OPTIONS": "allocator_may_return_null=1:max_allocation_size_mb=16"}}
                 if SANITIZED else limited(resource.RLIMIT_AS, 1 << 28))


class ShellTest(unittest.TestCase):
    command = [SWARD]

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sward"))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            content = json.dumps(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def fixture(self, name):
        for path in (ROOT / "fixtures").glob(name + ".*"):
            shutil.copy(path, self.folder)
        return name + ".json"

    def files(self, folder="."):
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def sward(self, *arguments, status=0, **options):
        options.setdefault("stdout", subprocess.PIPE)
        result = subprocess.run([*self.command, *map(str, arguments)], cwd=self.folder, encoding="utf-8",
                                stderr=subprocess.PIPE, timeout=300, **options)
        self.assertEqual(result.returncode, status, f"{result.stdout}\n{result.stderr}")
        return result

    def summary(self, *arguments, **options):
        return json.loads(self.sward("run", *arguments, "--json", **options).stdout)

    def refused(self, arguments, message, status=2, **options):
        """Asserts that sward exits with `status`, with `message` on stderr and nothing on stdout."""
        self.assertTrue(message, "an empty message would match anything")
        result = self.sward(*arguments, status=status, **options)
        self.assertIn(message, result.stderr)
        self.assertFalse(result.stdout)

    def scene_refused(self, scene, message, **options):
        with self.subTest(message):
            self.refused(["run", self.write("s.json", scene)], message, **options)

    def start(self, *arguments, **options):
        return subprocess.Popen([*self.command, *map(str, arguments)], cwd=self.folder, **options)

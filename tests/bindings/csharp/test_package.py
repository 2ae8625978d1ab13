"""Builds a C# program against the NuGet package, outside the checkout, and compares it with the C library."""
import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

from interface import output_of, read_interface
from shell import BUILD, ROOT, ShellTest

PACKAGE = Path(os.environ["NUGET_PACKAGE"])
NPM_PACKAGE = Path(os.environ["NPM_PACKAGE"])
SCENE = ROOT / "fixtures/outpost.json"


def dotnet(*arguments, **options):
    return output_of("sh", ROOT / ".make/dotnet.sh", BUILD, *arguments, timeout=600, **options)


def unspelt(subject):
    """Makes C's name for a struct or a member equal to C#'s."""
    return subject.lower().replace("_", "").replace("sward", "")


def exports_of(library):
    return set(re.findall(r" T (\w+)", output_of("nm", "--dynamic", "--defined-only", library)))


class Package(ShellTest):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        project = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="sward")))
        for path in [*Path(__file__).parent.glob("*.cs*"), ROOT / "docs/examples/csharp/Meadow.cs"]:
            shutil.copy(path, project)
        dotnet("build", "--source", PACKAGE.parent, f"-p:RestorePackagesPath={project}/packages", "--output", "out", cwd=project)
        cls.out = project / "out"
        cls.library, = cls.out.glob("runtimes/linux-*/native/libsward.so")

    def host(self, *arguments):
        return dotnet(self.out / "Host.dll", *arguments, cwd=self.folder)

    def test_a_scene_gives_the_native_hash(self):
        self.assertEqual(self.host("run", SCENE, 400).strip(), self.summary(SCENE, "--frames", 400)["hash"])

    def test_a_save_passes_from_c_to_csharp_to_javascript(self):
        self.write("package.json", {})
        shutil.copy(Path(__file__).with_name("resume.mjs"), self.folder)
        output_of("npm", "install", "--offline", "--no-audit", NPM_PACKAGE, cwd=self.folder)

        self.sward("run", SCENE, "--frames", 200, "--save", "relay.save")
        self.host("resume", "relay.save", 450)
        from_csharp = (self.folder / "relay.save").read_bytes()
        final_hash = output_of("node", "resume.mjs", "relay.save", 700, cwd=self.folder).strip()

        self.assertEqual(final_hash, self.summary(SCENE, "--frames", 700, "--save", "700.save")["hash"])
        self.assertTrue((self.folder / "relay.save").read_bytes() == (self.folder / "700.save").read_bytes())
        self.sward("run", SCENE, "--frames", 450, "--save", "450.save")
        self.assertTrue(from_csharp == (self.folder / "450.save").read_bytes())

    def test_the_idiomatic_layer(self):
        written = [name for path in Path(__file__).parent.glob("*Tests.cs")
                   for name in re.findall(r"public static void (\w+)", path.read_text())]
        self.assertCountEqual(re.findall(r"^ok (\w+)", self.host("test"), re.M), written)

    def test_the_example_of_the_manual_runs(self):
        self.assertRegex(self.host("example"), r"^[1-9]\d+ of 40000 plants are cut; the first leans 0\.\d{3}$")

    def test_every_struct_has_the_layout_that_the_c_compiler_gives_it(self):
        # read_interface shares nothing with the generator: it has its own parser, and asks the build's compiler.
        expected = {unspelt(subject): value for subject, value in read_interface(ROOT / "include").facts.items()
                    if subject.startswith(("size of", "offset of")) and "sward_sample" not in subject}
        found = {unspelt(subject): int(value) for subject, value in re.findall(r"(.*)=(\d+)", self.host("layouts"))}
        self.assertGreater(len(expected), 1000)
        self.assertEqual({subject: (value, found.get(subject)) for subject, value in expected.items()
                          if found.get(subject) != value}, {})

    def test_the_binding_imports_all_that_the_libraries_export(self):
        imports = set(self.host("imports").split())
        self.assertEqual(exports_of(self.library), imports)
        table = output_of("x86_64-w64-mingw32-objdump", "-p", self.out / "runtimes/win-x64/native/sward.dll")
        self.assertEqual(set(re.findall(r"^\t\[ *\d+\] (\w+)$", table, re.M)), imports)

        # A library with one more public function is told apart.
        subprocess.run(["cc", "-shared", "-fPIC", "-o", "more.so", "-xc", "-", "-xnone", "-Wl,--whole-archive", BUILD / "libsward.a",
                        "-Wl,--no-whole-archive"], input=b"void sward_unbound(void) {}", cwd=self.folder, check=True)
        self.assertEqual(exports_of(self.folder / "more.so") - imports, {"sward_unbound"})

    def test_the_libraries_need_only_the_system_and_come_with_their_notices(self):
        needed = re.findall(r"NEEDED +(\w+)", output_of("objdump", "-p", self.library))
        self.assertEqual(set(needed) - {"libm", "libpthread", "ld"}, {"libc"})
        with zipfile.ZipFile(PACKAGE) as package:
            for name, words in {"cJSON": "Permission is hereby granted", "xxHash": "Redistributions in binary form",
                                "MinGW-w64": "Copyright"}.items():
                self.assertIn(words, package.read(f"notices/{name}.txt").decode())

"""Runs the C test programs and the Python tests side by side: run.py BUILD PROGRAM..."""
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# The slowest suites start first, so that no core is idle at the end.
SLOWEST = "test_install", "test_properties", "test_tile_properties", "test_traces", "test_docs"

# These run no code of the build that they are given, so the sanitizers have nothing to find.
NOT_SANITIZED = "test_install", "test_archive", "test_layers"


def count(output: str) -> tuple[int, int]:
    """Returns how many tests passed and failed, from cmocka's or unittest's output."""
    passed = re.findall(r"^\[       OK \]|\.\.\. ok$", output, re.M)
    started = re.findall(r"^\[ RUN      \]|^test_\w+ \(", output, re.M)
    return len(passed), len(started) - len(passed)


def main(build: str, *programs: str) -> int:
    folder = Path(build).resolve()
    env = dict(os.environ, SWARD_BUILD=str(folder), LOCPATH=str(folder / "locale"),
               PYTHONPATH=str(ROOT / "tests/support"))
    suites = {program: [program] for program in programs}
    for script in sorted(ROOT.glob("tests/*/test_*.py")):
        name = str(script.relative_to(ROOT))
        suites[name] = [sys.executable, "-B", "-m", "unittest", "-v", name]

    if "-fsanitize" in (folder / "flags").read_text():
        suites = {name: command for name, command in suites.items() if Path(name).stem not in NOT_SANITIZED}
    suites = dict(sorted(suites.items(), key=lambda suite: Path(suite[0]).stem not in SLOWEST))

    def run(command: list[str]) -> tuple[subprocess.CompletedProcess[str], float]:
        started = time.monotonic()
        result = subprocess.run(command, cwd=ROOT, env=env, text=True, errors="replace",
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT)
        return result, time.monotonic() - started

    all_passed = all_failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, (result, seconds) in zip(suites, pool.map(run, suites.values())):
            passed, failed = count(result.stdout)
            if result.returncode != 0 or passed == 0:
                failed = max(failed, 1)
            print(f"{'FAIL' if failed else 'ok  '} {name} ({passed + failed} in {seconds:.0f} s)", flush=True)
            if failed:
                print(result.stdout)
            all_passed += passed
            all_failed += failed
    print(f"{all_passed} passed, {all_failed} failed")
    return 1 if all_failed or not all_passed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

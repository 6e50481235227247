"""Runs the aarch64 wheels and the shipped models on an emulated Cortex-A72, a Pi 4's processor.

`python -m tests.tools.install_arm [bookworm] [trixie]` needs Debian's mmdebstrap, and keeps what it
downloads in build/arm. Emulation shows that the code runs and agrees, and nothing about speed.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.support.taught_dice import labelled_folder

ROOT = Path(__file__).resolve().parents[2]
KEPT = ROOT / "build/arm"
# The Python and NumPy of each Raspberry Pi OS. Its NumPy is the system's, as picamera2 needs.
SYSTEMS = {"bookworm": ("3.11", "1.24.2"), "trixie": ("3.13", "2.2.4")}
# All in one process, since importing takes most of the emulator's time.
COMMANDS = """import json, platform, sys, cv2, numpy, models.runtime as runtime
from device.cli import skulltray
print(platform.machine(), "Python", platform.python_version(), "NumPy", numpy.__version__,
      "OpenCV", cv2.__version__, "onnxruntime", runtime.onnxruntime.__version__)
for command in json.loads(sys.argv[1]):
    skulltray.main(command, standalone_mode=False)"""
RUNES = ["fork", "coil", "blank"]


def run(*command):
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def kept(name, fill):
    """A folder that is filled once, and that exists only if the filling finished."""
    folder, draft = KEPT / name, KEPT / "draft"
    if not folder.exists():
        print(f"Fetching {name}", flush=True)
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        fill(draft)
        draft.rename(folder)
    return folder


def debian(name, suite, *options):
    def unpack(folder):
        run("mmdebstrap", "--quiet", "--variant=extract", *options, suite, folder)
        if not (folder / "lib").exists():
            (folder / "lib").symlink_to("usr/lib")

    return kept(name, unpack)


def wheels(suite):
    """What pip would choose for this project's requirements on that system."""
    python, numpy = SYSTEMS[suite]
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]

    def install(folder):
        flags = f"""--quiet --no-compile --no-warn-conflicts --only-binary=:all:
            --python-version={python}
            --platform=manylinux_2_28_aarch64 --platform=manylinux2014_aarch64""".split()
        run(sys.executable, "-m", "pip", "install", "-t", folder, *flags, *needs, f"numpy=={numpy}")
        for path in folder.glob("numpy*"):
            shutil.rmtree(path)

    return kept(f"{suite}-wheels-{hashlib.sha256(str(needs).encode()).hexdigest()[:8]}", install)


def emulated_python(suite):
    # Under Bookworm's own QEMU 7.2, onnxruntime can crash while it probes the processor.
    qemu = debian("qemu", "trixie", "--include=qemu-user") / "usr/bin/qemu-aarch64"
    system = debian(suite, suite, "--arch=arm64", "--include=python3,python3-numpy,libstdc++6")
    libraries = system / "usr/lib/aarch64-linux-gnu"
    return (
        *(qemu, "-cpu", "cortex-a72", "-L", system),
        *("-E", f"LD_LIBRARY_PATH={libraries}:{libraries}/blas:{libraries}/lapack"),
        *("-E", f"PYTHONPATH={wheels(suite)}", system / "usr/bin/python3"),
    )


def readings(python, folder):
    """The versions that ran, and readings of pip dice and of unseen marks by a set it teaches."""
    taught = folder / "runes.json"
    taught.unlink(missing_ok=True)
    commands = [
        ("teach", folder / "lesson/labels.jsonl", "--out", taught),
        ("read", folder / "pips/0.jpg", "--dice", "d6", "--json"),
        ("read", folder / "runes/0.jpg", "--dice", taught, "--json"),
    ]
    lines = run(*python, "-c", COMMANDS, json.dumps(commands, default=str)).splitlines()
    return lines[0], [json.loads(line) for line in lines[-2:]]


def largest_difference(here, there):
    """In confidence. Everything else must be the same, to within a pixel."""
    differences = []
    for ours, theirs in zip(here, there, strict=True):
        assert ours["counts"] == theirs["counts"] and len(ours["dice"]) == 6, (ours, theirs)
        for one, other in zip(ours["dice"], theirs["dice"], strict=True):
            assert all(one[key] == other[key] for key in ("mark", "face", "sure")), (one, other)
            assert all(abs(one[key] - other[key]) <= 1 for key in ("x", "y", "size")), (one, other)
            differences.append(abs(one["confidence"] - other["confidence"]))
    assert max(differences) < 0.02, differences
    return max(differences)


def main(suites):
    if not shutil.which("mmdebstrap"):
        sys.exit("This needs mmdebstrap; run 'sudo apt install mmdebstrap'.")
    if strange := set(suites) - SYSTEMS.keys():
        sys.exit(f"{min(strange)} is not one of {', '.join(SYSTEMS)}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        labelled_folder(folder / "pips", [*"123456"])
        labelled_folder(folder / "lesson", RUNES * 2, seed=1)
        labelled_folder(folder / "runes", RUNES * 2, seed=2)
        _, here = readings([sys.executable], folder)
        for suite in suites:
            description, there = readings(emulated_python(suite), folder)
            assert description.startswith("aarch64"), description
            apart = largest_difference(here, there)
            print(f"{suite}, {description}: the same 12 dice, confidence within {apart:.3f}")


if __name__ == "__main__":
    main(sys.argv[1:] or list(SYSTEMS))

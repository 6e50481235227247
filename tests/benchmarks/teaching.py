"""How long teaching from 30 dice takes: `python -m tests.benchmarks.teaching`."""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

from tests.taught_dice import RUNES, labelled_folder

TARGET_SECONDS = 5


def seconds(*arguments):
    """The whole command, from starting Python to the file being on disk."""
    command = [sys.executable, "-c", "from device.cli import main; main()", "teach", *arguments]
    start = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return perf_counter() - start


def main():
    marks = [*RUNES, "blank"]
    with tempfile.TemporaryDirectory() as scratch:
        labels = labelled_folder(Path(scratch) / "photos", *[marks * 2] * 3)
        out = "--out", Path(scratch) / "runes.json"
        names = [f"--name={group}=mark {group}" for group in range(1, len(marks) + 1)]
        took = {
            "a label file": seconds(labels, *out),
            "a folder": seconds(labels.parent, *out, *names),
        }
    for source, each in took.items():
        print(f"Teaching 30 dice from {source:<13} {each:5.2f} s")
    met = max(took.values()) < TARGET_SECONDS
    print(f"Target {TARGET_SECONDS} s: {'met' if met else 'MISSED'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

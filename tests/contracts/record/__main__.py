"""Freezes a release. In a clean checkout of it: python -m tests.contracts.record NAME

These scenes are those of the last release that was frozen. Replace them with what the next adds.
"""

import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.contracts import commands
from tests.contracts.frozen import save
from tests.contracts.record import api, data_folder, outputs, photos, python


def record(release):
    # What is frozen is a promise, so this fails rather than write over it.
    release.mkdir(parents=True)
    photos.record(release)
    python.record(release)
    save(release / "commands.json", commands.describe())
    with tempfile.TemporaryDirectory() as scratch:
        work = shutil.copytree(release, Path(scratch) / "release")
        with chdir(work):
            data_folder.record(release, work)
            outputs.record(release, work)
            api.record(release, work)


if __name__ == "__main__":
    (name,) = sys.argv[1:]
    record(Path(__file__).resolve().parents[1] / "released" / name)

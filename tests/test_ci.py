"""In CI a skip is a failure, or a missing program would leave its tests unrun in silence."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SKIPPED_TEST = "import pytest\ndef test_it(): pytest.skip()"
SKIPPED_MODULE = "import pytest\npytest.importorskip('not_installed')"


@pytest.mark.parametrize(
    ("ci", "source", "status"),
    [("true", SKIPPED_TEST, 1), ("true", SKIPPED_MODULE, 1), ("", SKIPPED_TEST, 0)],
    ids=["test", "module", "outside CI"],
)
def test_a_skip_in_a_worker_fails_the_run_only_in_ci(tmp_path, ci, source, status):
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_skipped.py").write_text(source)
    (tmp_path / "test_passed.py").write_text("def test_it(): pass")
    command = sys.executable, "-m", "pytest", "--numprocesses", "1"

    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"CI": ci}, capture_output=True)

    assert b"1 passed, 1 skipped" in done.stdout
    assert done.returncode == status

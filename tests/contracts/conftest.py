import shutil
from pathlib import Path

import pytest

RELEASES = sorted(each for each in Path(__file__).with_name("released").iterdir() if each.is_dir())


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    """A copy of one release's frozen files, so that no test can change the originals."""
    return shutil.copytree(request.param, tmp_path / request.param.name)


def releases_with(name):
    """Runs a test only on the releases that had the format of the file `name`."""
    found = [each for each in RELEASES if (each / name).exists()]
    assert found, name
    return pytest.mark.parametrize("release", found, ids=lambda each: each.name, indirect=True)

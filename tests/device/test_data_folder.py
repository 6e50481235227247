import errno

import pytest

from device.data_folder import DataFolder, StorageError, replacing


def test_one_copy_at_a_time(tmp_path):
    folder = DataFolder(tmp_path / "new" / "data")
    with folder.claimed(), pytest.raises(StorageError, match="Another Skulltray"), folder.claimed():
        pass
    with folder.claimed():
        assert folder.path.is_dir()


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="--data"):
        DataFolder(tmp_path / "file").create()


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "kept"
    path.write_text("old")
    with pytest.raises(StorageError, match="No space"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]

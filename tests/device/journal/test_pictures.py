from types import SimpleNamespace

from device.journal.pictures import Pictures


def test_the_oldest_pictures_make_room_even_after_a_restart(tmp_path):
    names = [Pictures(tmp_path, allowance=250).add(bytes(100)) for _ in range(4)]
    pictures = Pictures(tmp_path)
    assert [pictures.find(name) is not None for name in names] == [False, False, True, True]


def test_other_files_are_neither_pruned_nor_served(tmp_path):
    (tmp_path / "holiday.jpg").write_bytes(bytes(500))
    pictures = Pictures(tmp_path, allowance=100)
    pictures.add(bytes(100))
    assert (tmp_path / "holiday.jpg").exists()
    assert pictures.find("holiday.jpg") is None


def test_the_last_of_the_disk_is_left_for_events(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=2**20))
    assert Pictures(tmp_path).add(bytes(100)) is None


def test_a_picture_has_its_name_only_once_it_is_on_disk(tmp_path, monkeypatch):
    def failing(_file):
        assert not list(tmp_path.glob("*.jpg"))
        raise OSError(5, "Input/output error")

    monkeypatch.setattr("os.fsync", failing)
    assert Pictures(tmp_path).add(bytes(100)) is None
    assert not list(tmp_path.iterdir())

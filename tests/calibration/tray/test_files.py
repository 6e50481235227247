import json
from pathlib import Path

import pytest
from hypothesis import given

from calibration.stored import CalibrationError
from calibration.tray.files import read_tray, tray_to_bytes
from tests.support.damage import damaged

SAMPLE = Path(__file__).parents[1] / "samples" / "tray-1.json"
CONTENT = json.loads(SAMPLE.read_text())


def test_version_1_is_read_and_survives_saving(tmp_path):
    setup = read_tray(SAMPLE)
    assert (setup.tray.die_size, setup.tray.outline[1]) == (48.5, (850, 50))
    assert (setup.camera.lens_position, tuple(setup.empty[9, 12])) == (3.4, (60, 110, 40))
    (tmp_path / "again").write_bytes(tray_to_bytes(setup))
    assert read_tray(tmp_path / "again") == setup


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "t").write_text(f"\n{SAMPLE.read_text()}\n", encoding, newline="\r\n")
    assert read_tray(tmp_path / "t") == read_tray(SAMPLE)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a tray file"),
        ("[" * 100_000, "not a tray file"),
        (SAMPLE.read_text()[:-20], "cut short"),
        (json.dumps(CONTENT | {"format": "skulltray-dice-set"}), "not a tray file"),
        (json.dumps(CONTENT | {"version": 2}), "update Skulltray"),
        (json.dumps(CONTENT | {"die_size": float("nan")}), "damaged at die_size"),
        (json.dumps(CONTENT | {"empty": "AAAA"}), "damaged at empty"),
        (json.dumps(CONTENT | {"outline": [[0, 0], [9, 9]]}), "3 to 32 corners"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "mine.json").write_text(text)
    with pytest.raises(CalibrationError, match=f"mine.json.*{cause}"):
        read_tray(tmp_path / "mine.json")


@given(content=damaged(CONTENT))
def test_any_value_anywhere_is_read_or_refused(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any-tray.json"
    path.write_text(json.dumps(content))
    try:
        assert read_tray(path).tray.die_size > 0
    except CalibrationError as error:
        assert path.name in str(error)

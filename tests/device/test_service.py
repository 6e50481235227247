import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from device.service import UNIT_NAME, camera_file_text, unit_text, watchdog


def test_awkward_paths_reach_the_command_as_they_are():
    text = unit_text("pi", ["/home/pi/my dice/python", "--data", '/a/100% "$HOME"\n'], Path("/a"))
    assert 'ExecStart="/home/pi/my dice/python" "--data" "/a/100%% \\"$$HOME\\"\\n"\n' in text
    assert "User=pi\n" in text


def test_the_unit_does_not_wait_for_a_network():
    assert "network-online" not in unit_text("pi", ["skulltray"], Path("/a"))


def test_an_awkward_password_reaches_the_environment_as_it_is():
    assert camera_file_text('a"$b\\%') == 'SKULLTRAY_CAMERA="a\\"\\$b\\\\%"\n'


def test_systemd_accepts_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is not installed")
    (tmp_path / UNIT_NAME).write_text(unit_text("pi", [sys.executable, "100%"], tmp_path))
    verdict = subprocess.run(
        ["systemd-analyze", "verify", tmp_path / UNIT_NAME], capture_output=True, text=True
    )
    assert verdict.returncode == 0
    assert UNIT_NAME not in verdict.stderr


@pytest.mark.parametrize("healthy", [True, False])
def test_the_watchdog_is_fed_only_while_all_is_well(tmp_path, monkeypatch, healthy):
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        with watchdog(lambda: healthy, {"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "45000000"}):
            pass
        systemd.sendto(b"nothing came", "notify")
        assert systemd.recv(99) == (b"WATCHDOG=1" if healthy else b"nothing came")


def test_without_systemd_nothing_is_asked():
    asked = []
    with watchdog(lambda: asked.append(1), {}):
        assert not asked

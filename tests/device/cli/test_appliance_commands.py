import socket
import subprocess
from importlib import import_module

import pytest
from click.testing import CliRunner

from device import checkup
from device.cli import service as commands
from device.cli import skulltray
from device.cli.doctor import doctor
from device.systems import System


def examine(folder, *options):
    return CliRunner().invoke(doctor, ["--host", "127.0.0.1", "--data", str(folder), *options])


def test_a_sound_machine_passes_and_a_reading_is_timed(tmp_path):
    result = examine(tmp_path, "--camera", "demo", "--port", "0")
    assert result.exit_code == 0
    assert [line[:2] for line in result.stdout.splitlines()] == ["ok"] * 6
    assert "read right, in" in result.stdout and "at 30 frames a second" in result.stdout


def test_every_fault_is_listed_with_its_fix(tmp_path, monkeypatch):
    monkeypatch.setattr(checkup, "models", lambda: "not tried")
    (tmp_path / "journal.sqlite").write_text("not a database" * 99)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = examine(tmp_path, "--camera", "gone.mp4", "--port", str(taken.getsockname()[1]))
    assert result.exit_code == 1
    assert "camera, data, port" in result.stderr
    for fix in ("use auto, pi", "skulltray restore", "--port"):
        assert fix in result.stdout


def test_the_camera_that_was_last_picked_is_the_one_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(checkup, "models", lambda: "not tried")
    (tmp_path / ".camera").mkdir()
    (tmp_path / ".camera/choice.json").write_text('{"camera": "phone"}')
    assert "ok   Camera     A phone" in examine(tmp_path, "--port", "0").stdout
    (tmp_path / ".camera/choice.json").write_text('{"camera": "usb:9", "name": "Tray cam"}')
    told = examine(tmp_path, "--port", "0").stdout
    assert "Tray cam is not plugged in" in told and "To use a phone instead" in told


def test_32_bits_and_a_broken_library_are_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(System, "here", lambda: System((3, 11), "linux", "armv7l", 32))
    monkeypatch.setattr(checkup, "_LIBRARIES", ("no_such_library",))
    result = examine(tmp_path)
    assert "64-bit Raspberry Pi OS" in result.stdout
    assert "no_such_library does not load" in result.stdout


def test_the_runtime_that_crashes_a_pi_4_is_named(monkeypatch):
    monkeypatch.setattr(import_module("models.runtime").onnxruntime, "__version__", "1.21.0")
    with pytest.raises(checkup.CheckupError, match="crashes on a Pi 4"):
        checkup.libraries()


@pytest.fixture
def system(monkeypatch, tmp_path):
    """Records the commands that would be run, as the ordinary user `ada`."""
    run = []
    monkeypatch.setattr(
        commands.subprocess, "run", lambda words, **how: run.append((words, how["input"]))
    )
    monkeypatch.setattr(commands.shutil, "which", lambda name: name)
    monkeypatch.setattr(commands.os, "geteuid", lambda: 1000)
    monkeypatch.setattr(commands.getpass, "getuser", lambda: "ada")
    monkeypatch.setattr(commands, "UNIT_PATH", tmp_path / "skulltray.service")
    monkeypatch.setattr(commands, "CAMERA_PATH", tmp_path / "camera.env")
    return run


def service(*arguments):
    return CliRunner().invoke(skulltray, ["service", *arguments])


def test_installing_writes_the_unit_and_starts_it(system):
    assert service("install", "--port", "8080").exit_code == 0
    (_, unit), *rest = system
    assert "User=ada\n" in unit and '"serve" "--port" "8080"\n' in unit
    assert [words[:3] for words, _ in rest] == [
        ["sudo", "systemctl", verb] for verb in ("daemon-reload", "enable", "restart")
    ]


def test_nothing_is_installed_for_a_slip_for_root_or_to_print(system, monkeypatch):
    assert "--prot" in service("install", "--prot", "1").stderr
    assert "--camera" in service("install", "--camera", "picam").stderr
    assert "WatchdogSec" in service("install", "--print").stdout
    monkeypatch.setattr(commands.getpass, "getuser", lambda: "root")
    assert "ordinary user" in service("install").stderr
    assert "no user" in service("install", "--user", "no one").stderr
    assert "User=nobody\n" in service("install", "--print", "--user", "nobody").stdout
    assert system == []


def test_removing_takes_only_the_unit(system):
    assert "not installed" in service("remove").stdout
    commands.UNIT_PATH.touch()
    service("remove")
    assert [words[1:] for words, _ in system] == [
        ["systemctl", "disable", "--now", "skulltray.service"],
        ["rm", str(commands.UNIT_PATH)],
        ["systemctl", "daemon-reload"],
    ]


@pytest.mark.parametrize(
    "flag",
    [
        ["--camera", "rtsp://ada:hunter2@127.0.0.1/live"],
        ["--camera=http://127.0.0.1/video?pwd=hunter2"],
    ],
)
def test_a_cameras_password_goes_only_in_a_file_that_root_alone_reads(system, flag):
    printed = service("install", "--print", *flag, "--port", "8080")
    installed = service("install", *flag, "--port", "8080")
    (words, private), (_, unit), *_ = system
    assert "hunter2" not in printed.output + installed.output + unit + str(words)
    assert '"serve" "--port" "8080"\n' in unit and "EnvironmentFile=" in unit
    assert "--mode=600" in words
    assert private == f'SKULLTRAY_CAMERA="{flag[-1].removeprefix("--camera=")}"\n'


def test_an_old_cameras_password_is_not_left_behind(system):
    commands.CAMERA_PATH.touch()
    service("install", "--camera", "http://127.0.0.1:8080/video")
    (words, _), (_, unit), *_ = system
    assert words == ["sudo", "rm", str(commands.CAMERA_PATH)]
    assert '"--camera" "http://127.0.0.1:8080/video"' in unit


def test_a_refused_sudo_is_explained(system, monkeypatch):
    def refuse(words, **_):
        raise subprocess.CalledProcessError(1, words, stderr="ada is not in the sudoers file")

    monkeypatch.setattr(commands.subprocess, "run", refuse)
    assert "not in the sudoers file" in service("install").stderr

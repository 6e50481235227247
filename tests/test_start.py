"""`start.py`, with fakes for pip and for the systems that are not here."""

import ast
import os
import signal
import subprocess
import sys
import tomllib

import pytest

import start
from device.systems import NEWEST_PYTHON, OLDEST_PYTHON, System, refusal


@pytest.mark.parametrize(
    ("system", "words"),
    [
        (System((3, 11), "linux", "aarch64", release=(2, 36)), ""),
        (System((3, 14), "win32", "amd64"), ""),
        (System((3, 14), "darwin", "arm64", release=(14, 0)), ""),
        (System((3, 13), "darwin", "x86_64", release=(13, 6)), ""),
        (System((3, 12), "darwin", "x86_64", release=(10, 16)), ""),
        (System((3, 9), "darwin", "arm64", release=(15, 1)), "3.11 to 3.14, and this is 3.9"),
        (System((3, 15), "win32", "amd64"), "3.11 to 3.14, and this is 3.15"),
        (System((3, 14), "darwin", "x86_64", release=(15, 1)), "Python 3.11 to 3.13"),
        (System((3, 14), "darwin", "arm64", release=(13, 6)), "Python 3.11 to 3.13"),
        (System((3, 12), "darwin", "arm64", release=(12, 7)), "macOS 13 or later"),
        (System((3, 13), "win32", "arm64"), "x64 build of Python"),
        (System((3, 13), "win32", "win32", 32), "x64 build of Python"),
        (System((3, 11), "linux", "aarch64", 32, (2, 36)), "64-bit Raspberry Pi OS"),
        (System((3, 12), "linux", "x86_64"), "glibc"),
        (System((3, 12), "freebsd14", "amd64"), "Linux, macOS or Windows"),
    ],
)
def test_a_system_is_taken_or_refused_in_words(system, words):
    assert words in refusal(system) and bool(words) == bool(refusal(system))


def test_this_system_is_taken_and_pip_is_told_the_same_pythons():
    assert refusal(System.here()) == ""
    project = tomllib.loads((start.ROOT / "pyproject.toml").read_text())["project"]
    assert project["requires-python"] == f">=3.{OLDEST_PYTHON[1]},<3.{NEWEST_PYTHON[1] + 1}"


@pytest.mark.parametrize("file", ["start.py", "device/__init__.py", "device/systems.py"])
def test_an_old_python_can_parse_as_far_as_its_refusal(file):
    assert ast.parse((start.ROOT / file).read_text(), feature_version=(3, 7)).body


@pytest.fixture
def ran(tmp_path, monkeypatch):
    """The commands that would have been run."""
    commands = []

    def call(command, **_):
        commands.append(command)
        start.program("pip").parent.mkdir(parents=True, exist_ok=True)
        start.program("pip").touch()
        return 0

    monkeypatch.setattr(start, "VENV", tmp_path / "venv")
    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command))
    return commands


def test_it_installs_once_and_again_when_the_dependencies_change(ran):
    start.main([])
    assert [command[2] for command in ran[:2]] == ["venv", "pip"]
    start.main(["--camera", "demo"])
    start.main(["pin"])
    assert [command[1:] for command in ran[2:]] == [
        ["serve"],
        ["serve", "--camera", "demo"],
        ["pin"],
    ]
    os.utime(start.VENV / ".product", (0, 0))
    start.main(["install"])
    assert [command[2] for command in ran[5:]] == ["pip"]


def test_windows_runs_the_program_with_nothing_to_activate(ran, monkeypatch):
    monkeypatch.setattr(System, "here", lambda: System((3, 13), "win32", "amd64"))
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with pytest.raises(SystemExit, match="0"):
        start.main([])
    assert ran[-1] == [str(start.VENV / "Scripts/skulltray.exe"), "serve"]


def test_a_refused_python_installs_nothing(ran, monkeypatch):
    monkeypatch.setattr(System, "here", lambda: System((3, 15), "linux", "x86_64"))
    with pytest.raises(SystemExit, match=r"this is 3\.15"):
        start.main([])
    assert ran == []


def test_a_failed_install_is_tried_again_next_time(ran, monkeypatch):
    start.make_environment()
    with monkeypatch.context() as offline, pytest.raises(SystemExit, match="Installing failed"):
        offline.setattr(subprocess, "call", lambda *_, **__: 1)
        start.main([])
    start.main(["install"])
    assert ran[-1][2] == "pip"

"""What can be shown here of Windows and macOS, neither of which is here."""

import ctypes
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import cv2
import pytest
import wakepy
from click.testing import CliRunner

from device.cameras import choose_camera
from device.cli import main, skulltray
from device.data_folder import replacing
from device.memory import share_one_heap, trim_heap
from device.web.server import ListenError, listen
from tests.support.hosting import FELT
from tests.support.processes import PATIENCE, call, port_in, serve_options
from tests.support.scripted_phone import ScriptedPhone
from tests.support.taught_dice import labelled_folder


def without_unix(*commands):
    lines = json.dumps([list(map(str, words)) for words in commands])
    return [sys.executable, "-m", "tests.support.without_unix", lines]


def test_every_command_but_service_runs_with_the_unix_modules_blocked(tmp_path, pytestconfig):
    labels = labelled_folder(tmp_path / "photos", ["fork", "coil", "blank"] * 2)
    photo = next(path for path in labels.parent.iterdir() if path != labels)
    data, video = tmp_path / "data", tmp_path / "still.avi"
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), 10, (640, 480))
    for _ in range(5):
        writer.write(FELT)
    writer.release()
    (tmp_path / "spells.txt").write_text("Spark: It deals [dice] wounds.\n")
    arguments = {
        "pin": ["--new", "--data", data],
        "backup": [tmp_path / "backup.zip", "--data", data],
        "restore": [tmp_path / "backup.zip", "--data", data],
        "salvage": ["--data", data],
        "read": [photo, "--annotate", tmp_path / "annotated"],
        "watch": [video],
        "teach": [labels, "--out", tmp_path / "runes.json"],
        "score": [labels, "--dice", tmp_path / "runes.json"],
        "calibrate": [photo, "--out", tmp_path / "tray.json"],
        "fairness": ["--data", data],
        "stickers": ["--out", tmp_path / "stickers.pdf"],
        "odds": ["challenge", 3, 3],
        "roll": [3],
        "spells": [tmp_path / "spells.txt"],
        "doctor": ["--camera", video, "--host", "127.0.0.1", "--port", 0, "--data", data],
    }
    names = set(skulltray.list_commands(None)) - {"serve", "service"}
    assert names <= arguments.keys()
    serve = ["serve", *serve_options(data), "--camera", "phone", "--phone-port", 0]
    rest = [[name, *words] for name, words in arguments.items() if name in names]
    command = without_unix(["--help"], serve, *rest)
    options = {"cwd": pytestconfig.rootpath, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as process:
        try:
            port = port_in(next(line for line in process.stdout if "is at" in line))
            call(port, "/api/v1/throws", {"key": "k", "counts": {"skull": 1}})
            with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as line:
                line.request("GET", "/static/js/live.js")
                assert line.getresponse().headers.get_content_type() == "text/javascript"
            phone = ScriptedPhone(data)
            phone.start()
            phone.show(FELT)
            process.terminate()
            printed = process.communicate(timeout=3 * PATIENCE)[0]
        finally:
            process.kill()
    assert process.returncode == 0
    assert "ok   Port" in printed


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_the_service_says_that_it_needs_systemd(monkeypatch, system):
    skulltray.get_command(None, "service")
    monkeypatch.setattr(sys, "platform", system)
    assert "no systemd" in CliRunner().invoke(skulltray, ["service", "install", "--print"]).stderr


def test_windows_is_asked_for_no_c_library_and_opens_no_folder(tmp_path, monkeypatch):
    def opening(path, *more, real=os.open, **options):
        assert not os.path.isdir(path)  # noqa: PTH112
        return real(path, *more, **options)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os, "open", opening)
        patch.delattr(ctypes, "CDLL")
        share_one_heap()
        trim_heap()
        with replacing(tmp_path / "file") as draft:
            draft.write_text("new")
    assert (tmp_path / "file").read_text() == "new"


@pytest.mark.parametrize(
    ("system", "port", "advice"),
    [("win32", 8000, "reserved port 8000"), ("win32", 80, "reserved"), ("linux", 80, "needs root")],
)
def test_a_forbidden_port_gets_its_systems_advice(monkeypatch, system, port, advice):
    def forbidden(*_, **__):
        raise PermissionError(13, "Forbidden by its access permissions")

    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr(socket, "create_server", forbidden)
    with pytest.raises(ListenError, match=advice):
        listen("127.0.0.1", port)


def test_windows_without_the_visual_cpp_runtime_is_told_to_install_it(monkeypatch, capsys):
    def missing(_name):
        raise ImportError("DLL load failed while importing onnxruntime_pybind11_state")

    monkeypatch.setattr("device.cli.import_module", missing)
    monkeypatch.setattr(sys, "argv", ["skulltray", "serve"])
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match="1"):
        main()
    assert "Visual C++ Redistributable" in capsys.readouterr().err


def test_a_laptop_stays_awake_and_with_no_flag_is_led_to_a_camera(tmp_path, monkeypatch):
    modes = []
    monkeypatch.setattr("device.cli.serve.stand_by", lambda *_: modes.append(wakepy.current_mode()))
    monkeypatch.setattr("device.cli.serve.share_one_heap", lambda: None)
    monkeypatch.setattr("device.cli.serve.choose_camera", lambda _: choose_camera("none"))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    words = ["serve", "--host", "127.0.0.1", "--port", "0", "--data", str(tmp_path)]
    printed = CliRunner().invoke(skulltray, words, catch_exceptions=False).stdout
    assert [mode.name for mode in modes] == ["keep.running"]
    assert "use a phone as the camera, or to try the demo" in printed

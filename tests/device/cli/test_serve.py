import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from device.cli import skulltray
from device.cli.serve import stand_by
from device.data_folder import StorageError
from device.web import Addresses
from device.web.limits import MAX_STREAMS
from tests.support.hosting import FELT
from tests.support.processes import COMMAND, PATIENCE, call, serve_options, served, stream
from tests.support.scripted_phone import ScriptedPhone


def refusal(*arguments):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode != 0
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_prints_its_address_and_stops_cleanly_with_phones_connected(tmp_path, stop):
    with served(tmp_path) as (process, port), stream(port, "/live/player") as phone:
        assert b"Skulltray" in call(port, "/")
        process.send_signal(stop)
        assert process.wait(PATIENCE) == 0
        assert b"event: regions" in phone.read()
        printed = process.stdout.read()
    assert "█" in printed
    assert json.loads((tmp_path / "pin.json").read_text())["pin"] not in printed


@pytest.mark.parametrize("terminal", [True, False])
def test_a_terminal_is_shown_the_pin_and_the_cameras_code_and_a_log_neither(tmp_path, terminal):
    reading, writing = os.openpty() if terminal else os.pipe()
    command = [*COMMAND, "serve", *serve_options(tmp_path), "--camera=phone", "--phone-port=0"]
    with os.fdopen(reading) as output, subprocess.Popen(command, stdout=writing) as process:
        os.close(writing)
        printed = ""
        while "Ctrl+C" not in printed and (line := output.readline()):
            printed += line
        process.kill()
    pin = json.loads((tmp_path / "pin.json").read_text())["pin"]
    code = json.loads((tmp_path / ".camera/pairing.json").read_text())["code"]
    assert (f"PIN: {pin}" in printed, f"camera#{code}" in printed) == (terminal, terminal)
    assert terminal or (pin not in printed and re.search(r"code is at \S+/master/camera", printed))


@pytest.mark.parametrize("camera", ["auto", "none"])
def test_a_paired_phone_is_the_camera_again_after_a_restart(tmp_path, camera):
    with served(tmp_path, "--camera", "phone", "--phone-port", "0"):
        phone = ScriptedPhone(tmp_path)
        phone.start()
    with (
        served(tmp_path, "--camera", camera) as (_, port),
        stream(port, "/api/v1/stream") as states,
    ):
        next(line for line in states if b"no-camera" in line)
        phone.start()
        phone.show(FELT)
        assert next(line for line in states if b"Watching the camera phone" in line)


def test_the_address_is_printed_again_when_the_network_comes_up(host, capsys):
    interfaces = []
    host.site.addresses = Addresses("0.0.0.0", 8000, (), lambda: interfaces, lambda: "pi")

    def stopping():
        yield False
        interfaces.append(("wlan0", "10.42.0.1"))
        yield from (False, False, True)

    rounds = stopping()
    stand_by(host.site, SimpleNamespace(wait=lambda _: next(rounds)))
    (line,) = capsys.readouterr().out.splitlines()
    assert "http://10.42.0.1:8000/" in line


def test_pages_still_load_when_every_stream_is_taken(tmp_path):
    with served(tmp_path) as (_, port), ExitStack() as phones:
        streams = [
            phones.enter_context(stream(port, "/live/player")) for _ in range(MAX_STREAMS + 1)
        ]
        assert [each.status for each in streams] == [200] * MAX_STREAMS + [503]
        assert "prompt" in call(port, "/live/player/now")


def test_a_second_copy_on_the_same_folder_is_refused(tmp_path):
    with served(tmp_path):
        assert f"Another Skulltray is using {tmp_path}" in refusal(
            "serve", *serve_options(tmp_path)
        )


def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal("serve", *serve_options(tmp_path, port))


@pytest.mark.parametrize("flag", [("--camera", "nowhere.mp4"), ("--allow-origin", "table top")])
def test_a_bad_flag_is_named(tmp_path, flag):
    assert flag[1] in refusal("serve", *serve_options(tmp_path), *flag)


def test_a_hundred_kills_lose_no_acknowledged_throw_and_repeat_none(tmp_path, pytestconfig):
    command = [sys.executable, "-m", "tests.support.kills", tmp_path, "100"]
    report = json.loads(subprocess.check_output(command, cwd=pytestconfig.rootpath))
    assert report["lost"] == []
    assert len(report["ids"]) > 300
    assert sorted(id for ids in report["ids"].values() for id in ids) == sorted(report["kept"])
    assert len(report["kept"]) == len(report["ids"])


def test_the_watchdog_is_fed_while_the_evening_is_replayed(tmp_path, monkeypatch):
    def replaying(_folder):
        raise StorageError(systemd.recv(99).decode())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "45000000")
    monkeypatch.setattr("device.cli.serve.Game", replaying)
    monkeypatch.setattr("device.cli.serve.share_one_heap", lambda: None)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(PATIENCE)
        assert (
            "WATCHDOG=1"
            in CliRunner().invoke(skulltray, ["serve", *serve_options(tmp_path)]).stderr
        )


def test_the_server_starts_without_the_libraries_that_few_tables_need():
    script = "import sys, device.cli.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    rare = {"PIL.ImageFont", "cryptography", "models.scenes", "pi_heif", "rich", "tomlkit"}
    assert "waitress" in loaded
    assert not rare & set(loaded)

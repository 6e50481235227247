"""Installs the built wheel outside the checkout, and has it read, serve and pair a phone."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from urllib.parse import urljoin

import cv2

from models import BUILT_IN_SETS
from models.scenes import DemoTray
from tests.support.scripted_phone import ScriptedPhone

ROOT = Path(__file__).resolve().parents[2]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def install(folder):
    run(sys.executable, "-m", "build", "--quiet", "--outdir", folder / "dist", ROOT, cwd=folder)
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    pip = folder / "venv/bin/pip"
    run(pip, "install", "--quiet", *(folder / "dist").glob("*.whl"), cwd=folder)
    assert "torch" not in run(pip, "freeze", cwd=folder)
    return folder / "venv/bin/skulltray"


def check_reading(skulltray, folder):
    tray = DemoTray(BUILT_IN_SETS["heroquest"], seed=1)
    list(tray.throw(5))
    cv2.imwrite(str(folder / "dice.jpg"), tray.picture)
    reading = json.loads(run(skulltray, "read", "dice.jpg", "--json", cwd=folder))
    assert sorted(die["mark"] for die in reading["dice"]) == sorted(tray.marks), reading


def check_phone(folder, fetch):
    """The camera's page comes whole over HTTPS, and a throw that is sent there is read."""
    phone = ScriptedPhone(folder / "data")
    wanted, seen = ["/"], set()
    while wanted:
        seen.add(path := wanted.pop())
        status, content = phone.ask(path)
        assert status == 200, path
        named = re.findall(
            r'(?:href=|src=|from |url\()"([./][^"]+)"', content.decode(errors="ignore")
        )
        wanted += {urljoin(path, each) for each in named} - seen
    assert "/static/js/phone/outbox.js" in seen, seen
    phone.start()
    tray = DemoTray(BUILT_IN_SETS["d6"], seed=1)
    pictures = [tray.picture] * 60 + list(tray.throw(3))
    for picture in [*pictures[::2], *[tray.picture] * 10]:
        phone.show(picture)
        time.sleep(1 / 15)
    for _ in range(300):
        phone.show()
        time.sleep(1 / 15)
        if throws := json.loads(fetch("/api/v1/throws"))["throws"]:
            break
    assert [sorted(die["mark"] for die in each["dice"]) for each in throws] == [sorted(tray.marks)]


def check_page(skulltray, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = ["--camera", "phone", "--host", "127.0.0.1", "--port", str(port), "--data", "data"]
    server = subprocess.Popen(
        [skulltray, "serve", *flags],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    try:
        assert any(f":{port}" in line for line in server.stdout), "it never gave its address"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def fetch(path):
            return opener.open(f"http://127.0.0.1:{port}{path}", timeout=30).read()

        page = fetch("/").decode()
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        assert assets, page
        for asset in assets:
            assert fetch(asset)
        check_phone(folder, fetch)
    finally:
        server.terminate()
        server.wait(10)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        command = install(Path(name))
        check_reading(command, Path(name))
        check_page(command, Path(name))
    print("The installed wheel reads a photo, serves the page and pairs a phone.")

"""Installs the built wheel outside the checkout, then reads a photo and serves the page from it."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import cv2

from models import BUILT_IN_SETS
from models.scenes import DemoTray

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


def check_page(skulltray, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = ["--camera", "none", "--host", "127.0.0.1", "--port", str(port), "--data", "data"]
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
        page = opener.open(f"http://127.0.0.1:{port}/", timeout=30).read().decode()
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        assert assets, page
        for asset in assets:
            assert opener.open(f"http://127.0.0.1:{port}{asset}", timeout=30).read()
    finally:
        server.terminate()
        server.wait(10)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        command = install(Path(name))
        check_reading(command, Path(name))
        check_page(command, Path(name))
    print("The installed wheel reads a photo and serves the page.")

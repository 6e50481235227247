"""Installs the built wheel, and then a git URL, outside the checkout, and checks that each runs.

python -m tests.tools.install_wheel [REQUIREMENT...], where a requirement pins a dependency.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import cv2
import grimp

from models import BUILT_IN_SETS
from models.runtime import NETWORKS
from models.scenes import DemoTray
from tests.support.processes import PATIENCE, call
from tests.support.scripted_phone import ScriptedPhone
from tests.support.taught_dice import labelled_folder

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = "rules", "models", "vision", "calibration", "device"


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def build(folder):
    run(sys.executable, "-m", "build", "--quiet", "--outdir", folder / "dist", ROOT, cwd=folder)
    (wheel,) = (folder / "dist").glob("*.whl")
    return wheel


def what_a_table_runs():
    """Of `models`, that is the reader's networks and the modules that the other packages import."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    others = [name for name in PACKAGES if name != "models"]
    run = {name for name in graph.modules if not name.startswith(("models", "calibration.fitting"))}
    modules = {module for name in run for module in graph.find_upstream_modules(name)}
    files = {ROOT / "models" / f"{name}.onnx" for name in NETWORKS}
    files.add(ROOT / "models/manifest.json")
    # The model card credits what the networks were trained on, so it goes where they go.
    files.add(ROOT / "models/README.md")
    for path in (ROOT.joinpath(*module.split(".")) for module in modules):
        files.add(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"))
    for name in others:
        files.update(path for path in (ROOT / name).rglob("*.*") if path.suffix != ".pyc")
    names = (path.relative_to(ROOT).as_posix() for path in files)
    return {name for name in names if not name.startswith("calibration/fitting/")}


def check_contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    needed = what_a_table_runs()
    assert not needed - held, f"the wheel lacks {sorted(needed - held)}"
    assert not held - needed, f"no table runs {sorted(held - needed)}"
    # These must stay out even if the product should come to import them.
    for_training = "calibration/fitting/", "models/training/", "models/scenes/play/"
    assert not [name for name in held if name.startswith(for_training)]


def install(wheel, folder, pins):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    pip = sys.executable, "-m", "pip", "--python", folder / "venv/bin/python"
    run(*pip, "install", "--quiet", "--no-compile", wheel, *pins, cwd=folder)
    assert "torch" not in run(*pip, "freeze", cwd=folder)
    return folder / "venv/bin/skulltray"


def install_from_git(folder):
    """In place of the wheel. The repository is made afresh, so that it has uncommitted work too."""
    run("tar", "xzf", *(folder / "dist").glob("*.tar.gz"), cwd=folder)
    (source,) = folder.glob("skulltray-*")
    git = "git", "-c", "user.name=Test", "-c", "user.email=test@localhost"
    for words in ["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "All"]:
        run(*git, *words, cwd=source)
    pip = sys.executable, "-m", "pip", "--python", folder / "venv/bin/python"
    run(*pip, "uninstall", "--quiet", "--yes", "skulltray", cwd=folder)
    run(*pip, "install", "--quiet", "--no-compile", f"git+{source.as_uri()}", cwd=folder)
    shutil.rmtree(source)


def check_reading(skulltray, folder):
    tray = DemoTray(BUILT_IN_SETS["heroquest"], seed=1)
    list(tray.throw(5))
    cv2.imwrite(str(folder / "dice.jpg"), tray.picture)
    reading = json.loads(run(skulltray, "read", "dice.jpg", "--json", cwd=folder))
    assert sorted(die["mark"] for die in reading["dice"]) == sorted(tray.marks), reading


def check_teaching(skulltray, folder):
    marks = ["fork", "coil", "blank"] * 2
    lesson = labelled_folder(folder / "lesson", marks, seed=1)
    throw = labelled_folder(folder / "throw", marks, seed=2)
    run(skulltray, "teach", lesson, "--out", "runes.json", cwd=folder)
    score = json.loads(run(skulltray, "score", throw, "--dice", "runes.json", "--json", cwd=folder))
    assert score["right"] == len(marks), score


def check_phone(folder, port):
    """The camera's page comes whole over HTTPS, and a throw that is sent there is read."""
    phone = ScriptedPhone(folder / "phone")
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
    throws = first_throws(port, phone.show)
    assert [sorted(die["mark"] for die in each["dice"]) for each in throws] == [sorted(tray.marks)]


def check_doctor(skulltray, folder):
    report = run(skulltray, "doctor", *flags("demo", 0), cwd=folder)
    assert "drawn dice read right" in report and "from the demo tray" in report, report


def flags(camera, port):
    return "--camera", camera, "--host", "127.0.0.1", "--port", str(port), "--data", camera


@contextmanager
def served(skulltray, folder, camera):
    """Yields the port. The data folder has the camera's name."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen(
        [skulltray, "serve", *flags(camera, port)],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    try:
        assert any(f":{port}" in line for line in server.stdout), "it never gave its address"
        yield port
    finally:
        server.terminate()
        server.wait(PATIENCE)


def check_page(port):
    page = call(port, "/").decode()
    assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
    assert assets, page
    for asset in assets:
        assert call(port, asset)


def first_throws(port, meanwhile=lambda: None):
    deadline = time.monotonic() + PATIENCE
    while not (throws := call(port, "/api/v1/throws")["throws"]):
        assert time.monotonic() < deadline, "no throw was read"
        meanwhile()
        time.sleep(1 / 15)
    return throws


def check_demo(port):
    """The demo throws by itself the dice that a request waits for."""
    request = {"type": "test", "side": {"dice": 4}, "need": 1}
    call(port, "/api/v1/events", {"key": "a test", "type": "ask", "request": request})
    assert [len(each["dice"]) for each in first_throws(port)] == [4]


def main(folder, pins):
    # Or the checkout could stand in for what the wheel lacks.
    os.environ.pop("PYTHONPATH", None)
    os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
    check_contents(wheel := build(folder))
    skulltray = install(wheel, folder, pins)
    check_reading(skulltray, folder)
    check_teaching(skulltray, folder)
    check_doctor(skulltray, folder)
    with served(skulltray, folder, "phone") as port:
        check_page(port)
        check_phone(folder, port)
    install_from_git(folder)
    with served(skulltray, folder, "demo") as port:
        check_page(port)
        check_demo(port)
    print("The wheel holds only what a table runs. It reads, teaches, serves and pairs a phone.")
    print("Installed from a git URL, it serves the demo.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), sys.argv[1:])

"""The manual's commands and examples of files run. tests/contracts runs its Python."""

import json
import re
import shlex
import shutil
import signal
import subprocess
from contextlib import ExitStack
from functools import cache
from glob import glob
from importlib.util import find_spec

import click
import pytest
from click.testing import CliRunner

import start
from device.cli import skulltray
from device.watcher import Watcher
from tests.manual.pages import MANUAL, ROOT, blocks, code_spans
from tests.support.hosting import hosting
from tests.support.processes import served

# These change the machine itself. `make test-wheel` tries what the manual asks of pip.
NOT_OURS = "sudo", "journalctl", "pip"
ON_LOOPBACK = "--host", "127.0.0.1", "--port", "0"
# The accuracy page's commands need other people's photos, so they are only looked up.
RUNNABLE = [page for page in MANUAL if page.name != "accuracy.md"]


def commands_in(page):
    """Each with what it is shown to print."""
    for block in blocks(page, "sh", "console"):
        text = block.replace("\\\n", "")
        shown = re.findall(r"(?m)^\$ (.*)\n([^$]*)", text)
        yield from shown or ((line, "") for line in text.splitlines())


def run_skulltray(words, env=None):
    local = ON_LOOPBACK if words[0] in ("serve", "doctor") else ()
    # What someone would answer to `teach`.
    names = "\nsword\nskull\ntower\nshield\n\n"
    result = CliRunner().invoke(skulltray, [*words, *local], names, env, catch_exceptions=False)
    assert result.exit_code == 0, (words, result.output)
    return result.stdout


def run(line, port):
    words = shlex.split(line, comments=True)
    env = dict([words.pop(0).split("=", 1)]) if "=" in words[0] else {}
    match [each for word in words for each in (sorted(glob(word)) if "*" in word else [word])]:  # noqa: PTH207
        case ["skulltray", *rest, ">", file]:
            with click.open_file(file, "w") as out:
                out.write(run_skulltray(rest))
        case ["skulltray", *rest]:
            return run_skulltray(rest, env)
        case ["python3", "start.py", *rest]:
            start.main(rest)
        case ["curl", *rest]:
            here = [each.replace("pi.local:8000", f"127.0.0.1:{port()}") for each in rest]
            assert [each for each in here if each.startswith("http://127.0.0.1:")]
            curl = "curl", "--silent", "--fail", "--noproxy", "*"
            return subprocess.check_output([*curl, *here], text=True)
        case ["python", "-m", module, *_]:
            assert find_spec(module), line
        case _:
            assert words[0] in NOT_OURS, line
    return ""


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The files that the manual names, on a machine where nothing is installed or filmed."""
    folder = shutil.copytree(ROOT / "tests/contracts/released/4d983d3", tmp_path / "home")
    (folder / "photos").mkdir()
    for name in "dice.jpg", "photos/dice.jpg":
        shutil.copy(folder / "throw.jpg", folder / name)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("SKULLTRAY_CAMERA", "none")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    shutil.copytree(folder / "data", tmp_path / "skulltray")
    monkeypatch.setattr(start, "install", lambda _: None)
    monkeypatch.setattr(
        start, "become", lambda name, words: name == "python" or run_skulltray(words)
    )
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(Watcher, "_run", lambda _: None)
    for name in "serve.stand_by", "serve.share_one_heap", "service._as_root":
        monkeypatch.setattr(f"device.cli.{name}", lambda *_, **__: None)
    monkeypatch.setattr("device.cli.service._ordinary_user", lambda _: "ada")
    return folder


@pytest.mark.parametrize(
    "page", [page for page in RUNNABLE if any(commands_in(page))], ids=lambda page: page.name
)
def test_a_pages_commands_run_in_order_and_print_what_it_shows(page, home):
    if page.name == "help.md":
        run_skulltray(["backup", "friday.zip"])
    with ExitStack() as running:
        port = cache(lambda: running.enter_context(served(home / "served"))[1])
        for line, shown in commands_in(page):
            printed = run(line, port)
            assert re.match(".*".join(map(re.escape, shown.strip().split("…"))), printed), line


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_commands_that_are_mentioned_exist_with_their_flags(page):
    targets = re.search(r"\.PHONY:(.*)", (ROOT / "Makefile").read_text())[1].split()
    for line in [*code_spans(page), *(line for line, _ in commands_in(page))]:
        match line.split():
            case ["make", target, *_]:
                assert target in targets, line
            case ["python", "-m", module, *_]:
                assert find_spec(module), line
            case ["skulltray", *words]:
                command = skulltray
                while isinstance(command, click.Group) and words and words[0][0] != "-":
                    command = command.get_command(None, words.pop(0))
                    assert command, line
                flags = {flag for each in command.params for flag in each.opts}
                assert {word for word in words if word.startswith("--")} <= flags, line


def test_the_examples_of_spells_are_read(tmp_path):
    texts = [text for page in MANUAL for text in blocks(page, "toml")]
    texts += blocks(ROOT / "docs/spells.md", "text")
    assert len(texts) >= 4
    for text in texts:
        (tmp_path / "spells").write_text(text, "utf-8")
        run_skulltray(["spells", str(tmp_path / "spells")])


def test_the_examples_of_monsters_and_events_are_taken(tmp_path):
    (monsters,) = blocks(ROOT / "docs/playing.md", "text")
    (event,) = (each for each in blocks(ROOT / "docs/reference.md", "json") if '"key"' in each)
    with hosting(tmp_path) as host:
        assert host.master.http.post("/api/v1/events", json=json.loads(event)).status_code == 200
        host.master.post("monsters", text=monsters)
        assert sum(sheet["monster"] for sheet in host.master.get("state")["sheets"]) == 6

"""Data folders to damage, and what a server finds in them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from device.cli import skulltray
from device.data_folder import DataFolder
from device.game import Game, history
from device.journal import log
from tests.support.hosting import hosting

VERSION_1 = Path(__file__).parents[1] / "device" / "journal" / "version-1.zip"
FRAME_BYTES = 24 + log.PAGE_BYTES


def run(*arguments, data):
    return CliRunner().invoke(skulltray, [*map(str, arguments), "--data", str(data)])


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != "lock")
    return {file.relative_to(folder): file.read_bytes() for file in files}


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)


def flip(path, place):
    data = bytearray(path.read_bytes())
    data[place] ^= 1
    path.write_bytes(data)


def killed_in_play(path, throws):
    """A folder as a kill leaves it, with its throws in the log and not yet in the journal."""
    live = path.with_name(f"{path.name}-live")
    with hosting(live) as host:
        host.lands("skull shield")
        for _ in range(throws - 1):
            host.player.throw(skull=1)
        shutil.copytree(live, path, ignore=shutil.ignore_patterns("*-shm"))
    return DataFolder(path)


def found_in(path):
    """The campaign, table and throws that a server starts with, and the pictures that it has."""
    folder = DataFolder(path)
    with folder.claimed(), closing(Game(folder)) as game:
        throws = [entry.model_dump() for entry in history.throws(game, master=True)]
        names = [each.name for each in game.journal.campaigns()]
        return names, game.now.table, throws, contents(folder.pictures)


def throws_in(path):
    return [each["id"] for each in found_in(path)[2]]

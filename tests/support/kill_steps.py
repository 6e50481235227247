"""Kills a job at each of its steps: `python -m tests.support.kill_steps JOB FOLDER`.

A step is any change to a file's name, any file opened to write, and any SQL statement. Run N works
on a copy of FOLDER/start named FOLDER/N, and is killed just before its Nth step. The number of the
first run that reached its end is printed. Runs are forked, to spare each a second of imports.
"""

import os
import shutil
import signal
import sqlite3
import sys
import traceback
from pathlib import Path

from device.cli import skulltray
from device.data_folder import DataFolder
from device.game import Game, campaigns
from tests.support.setup_pages import send, started

_CHANGES = ("os.rename", "os.remove", "os.mkdir", "os.rmdir")


class Countdown:
    def __init__(self, steps):
        self._left, self._armed = steps, False
        connect = sqlite3.connect

        def traced(*arguments, **options):
            database = connect(*arguments, **options)
            database.set_trace_callback(self._statement)
            return database

        sqlite3.connect = traced
        sys.addaudithook(self._audit)

    def arm(self):
        self._armed = True

    def _audit(self, event, arguments):
        if event in _CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            self._step()

    def _statement(self, sql):
        if not sql.lstrip().startswith(("SELECT", "--")):
            self._step()

    def _step(self):
        self._left -= self._armed
        if self._left == 0:
            os.kill(os.getpid(), signal.SIGKILL)


def command(name, *files):
    def job(run, arm):
        arm()
        arguments = [name, *(str(run / each) for each in files), "--data", str(run / "data")]
        skulltray.main(arguments, standalone_mode=False)

    return job


def start(run, arm):
    arm()
    Game(DataFolder(run / "data")).close()


def switch(run, arm):
    game = Game(DataFolder(run / "data"))
    arm()
    campaigns.switch(game, "switch", game.journal.campaigns()[1].id, lambda _: "")
    game.close()


def teach(run, arm):
    with started(run / "data") as host:
        arm()
        assert send(host.master, "/master/lesson/names") == {}


JOBS = {
    "backup": command("backup", "new.zip"),
    "restore": command("restore", "old.zip"),
    "salvage": command("salvage"),
    "start": start,
    "switch": switch,
    "teach": teach,
}


def main(job, folder):
    skulltray.get_command(None, "restore")
    steps, status = 0, -signal.SIGKILL
    while status == -signal.SIGKILL:
        steps += 1
        run = shutil.copytree(folder / "start", folder / str(steps))
        if not (pid := os.fork()):
            try:
                os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
                job(run, Countdown(steps).arm)
                os._exit(0)
            finally:
                traceback.print_exc()
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    print(steps)
    return status


if __name__ == "__main__":
    sys.exit(main(JOBS[sys.argv[1]], Path(sys.argv[2])))

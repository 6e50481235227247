"""The two released ways to start a server, on loopback."""

import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import device.cli
from device.cameras import choose_camera
from device.data_folder import DataFolder
from device.game import Game, Spotter
from device.web import Addresses, Site, create_app, listen, serving
from models import BUILT_IN_SETS
from vision import Reader, Settler

HOST = "127.0.0.1"
PATIENCE = 90


@contextmanager
def assembled(path, camera="none", new_settler=Settler):
    """From the public classes, as another program would. The camera is not started."""
    folder = DataFolder(path)
    folder.create()
    with closing(Game(folder)) as game, listen(HOST, 0) as listener:
        pick_camera = partial(choose_camera, camera)
        spotter = Spotter(game, pick_camera, BUILT_IN_SETS["auto"], None, Reader, new_settler)
        port = listener.getsockname()[1]
        site = Site(folder, game, spotter, Addresses(HOST, port, ()))
        with serving(create_app(site), listener):
            try:
                yield port, site
            finally:
                # Open streams would keep the server from stopping.
                game.changes.close()


@contextmanager
def served(path, camera="none"):
    """By `skulltray serve`, which also takes up the folder's dice set and tray."""
    command = [sys.executable, "-u", "-c", "from device.cli import main; main()", "serve"]
    command += ["--host", HOST, "--port", "0", "--camera", str(camera), "--data", str(path)]
    checkout = Path(device.__file__).parents[1]
    with subprocess.Popen(command, cwd=checkout, stdout=subprocess.PIPE) as process:
        # Ends the wait for an address if the server hangs.
        deadline = threading.Timer(PATIENCE, process.kill)
        deadline.start()
        try:
            found = (re.search(rb"http://127\.0\.0\.1:(\d+)", line) for line in process.stdout)
            address = next(filter(None, found), None)
            assert address, "The server did not start."
            yield int(address[1])
        finally:
            deadline.cancel()
            process.kill()

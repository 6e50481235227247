"""A server on loopback, started as the manual says."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import device

HOST = "127.0.0.1"
PATIENCE = 90


@contextmanager
def served(path, camera="none"):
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

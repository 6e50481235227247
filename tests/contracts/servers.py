"""A server on loopback, started as the manual says."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import device

CHECKOUT = Path(device.__file__).resolve().parents[1]
HOST = "127.0.0.1"
PATIENCE = 90


@contextmanager
def served(path, camera="none"):
    command = [sys.executable, "-u", "-c", "from device.cli import main; main()", "serve"]
    command += ["--host", HOST, "--port", "0", "--camera", str(camera), "--data", str(path)]
    command += ["--phone-port", "0"]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE) as process:
        # Ends any wait if the server hangs.
        deadline = threading.Timer(PATIENCE, process.kill)
        deadline.start()
        try:
            found = (re.search(rb"http://127\.0\.0\.1:(\d+)", line) for line in process.stdout)
            address = next(filter(None, found), None)
            assert address, "The server did not start."
            yield int(address[1])
        finally:
            # As a user stops it, so that the journal's log is folded in.
            process.terminate()
            process.wait()
            deadline.cancel()

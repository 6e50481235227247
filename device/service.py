"""Running under systemd: the unit, and the watchdog that restarts a stuck process."""

import os
import re
import socket
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

UNIT_NAME = "skulltray.service"
UNIT_PATH = Path("/etc/systemd/system") / UNIT_NAME
CAMERA_PATH = Path("/etc/skulltray-camera.env")
"""Only root may read it, where anyone may read a unit and a command line."""

_UNIT = """\
[Unit]
Description=Skulltray dice reader
After=network.target
StartLimitIntervalSec=0

[Service]
Type=exec
User={user}
SupplementaryGroups=video
WorkingDirectory=-{folder}
ExecStart={command}
Environment=PYTHONUNBUFFERED=1
EnvironmentFile=-{camera}
Restart=on-failure
RestartSec=3
WatchdogSec=45
NotifyAccess=main
TimeoutStopSec=5
NoNewPrivileges=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target
"""


def unit_text(user: str, command: Sequence[str], folder: Path) -> str:
    """`folder` is where the command's relative paths start."""
    place = str(folder).replace("%", "%%").replace("\n", " ")
    return _UNIT.format(
        user=user, folder=place, command=" ".join(map(_quoted, command)), camera=CAMERA_PATH
    )


def camera_file_text(camera: str) -> str:
    escaped = re.sub(r'([\\"$`])', r"\\\1", camera)
    return f'SKULLTRAY_CAMERA="{escaped}"\n'


@contextmanager
def watchdog(healthy: Callable[[], bool], env: Mapping[str, str] = os.environ) -> Iterator[None]:
    """Tell systemd that all is well for as long as `healthy()`. Without systemd, do nothing."""
    address, microseconds = env.get("NOTIFY_SOCKET", ""), env.get("WATCHDOG_USEC", "")
    if not address or not microseconds.isdecimal():
        yield
        return
    done = threading.Event()

    def report() -> None:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            while True:
                if healthy():
                    with suppress(OSError):
                        line.sendto(b"WATCHDOG=1", re.sub("^@", "\0", address))
                if done.wait(int(microseconds) / 3e6):
                    return

    thread = threading.Thread(target=report, name="watchdog", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _quoted(word: str) -> str:
    for special, escaped in ("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"), ("%", "%%"), ("$", "$$"):
        word = word.replace(special, escaped)
    return f'"{word}"'

"""Runs commands as far like Windows does as Linux can: python -m tests.support.without_unix JSON.

It is given a list of command lines, and stops at the first that fails.
"""

import json
import mimetypes
import os
import signal
import subprocess  # noqa: F401 - it picks its Unix half on import, and `platform` needs it
import sys

_MODULES = ("fcntl", "pwd", "grp", "resource", "termios", "tty", "pty", "syslog", "readline")
_NAMES = {
    os: ("fork", "getuid", "geteuid", "getgid", "getpgid", "killpg", "chown", "O_DIRECTORY"),
    signal: ("SIGHUP", "SIGKILL", "SIGALRM", "SIGUSR1", "alarm", "setitimer"),
}


def _strictly(rename):
    def renaming(source, target, **options):
        files = (f"/proc/self/fd/{number}" for number in os.listdir("/proc/self/fd"))  # noqa: PTH208
        if os.path.realpath(source) in map(os.path.realpath, files):
            raise PermissionError(13, "The file is open, so Windows would not rename it")
        return rename(source, target, **options)

    return renaming


def main():
    sys.modules.update(dict.fromkeys(_MODULES))
    # It picks its Unix half on import too.
    import platformdirs  # noqa: F401

    for module, names in _NAMES.items():
        for name in names:
            delattr(module, name)
    os.rename, os.replace = _strictly(os.rename), _strictly(os.replace)
    mimetypes.add_type("text/plain", ".js")
    from device.cli import skulltray

    for words in json.loads(sys.argv[1]):
        if status := skulltray.main(words, "skulltray", standalone_mode=False):
            sys.exit(status)


if __name__ == "__main__":
    main()

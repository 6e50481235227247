"""Installs Skulltray in .venv beside this file, if that is not done yet, and runs it.

python3 start.py [FLAGS]          runs 'skulltray serve'
python3 start.py COMMAND ...      runs any other 'skulltray' command
python3 start.py test [ARGS]      runs the tests, and gives ARGS to pytest
python3 start.py install [EXTRA]  only installs, with the extra 'test' or 'train'
"""

# It runs before anything is installed, and must get as far as refusing an old Python.
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from device.systems import System, refusal

ROOT = Path(__file__).resolve().parent
VENV = ROOT / os.environ.get("SKULLTRAY_VENV", ".venv")


def program(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if sys.platform == "win32" else VENV / "bin" / name


def make_environment() -> None:
    why_not = refusal(System.here())
    if why_not:
        sys.exit(why_not)
    # On a Pi it must see the system's picamera2, and the NumPy that this was built with.
    shared = ["--system-site-packages"] if find_spec("picamera2") else []
    if subprocess.call([sys.executable, "-m", "venv", *shared, str(VENV)]):
        sys.exit(
            f"{VENV} could not be made. On Debian, Ubuntu or a Pi, run "
            "'sudo apt install python3-venv', and then try again."
        )


def install(extra: str) -> None:
    """The Makefile goes by the same stamps."""
    stamp = VENV / f".{extra}"
    if stamp.exists() and stamp.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime:
        return
    if not program("pip").exists():
        make_environment()
    print("Installing. This needs the internet, and can take a few minutes.", file=sys.stderr)
    wanted = "." if extra == "product" else f".[{extra}]"
    pip = [str(program("python")), "-m", "pip", "install", "--quiet", "--editable", wanted]
    if subprocess.call(pip, cwd=ROOT):
        sys.exit("Installing failed, for the reason above. Check the internet, and try again.")
    for done in VENV / ".product", stamp:
        done.touch()


def become(name: str, words: "list[str]") -> None:
    command = [str(program(name)), *words]
    if sys.platform == "win32":
        # Windows cannot replace a process. Ctrl+C reaches both, and is the other's to act on.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(words: "list[str]") -> None:
    first = words[0] if words else ""
    if first == "install":
        if words[1:] not in ([], ["test"], ["train"]):
            sys.exit("'install' takes 'test', 'train' or nothing.")
        install(words[1] if words[1:] else "product")
    elif first == "test":
        install("test")
        os.chdir(ROOT)
        # Each core has its own pytest, so the idle threads of NumPy and PyTorch would only spin.
        os.environ["OMP_NUM_THREADS"] = "1"
        spread = ["--numprocesses", "auto", "--dist", "worksteal"]
        become("python", ["-m", "pytest", *spread, *words[1:]])
    else:
        install("product")
        named = first[:1].isalpha() or first in ("--help", "--version")
        become("skulltray", words if named else ["serve", *words])


if __name__ == "__main__":
    main(sys.argv[1:])

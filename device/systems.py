"""The Pythons and systems that Skulltray's libraries are built for, and words for the others.

`start.py` imports this before anything is installed, so it must load on an old Python.
"""

import platform
import re
import sys
import sysconfig
from typing import NamedTuple

OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
_PROCESSORS = ("x86_64", "amd64", "aarch64", "arm64")
_OLDEST_GLIBC = (2, 28)
# What a Python that was built for an older Mac says of every macOS since 11.
_ANY_RECENT_MACOS = (10, 16)


class System(NamedTuple):
    """`processor` is the one that this Python was built for. `release` is macOS's, or glibc's."""

    python: "tuple[int, ...]"
    name: str
    processor: str
    bits: int = 64
    release: "tuple[int, ...]" = ()

    @classmethod
    def here(cls) -> "System":
        # Windows names its own processor even to a Python that it emulates.
        windows = sys.platform == "win32"
        processor = sysconfig.get_platform().split("-")[-1] if windows else platform.machine()
        release = platform.mac_ver()[0] if sys.platform == "darwin" else platform.libc_ver()[1]
        numbers = tuple(int(each) for each in re.findall(r"\d+", release))
        bits = 64 if sys.maxsize > 2**32 else 32
        return cls(sys.version_info[:2], sys.platform, processor.lower(), bits, numbers)


def refusal(system: System) -> str:
    """Why Skulltray cannot be installed there and what to do, or "" if it can."""
    if not OLDEST_PYTHON <= system.python <= NEWEST_PYTHON:
        return (
            f"Skulltray needs Python {_dotted(OLDEST_PYTHON)} to {_dotted(NEWEST_PYTHON)}, and "
            f"this is {_dotted(system.python)}. Install Python 3.13, and start it with that."
        )
    if system.name == "win32" and system.processor != "amd64":
        return "Skulltray needs the 64-bit x64 build of Python, also on an ARM laptop. Install it."
    if system.bits < 64:
        return "Skulltray needs a 64-bit system. On a Pi, install the 64-bit Raspberry Pi OS."
    if system.name not in ("linux", "darwin", "win32") or system.processor not in _PROCESSORS:
        return "Skulltray needs Linux, macOS or Windows, on an x86-64 or ARM64 processor."
    if system.name == "linux" and system.release < _OLDEST_GLIBC:
        return "Skulltray needs a Linux with glibc 2.28 or later, such as Debian or Ubuntu."
    return _mac_refusal(system) if system.name == "darwin" else ""


def _mac_refusal(system: System) -> str:
    release = (99,) if system.release == _ANY_RECENT_MACOS else system.release
    if release < (13,):
        return "Skulltray needs macOS 13 or later. Update macOS, or use another computer."
    if system.python >= (3, 14) and (system.processor != "arm64" or release < (14,)):
        return (
            "On an Intel Mac, or on macOS 13, Skulltray needs Python 3.11 to 3.13. "
            "Install Python 3.13, and start it with that."
        )
    return ""


def loading_fault(name: str, error: Exception) -> str:
    """What to do about a library that is installed, and yet cannot be imported."""
    remedy = "Delete the virtual environment and install again."
    if sys.platform == "win32" and "DLL load failed" in str(error):
        remedy = "Install Microsoft's Visual C++ Redistributable for x64, and try again."
    return f"{name} does not load ({error}). {remedy}"


def _dotted(version: "tuple[int, ...]") -> str:
    return ".".join(map(str, version))

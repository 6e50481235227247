"""Keeping a server with many threads small. Without glibc, these do nothing."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE = 2**20


def share_one_heap() -> None:
    """Has glibc keep one heap, for small things only. Call this before any thread starts."""
    # What one thread's heap frees the others cannot use, and Python's take turns anyway.
    _glibc("mallopt", _M_ARENA_MAX, 1)
    # A picture then goes back to the system when freed, and leaves no hole in the heap.
    _glibc("mallopt", _M_MMAP_THRESHOLD, _LARGE)
    _glibc("mallopt", _M_TRIM_THRESHOLD, 2 * _LARGE)


def trim_heap() -> None:
    """Gives the heap's holes back to the system. By itself, glibc gives back only its end."""
    _glibc("malloc_trim", ctypes.c_size_t(0))


def _glibc(name: str, *arguments: object) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)

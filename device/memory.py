"""Keeping a server with many threads small."""

import ctypes
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_LARGE = 2**20


def share_one_heap() -> None:
    """Has glibc keep one heap, for small things only. Call this before any thread starts."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # What one thread's heap frees the others cannot use, and Python's take turns anyway.
        mallopt(_M_ARENA_MAX, 1)
        # A picture then goes back to the system when freed, and leaves no hole in the heap.
        mallopt(_M_MMAP_THRESHOLD, _LARGE)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE)

"""Keeping a server with many threads small."""

import ctypes
import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, and what one frees the others cannot use.

    Python's threads take turns anyway. Call this before any of them starts.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)

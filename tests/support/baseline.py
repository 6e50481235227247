"""Holds measured counts to the limits in `tests/baseline.toml`."""

import tomllib
from functools import reduce
from operator import getitem
from pathlib import Path

BASELINE = tomllib.loads((Path(__file__).parents[1] / "baseline.toml").read_text("utf-8"))


def shortfalls(table, **counts):
    """In words, each limit that `counts` break in a table such as "photos.shadows.d6"."""
    limits = reduce(getitem, table.split("."), BASELINE)
    assert limits and limits.keys() <= {"least", "most"}, f"{table} is not a table of limits"
    least, most = limits.get("least", {}), limits.get("most", {})
    return [
        *(
            f"{name} fell from {n} to {counts[name]}"
            for name, n in least.items()
            if counts[name] < n
        ),
        *(
            f"{name} rose from {n} to {counts[name]}"
            for name, n in most.items()
            if counts[name] > n
        ),
    ]

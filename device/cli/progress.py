"""Progress for long runs, on standard error."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click
from rich.console import Console
from rich.progress import Progress

T = TypeVar("T")
_SECONDS_BETWEEN_LINES = 5


def with_progress(items: Iterable[T], what: str, total: int | None) -> Iterator[T]:
    """A bar in a terminal; elsewhere, a line every few seconds."""
    console = Console(stderr=True)
    if console.is_terminal:
        # Redirecting keeps results above the bar, but would steal them from a pipe.
        same_screen = Console().is_terminal
        with Progress(console=console, transient=True, redirect_stdout=same_screen) as bar:
            yield from bar.track(items, total, description=what)
        return
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            click.echo(f"{what}: {done}" + (f" of {total}" if total else ""), err=True)
            last = time.monotonic()
        yield item

"""The --data flag. It is apart from the others so that `skulltray pin` loads no models."""

from collections.abc import Iterable
from pathlib import Path

import click

from device.data_folder import DataFolder

data_option = click.option(
    "--data",
    "folder",
    metavar="DIR",
    type=Path,
    callback=lambda _context, _option, path: DataFolder(path) if path else DataFolder.default(),
    help="Where evenings, pictures and the PIN are kept.  [default: your user's data folder]",
)


def tell_of(damage: Iterable[str]) -> None:
    for sentence in damage:
        click.echo(sentence, err=True)

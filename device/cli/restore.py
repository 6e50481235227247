"""`skulltray restore`."""

from pathlib import Path

import click

from device import journal
from device.cli.data_option import data_option, storage_errors
from device.data_folder import DataFolder


@click.command()
@click.argument("file", type=Path)
@data_option
def restore(file: Path, folder: DataFolder) -> None:
    """Bring back a backup FILE. What is there now is set aside, not deleted."""
    with storage_errors():
        aside = journal.restore(folder, file)
    click.echo(f"Restored {file} to {folder.path}.")
    if aside:
        click.echo(f"What was there before is now in {aside}.")

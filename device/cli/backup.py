"""`skulltray backup`."""

from pathlib import Path

import click

from device.cli.data_option import data_option, tell_of
from device.data_folder import DataFolder
from device.game.soundness import check_journal
from device.journal import back_up


@click.command()
@click.argument("file", type=Path)
@data_option
def backup(file: Path, folder: DataFolder) -> None:
    """Save every evening, picture and taught die to one zip FILE, even during a game."""
    back_up(folder, file, lambda copy: tell_of(check_journal(copy)))
    click.echo(f"Saved {folder.path} to {file.absolute()}.")

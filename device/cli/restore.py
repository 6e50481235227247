"""`skulltray restore`."""

from pathlib import Path

import click

from device import journal
from device.cli.data_option import data_option, tell_of
from device.data_folder import DataFolder
from device.game.soundness import check_journal, mend_journal


@click.command()
@click.argument("file", type=Path)
@click.option("--salvage", is_flag=True, help="If its journal is damaged, keep what is sound.")
@data_option
def restore(file: Path, folder: DataFolder, salvage: bool = False) -> None:
    """Bring back a backup FILE. What is there now is set aside, not deleted."""
    check = mend_journal if salvage else check_journal
    aside = journal.restore(folder, file, lambda copy: tell_of(check(copy)))
    click.echo(f"Restored {file} to {folder.path}.")
    if aside:
        click.echo(f"What was there before is now in {aside}.")

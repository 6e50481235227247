"""`skulltray salvage`."""

import click

from device.cli.data_option import data_option
from device.data_folder import DataFolder
from device.game import soundness


@click.command()
@data_option
def salvage(folder: DataFolder) -> None:
    """Keep all that is sound of a damaged journal, to play on. The old one is set aside."""
    losses, aside = soundness.salvage(folder)
    for loss in losses:
        click.echo(loss)
    if aside:
        click.echo(f"Salvaged {folder.journal}. The damaged one is now in {aside}.")
        click.echo("Start Skulltray, and check the sheets and the latest throws.")
    else:
        click.echo(f"{folder.journal} can be played on as it is, and was not changed.")

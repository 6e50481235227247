"""`skulltray pin`."""

import click

from device.cli.data_option import data_option
from device.data_folder import DataFolder
from device.pin import load_pin, renew_pin


@click.command()
@click.option("--new", is_flag=True, help="Make a new PIN, which signs every game master out.")
@data_option
def pin(new: bool, folder: DataFolder) -> None:
    """Show the game master's PIN."""
    folder.create()
    click.echo((renew_pin if new else load_pin)(folder.pin).pin)

"""`skulltray stickers`."""

from pathlib import Path

import click

from calibration.dice.stickers import USUAL_MILLIMETRES, sticker_sheet
from device.cli.saving import out_option, save
from rules.stones import STONES


@click.command()
@out_option(help="The PDF to write.")
@click.option(
    "--size",
    type=click.IntRange(8, 20),
    default=USUAL_MILLIMETRES,
    show_default=True,
    help="A sticker's width in millimetres: about three quarters of the die's.",
)
def stickers(out: Path, size: int) -> None:
    """Make a printable sheet of stickers for the ten stones dice."""
    save(out, sticker_sheet(STONES, size))
    click.echo(f"Wrote {out}. Print it at actual size, and read the dice with --dice stones.")

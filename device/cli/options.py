"""The flags that several commands share."""

import os
from pathlib import Path

import click

from calibration.dice.files import read_set
from calibration.dice.ready_sets import READY_SETS, ready_set
from calibration.dice.sets import TaughtSet
from calibration.tray.files import read_tray
from calibration.tray.measure import TraySetup
from device.cli.saving import explained
from models import DiceSet
from vision import Tray

_MOST_COLOURS = 12


def load_dice(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> TaughtSet | None:
    """A set that comes with Skulltray, or a file."""
    if name is None:
        return None
    if ready := ready_set(name.strip().lower()):
        return ready
    if not os.path.exists(name):  # noqa: PTH110 - unlike Path's, this never raises
        raise click.BadParameter(
            f"{name} is not a dice set or a file; use one of {', '.join(READY_SETS)}, or a file "
            "from 'skulltray teach'."
        )
    with explained():
        return read_set(Path(name))


def load_tray(
    _context: click.Context, _option: click.Parameter, path: Path | None
) -> TraySetup | None:
    with explained():
        return read_tray(path) if path else None


def _dice_set(context: click.Context, option: click.Parameter, name: str) -> DiceSet | None:
    dice = load_dice(context, option, name)
    return dice.dice_set if dice else None


def _tray(context: click.Context, option: click.Parameter, path: Path | None) -> Tray | None:
    setup = load_tray(context, option, path)
    return setup.tray if setup else None


dice_option = click.option(
    "--dice",
    "dice_set",
    metavar="SET|FILE",
    default="auto",
    show_default=True,
    callback=_dice_set,
    help=f"Which dice are thrown: {', '.join(READY_SETS)}, or a taught set's file.",
)
tray_option = click.option(
    "--tray", metavar="FILE", type=Path, callback=_tray, help="A file from 'skulltray calibrate'."
)
colours_option = click.option(
    "--colours",
    metavar="N",
    type=click.IntRange(1, _MOST_COLOURS),
    help="Sort the dice by colour, into at most N groups.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

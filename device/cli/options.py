"""The flags that several commands share."""

import os
from pathlib import Path

import click

from calibration.dice.files import read_set
from calibration.dice.ready_sets import READY_SETS, ready_set
from calibration.dice.sets import TaughtSet
from calibration.tray.files import read_tray
from calibration.tray.measure import TraySetup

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
    return read_set(Path(name))


def load_tray(
    _context: click.Context, _option: click.Parameter, path: Path | None
) -> TraySetup | None:
    return read_tray(path) if path else None


dice_option = click.option(
    "--dice",
    "dice_set",
    metavar="SET|FILE",
    default="auto",
    show_default=True,
    callback=lambda *given: (dice := load_dice(*given)) and dice.dice_set,
    help=f"Which dice are thrown: {', '.join(READY_SETS)}, or a taught set's file.",
)
tray_option = click.option(
    "--tray",
    metavar="FILE",
    type=Path,
    callback=lambda *given: (setup := load_tray(*given)) and setup.tray,
    help="A file from 'skulltray calibrate'.",
)
colours_option = click.option(
    "--colours",
    metavar="N",
    type=click.IntRange(1, _MOST_COLOURS),
    help="Sort the dice by colour, into at most N groups.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

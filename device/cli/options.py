"""The flags that several commands share."""

from pathlib import Path

import click

from calibration.stored import CalibrationError
from calibration.tray_files import read_tray
from models import BUILT_IN_SETS, DiceSet
from vision import Tray


def _dice_set(_context: click.Context, _option: click.Parameter, value: str) -> DiceSet:
    if value.lower() in BUILT_IN_SETS:
        return BUILT_IN_SETS[value.lower()]
    raise click.BadParameter(f"{value} is not a dice set; use one of {', '.join(BUILT_IN_SETS)}.")


def _tray(_context: click.Context, _option: click.Parameter, path: Path | None) -> Tray | None:
    try:
        return read_tray(path).tray if path else None
    except CalibrationError as error:
        raise click.ClickException(str(error)) from error


dice_option = click.option(
    "--dice",
    "dice_set",
    metavar="SET",
    default="auto",
    show_default=True,
    callback=_dice_set,
    help=f"Which dice are thrown: {', '.join(BUILT_IN_SETS)}.",
)
tray_option = click.option(
    "--tray", metavar="FILE", type=Path, callback=_tray, help="A file from 'skulltray calibrate'."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")

"""`skulltray calibrate`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from calibration.dice.examples import clear_dice, photos_in
from calibration.tray.files import tray_as_json, tray_to_bytes
from calibration.tray.measure import measure_tray
from calibration.tray.outline import View
from calibration.tray.picture_checks import Aspect
from device.cli.options import json_option
from device.cli.progress import with_progress
from device.cli.readings import print_json
from device.cli.saving import out_option, save
from vision import PhotoError, read_photo

_MOST_PHOTOS = 12


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True, type=Path)
@out_option(help="The tray file to write.")
@json_option
def calibrate(photos: Sequence[Path], out: Path, as_json: bool) -> None:
    """Measure a tray from a fixed camera's photos of dice in it."""
    paths = [path for each in photos for path in (photos_in(each) if each.is_dir() else [each])]
    views, scale = _views(paths)
    setup, checks = measure_tray(views)
    setup = setup.scaled(scale)
    save(out, tray_to_bytes(setup), paths)
    tray = setup.tray
    if as_json:
        print_json(tray_as_json(tray) | {"checks": [asdict(check) for check in checks]})
    else:
        where = "inside the tray's outline" if tray.outline else "anywhere in the picture"
        click.echo(f"Wrote {out}. Dice are {tray.die_size:.0f} pixels wide, and count {where}.")
    for check in checks:
        if not check.good:
            click.echo(f"{check.name}: {check.words}", err=True)
        elif not as_json and check.name is not Aspect.SIZE:
            click.echo(f"{check.name}: {check.words}")


def _views(paths: Sequence[Path]) -> tuple[list[View], float]:
    """The photos that show dice, and how many times wider than those the originals are."""
    views: list[View] = []
    scales, troubles = [], []
    for path in with_progress(paths, "Finding dice", len(paths)):
        try:
            photo = read_photo(path)
        except PhotoError as error:
            troubles.append(str(error))
            continue
        if dice := clear_dice(photo.pixels):
            views.append((photo.pixels, dice))
            scales.append(photo.scale)
        else:
            troubles.append(f"No dice were found in {path}; use a sharp, well-lit photo of some.")
        if len(views) == _MOST_PHOTOS:
            break
    if not views:
        raise click.ClickException(troubles[0])
    for trouble in troubles:
        click.echo(f"Passed over: {trouble}", err=True)
    return views, max(scales, key=scales.count)

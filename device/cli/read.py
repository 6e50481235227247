"""`skulltray read`."""

from pathlib import Path

import click

from device.cli.options import colours_option, dice_option, json_option, tray_option
from device.cli.progress import with_progress
from device.cli.readings import print_json, print_reading, reading_json
from models import DiceSet
from models.pixels import Image
from vision import PhotoError, Reader, Tray, read_photo
from vision.drawing import annotated
from vision.photos import encode_jpeg
from vision.tray import TrayError


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@dice_option
@tray_option
@colours_option
@click.option(
    "--annotate",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save each photo there with its dice marked.",
)
@json_option
def read(
    photos: tuple[str, ...],
    dice_set: DiceSet,
    tray: Tray | None,
    colours: int | None,
    annotate: Path | None,
    as_json: bool,
) -> None:
    """Read the dice in photos."""
    reader, failed = Reader(dice_set, tray), False
    for source in with_progress(photos, "Reading photos", len(photos)):
        try:
            photo = read_photo(Path(source))
            reading = reader.read(photo.pixels)
        except PhotoError as error:
            named = f"{source}: " if isinstance(error, TrayError) else ""
            click.echo(f"skulltray: {named}{error}", err=True)
            failed = True
            continue
        if as_json:
            print_json({"source": source} | reading_json(reading.scaled(photo.scale), colours))
        else:
            print_reading(source, reading.scaled(photo.scale), colours)
        if annotate:
            _save(annotated(photo.pixels, reading), annotate, Path(source).stem)
    if failed:
        raise click.exceptions.Exit(1)


def _save(picture: Image, folder: Path, stem: str) -> None:
    """Never over another file, which may be one of the photos."""
    path, copy = folder / f"{stem}.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copy += 1
            path = folder / f"{stem}-{copy}.jpg"
        path.write_bytes(encode_jpeg(picture))
    except OSError as error:
        message = f"{path} cannot be written ({error.strerror}); give --annotate another folder."
        raise click.ClickException(message) from error

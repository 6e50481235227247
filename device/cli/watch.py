"""`skulltray watch`."""

from collections.abc import Iterator
from pathlib import Path

import click

from device.cameras import CameraError, video_frames
from device.cli.options import colours_option, dice_option, json_option, tray_option
from device.cli.progress import with_progress
from device.cli.readings import print_json, print_reading, reading_json
from models import DiceSet
from vision import Reader, SeenThrow, Settler, Tray


@click.command()
@click.argument("video")
@dice_option
@tray_option
@colours_option
@json_option
def watch(
    video: str, dice_set: DiceSet, tray: Tray | None, colours: int | None, as_json: bool
) -> None:
    """Report each throw in a video."""
    throws = 0
    try:
        for throw in throws_in(Path(video), Settler(Reader(dice_set, tray))):
            throws += 1
            if as_json:
                when = {"source": video, "time": round(throw.time, 2)}
                print_json(when | reading_json(throw.reading, colours))
            else:
                print_reading(f"{throw.time:.2f} s", throw.reading, colours)
    except CameraError as error:
        raise click.ClickException(str(error)) from error
    if not throws:
        click.echo(f"No throw in {video}: dice must be seen to move and then rest.", err=True)


def throws_in(path: Path, settler: Settler) -> Iterator[SeenThrow]:
    video = video_frames(path)
    for frame in with_progress(video, "Watching frames", video.frame_count):
        if throw := settler.feed(frame):
            yield throw
    if throw := settler.finish():
        yield throw

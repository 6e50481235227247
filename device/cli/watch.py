"""`skulltray watch`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from device.cameras import video_frames
from device.cli.options import colours_option, dice_option, json_option, tray_option
from device.cli.progress import with_progress
from device.cli.readings import print_json, print_reading, reading_json
from models import DiceSet
from vision import Reader, Reading, SeenThrow, Settler, Tray
from vision.tray import TrayError
from vision.video.deciding.reasons import DecisionKind, Reason
from vision.video.recording.file import is_recording, read_recording


@click.command()
@click.argument("video")
@dice_option
@tray_option
@colours_option
@json_option
def watch(
    video: str, dice_set: DiceSet, tray: Tray | None, colours: int | None, as_json: bool
) -> None:
    """Report each throw in a video, or replay a recording of a misread and say why."""

    def show(time: float, reading: Reading, why: Sequence[Reason]) -> None:
        if as_json:
            when = {"source": video, "time": round(time, 2)}
            reasons = {"why": [reason.as_json() for reason in why]}
            print_json(when | reading_json(reading, colours) | reasons)
        else:
            print_reading(f"{time:.2f} s", reading, colours)

    throws = 0
    try:
        if is_recording(Path(video)):
            for decision in read_recording(Path(video)).replay():
                if decision.kind is DecisionKind.NO_THROW:
                    click.echo(f"{decision.time:.2f} s: no throw", err=as_json)
                else:
                    throws += 1
                    show(decision.time, Reading(decision.dice), decision.why)
                for reason in decision.why:
                    click.echo(f"  Why: {reason.words}.", err=as_json)
        else:
            for throw in throws_in(Path(video), Settler(Reader(dice_set, tray))):
                throws += 1
                show(throw.time, throw.reading, throw.why)
    except TrayError as error:
        raise click.ClickException(f"{video}: {error}") from error
    if not throws:
        click.echo(f"No throw in {video}: dice must be seen to move and then rest.", err=True)


def throws_in(path: Path, settler: Settler) -> Iterator[SeenThrow]:
    video = video_frames(path)
    for frame in with_progress(video, "Watching frames", video.frame_count):
        if throw := settler.feed(frame):
            yield throw
    if throw := settler.finish():
        yield throw

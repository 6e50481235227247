"""`skulltray score`."""

from collections.abc import Iterable
from pathlib import Path

import click

from calibration.evaluate.labels import read_labels
from calibration.evaluate.report import mistake_in_words, score_report
from calibration.evaluate.score import Score, score_photo
from calibration.evaluate.video_labels import labels_videos, read_video_labels
from device.cli.options import dice_option, json_option, tray_option
from device.cli.progress import with_progress
from device.cli.readings import print_json
from device.cli.saving import OutFile, save
from device.cli.score_videos import blaming, list_mistakes, score_videos
from models import DiceSet
from vision import Reader, Tray


@click.command()
@click.argument("labels", metavar="LABELS.jsonl", type=click.Path(path_type=Path))
@dice_option
@tray_option
@click.option("--report", type=OutFile(), help="Also write a web page with each mistake's picture.")
@json_option
def score(
    labels: Path, dice_set: DiceSet, tray: Tray | None, report: Path | None, as_json: bool
) -> None:
    """Measure the reader against labelled photos or videos."""
    if labels_videos(labels):
        if report:
            raise click.UsageError(
                f"--report is for photos, and {labels} labels videos; leave it out."
            )
        videos = read_video_labels(labels, [mark.name for mark in dice_set.marks])
        _warn_of_strange((m for v in videos for throw in v.throws for m in throw), dice_set)
        score_videos(labels, videos, Reader(dice_set, tray), as_json)
        return
    result = _scored(labels, Reader(dice_set, tray))
    if report:
        page = score_report(result, f"{labels.name}, read as {dice_set.name}")
        inputs = [labels, *(each.photo.path for each in result.photos)]
        save(report, page.encode(errors="replace"), inputs)
    if as_json:
        print_json(result.as_json())
    else:
        _print_score(result)


def _warn_of_strange(marks: Iterable[str], dice_set: DiceSet) -> None:
    if strange := sorted({mark for mark in marks if not dice_set.counts(mark)}):
        listed, name = ", ".join(strange[:8]), dice_set.name
        click.echo(f"The {name} set has no mark {listed}; --dice chooses another set.", err=True)


def _scored(labels: Path, reader: Reader) -> Score:
    marks = [mark.name for mark in reader.dice_set.marks]
    photos = read_labels(labels, marks)
    _warn_of_strange(
        (label.taught_name for photo in photos for label in photo.labels), reader.dice_set
    )
    scores = []
    for photo in with_progress(photos, "Scoring photos", len(photos)):
        with blaming(labels, photo.line):
            scores.append(score_photo(reader, photo))
    return Score(tuple(scores))


def _print_score(result: Score) -> None:
    figures = result.as_json()
    click.echo(
        "{photos} photos, {dice} dice\n"
        "Dice right      {dice_right:7.1%}  ({wrong} wrong, {missed} missed, {phantoms} phantom)\n"
        "Exact photos    {exact:7.1%}\n"
        "Asked           {asked:7.1%}\n"
        "Silently wrong  {silently_wrong:7.1%}".format(**figures)
    )
    mistakes = [(s.photo, pair) for s in result.photos for pair in s.pairs if not pair.right]
    list_mistakes([f"{photo.path.name}: {mistake_in_words(pair)}" for photo, pair in mistakes])

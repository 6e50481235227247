"""`skulltray score`."""

from pathlib import Path

import click

from calibration.labels import LabelError, read_labels
from calibration.scoring import Pair, Score, score_photo
from device.cli.options import dice_option, json_option, tray_option
from device.cli.progress import with_progress
from device.cli.readings import print_json
from models import DiceSet
from vision import PhotoError, Reader, Tray

_MISTAKES_LISTED = 20


@click.command()
@click.argument("labels", metavar="LABELS.jsonl", type=click.Path(path_type=Path))
@dice_option
@tray_option
@json_option
def score(labels: Path, dice_set: DiceSet, tray: Tray | None, as_json: bool) -> None:
    """Measure the reader against labelled photos."""
    result = _scored(labels, Reader(dice_set, tray))
    if as_json:
        print_json(result.as_json())
    else:
        _print_score(result)


def _scored(labels: Path, reader: Reader) -> Score:
    try:
        photos = read_labels(labels)
    except LabelError as error:
        raise click.ClickException(str(error)) from error
    named = {label.mark for photo in photos for label in photo.dice}
    if strange := sorted(named - {mark.name for mark in reader.dice_set.marks}):
        listed, name = ", ".join(strange[:8]), reader.dice_set.name
        click.echo(f"The {name} set has no mark {listed}; --dice chooses another set.", err=True)
    scores = []
    for photo in with_progress(photos, "Scoring photos", len(photos)):
        try:
            scores.append(score_photo(reader, photo))
        except PhotoError as error:
            raise click.ClickException(f"{labels} line {photo.line}: {error}") from error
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
    for photo, pair in mistakes[:_MISTAKES_LISTED]:
        click.echo(f"  {photo.path.name}: {_in_words(pair)}")
    if len(mistakes) > _MISTAKES_LISTED:
        click.echo(f"  and {len(mistakes) - _MISTAKES_LISTED} more")


def _in_words(pair: Pair) -> str:
    place = next(f"at {each.x:.0f}, {each.y:.0f}" for each in (pair.label, pair.die) if each)
    truth = f"the {pair.label.mark}" if pair.label else "no die"
    if not pair.die:
        return f"{truth} {place} was missed"
    return f"{truth} {place} was read as {pair.die.mark}" + ("" if pair.die.sure else " (unsure)")

"""`skulltray teach`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from calibration.dice import teaching
from calibration.dice.contact_sheet import SHEET_ENDING, contact_sheet
from calibration.dice.examples import clear_dice, examples_of, labelled_samples, photos_in
from calibration.dice.files import set_to_bytes
from calibration.dice.lessons import MOST_DICE, Lesson, Naming
from calibration.dice.repeats import repeats
from calibration.dice.sets import LONGEST_NAME, tidy_name
from calibration.dice.teaching import Sample
from calibration.evaluate.labels import read_labels
from calibration.stored import CalibrationError
from device.cli.options import json_option
from device.cli.progress import with_progress
from device.cli.readings import print_json
from device.cli.saving import out_option, save
from models.dice_sets import HERO_FACES
from models.pixels import Image
from rules.sentences import counted
from rules.stones import ABILITIES
from vision import PhotoError, read_photo


@click.command()
@click.argument("source", metavar="LABELS.jsonl|FOLDER", type=click.Path(path_type=Path))
@out_option(help="The dice-set file to write.")
@click.option(
    "--name",
    "names",
    metavar="GROUP=MARK[:FACE]",
    multiple=True,
    help="Name a group of dice, as in 1=sword:skull. With no names, it asks for them.",
)
@click.option(
    "--move",
    "moves",
    metavar="DIE=GROUP",
    multiple=True,
    help="Move a die to another group. Group 0 leaves it out.",
)
@click.option(
    "--sides",
    metavar="MARK=N",
    multiple=True,
    help="Say how many sides of a die show a mark, so that fairness can be judged.",
)
@json_option
def teach(
    source: Path,
    out: Path,
    names: Sequence[str],
    moves: Sequence[str],
    sides: Sequence[str],
    as_json: bool,
) -> None:
    """Make a dice set from a label file, or from a folder of unlabelled photos."""
    if source.is_dir():
        inputs = photos_in(source)
        samples = _from_folder(source, inputs, out, names, moves)
    elif names or moves:
        raise click.UsageError("--name and --move are for a folder of photos.")
    else:
        samples, inputs = _from_labels(source)
    name = out.stem.strip()[:LONGEST_NAME] or "dice"
    dice, test = teaching.teach(name, _with_sides(samples, sides))
    teaching.check_sides(dice.marks)
    save(out, set_to_bytes(dice), inputs)
    if as_json:
        right = sum(trial.right for trial in test.trials)
        print_json({"marks": test.examples, "tested": len(test.trials), "right": right})
    else:
        click.echo(
            f"Wrote {out}: {len(dice.marks)} marks from {len(samples)} dice.\n{test.summary}"
        )
    for line in test.advice:
        click.echo(line, err=True)
    if idle := [mark.name for mark in dice.marks if mark.face not in (*HERO_FACES, *ABILITIES)]:
        click.echo(
            f"For play, give {', '.join(idle[:6])}{' and the rest' * (len(idle) > 6)} a face: "
            "skull, shield or special, or X, Y or Z for stones.",
            err=True,
        )


def _from_labels(path: Path) -> tuple[list[Sample], list[Path]]:
    photos = read_labels(path)
    shown = with_progress(photos, "Cutting examples", len(photos))
    samples, unfound = labelled_samples(shown, str(path))
    if unfound:
        places = "; ".join(sample.origin for sample in unfound[:5])
        click.echo(f"No die was found at {len(unfound)} of the labels ({places}).", err=True)
    return samples, [path, *(photo.path for photo in photos)]


def _from_folder(
    folder: Path, photos: list[Path], out: Path, names: Sequence[str], moves: Sequence[str]
) -> list[Sample]:
    sheet = out.with_name(out.stem + SHEET_ENDING)
    lesson = _grouped(folder, photos)
    for move in moves:
        _move(lesson, move, "--move")
    save(sheet, contact_sheet(lesson))
    click.echo(
        f"{len(lesson.examples)} dice fall into {len(lesson.groups)} groups: see {sheet}", err=True
    )
    if not names:
        return lesson.samples(_ask_names(lesson, sheet))
    named = {}
    for text in names:
        group, called = _halves(text, "--name", "1=skull or 2=moon:shield")
        mark, _, face = called.partition(":")
        named[_number(group, "--name")] = Naming(tidy_name(mark), face.strip() or None)
    if unnamed := lesson.groups.keys() - named.keys():
        click.echo(
            f"Left out, with no name: group {', '.join(map(str, sorted(unnamed)))}.", err=True
        )
    return lesson.samples(named)


def _grouped(folder: Path, photos: Sequence[Path]) -> Lesson:
    examples: list[Image] = []
    for path in with_progress(photos, "Finding dice", len(photos)):
        try:
            picture = read_photo(path).pixels
        except PhotoError as error:
            click.echo(f"Passed over: {error}", err=True)
            continue
        found = examples_of(picture, clear_dice(picture))
        if repeats(found, examples):
            # They stay in, since a script's --name and --move rely on the numbers.
            click.echo(f"{path} repeats an earlier photo, and adds nothing.", err=True)
        examples += found
        if len(examples) > MOST_DICE:
            click.echo(f"Only the first {MOST_DICE} dice are used.", err=True)
            break
    if not examples:
        raise click.ClickException(
            f"No dice were found in the photos in {folder}; take them from above, in good light."
        )
    lesson = Lesson()
    lesson.add(examples[:MOST_DICE])
    return lesson


def _ask_names(lesson: Lesson, sheet: Path) -> dict[int, Naming]:
    def ask(question: str, default: str = "") -> str:
        answer: str = click.prompt(question, default, show_default=bool(default), err=True)
        return answer.strip()

    named: dict[int, Naming] = {}
    click.echo("If a die is in the wrong group, move it: 14=2 puts die 14 in group 2.", err=True)
    try:
        while move := ask("Type a move, or press Enter if the groups are right"):
            try:
                _move(lesson, move, "The move")
                save(sheet, contact_sheet(lesson))
            except (click.ClickException, CalibrationError) as error:
                click.echo(error, err=True)
        for group, dice in lesson.groups.items():
            size = counted(len(dice), "die", "dice")
            if mark := ask(f"Name the mark in group {group} ({size}), or Enter to leave it out"):
                mark = tidy_name(mark)
                earlier = next((each for each in named.values() if each.mark == mark), None)
                face = "  Does it count as skull, shield or special?"
                named[group] = earlier or Naming(mark, ask(face, mark))
    except click.Abort:
        raise click.ClickException(
            f"The groups have no names yet; look at {sheet}, and run this again with "
            "--name 1=MARK --name 2=MARK and so on."
        ) from None
    return named


def _move(lesson: Lesson, text: str, called: str) -> None:
    die, group = (_number(half, called) for half in _halves(text, called, "14=2"))
    lesson.move(die, group or None)


def _with_sides(samples: list[Sample], given: Sequence[str]) -> list[Sample]:
    pairs = (_halves(text, "--sides", "skull=3") for text in given)
    sides = {tidy_name(mark): _number(number, "--sides") for mark, number in pairs}
    if strange := sides.keys() - {sample.mark for sample in samples}:
        raise click.ClickException(f"--sides names '{min(strange)}', which is no mark; check it.")
    return [replace(sample, sides=sides.get(sample.mark)) for sample in samples]


def _halves(text: str, flag: str, example: str) -> tuple[str, str]:
    left, _, right = (part.strip() for part in text.partition("="))
    if not left or not right:
        raise click.ClickException(f"{flag} {text} is not understood; write it as {example}.")
    return left, right


def _number(text: str, flag: str) -> int:
    if not text.isdecimal() or len(text) > 3:
        raise click.ClickException(f"{flag} needs a whole number below 1000 in place of '{text}'.")
    return int(text)

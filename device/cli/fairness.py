"""`skulltray fairness`."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click

from calibration.dice.sets import TaughtSet
from calibration.evaluate.fairness import Fairness, judge_fairness, judge_shapes
from calibration.evaluate.labels import read_labels
from device.cli.data_option import data_option
from device.cli.options import json_option, load_dice
from device.cli.readings import print_json
from device.data_folder import DataFolder
from device.game import Game
from device.game.presets import dice_set_of
from device.rig.store import RigStore
from device.rig.tallies import Tally, camera_dice
from rules.numbered import shape_name
from rules.sentences import counted


@click.command()
@click.argument("readings", metavar="[READINGS.jsonl]...", nargs=-1, type=Path)
@click.option(
    "--dice",
    metavar="SET|FILE",
    callback=load_dice,
    help="The set whose odds are expected.  [default: the one that the table uses]",
)
@click.option("--tonight", is_flag=True, help="Only the open evening.")
@data_option
@json_option
def fairness(
    readings: Sequence[Path],
    dice: TaughtSet | None,
    tonight: bool,
    folder: DataFolder,
    as_json: bool,
) -> None:
    """Compare throws with a dice set's odds, and numbered dice with those of their shapes.

    The throws are the camera's at this table, or those in files from 'read --json' or
    'watch --json'.
    """
    chosen = dice or RigStore(folder).get(_tables_set(folder))
    marks = [mark.name for mark in chosen.marks]
    photos = [photo for path in readings for photo in read_labels(path, marks)]
    labels = [label for photo in photos for label in photo.labels]
    tally = Tally() if readings else _from_journal(folder, chosen, tonight, named=dice is not None)
    for each in labels:
        if each.shape:
            tally.numbered.append((each.shape, each.mark if each.sure else ""))
        else:
            tally.dice.append((each.mark, each.face or "") if each.sure else ("", ""))
    result, shapes = judge_fairness(chosen.as_taught, tally.dice), judge_shapes(tally.numbered)
    if as_json:
        print_json(_json(result) | {"shapes": {name: _json(each) for name, each in shapes.items()}})
        return
    if tally.dice or not shapes:
        _print(result, chosen.name)
    for shape, own in shapes.items():
        click.echo(f"\n{shape_name(shape)}")
        _print(own, shape)


def _json(result: Fairness) -> dict[str, object]:
    return asdict(result) | {"verdict": result.verdict.value, "words": result.words}


def _tables_set(folder: DataFolder) -> str:
    folder.recover()
    if not folder.journal.exists():
        return "auto"
    with closing(Game(folder)) as game:
        return dice_set_of(game.now.table.settings)


def _from_journal(folder: DataFolder, dice: TaughtSet, tonight: bool, named: bool) -> Tally:
    folder.recover()
    if not folder.journal.exists():
        raise click.ClickException(
            f"There is no journal in {folder.path}; name the folder with --data, or give a file."
        )
    with closing(Game(folder)) as game:
        tally = camera_dice(game, dice, tonight, or_auto=named)
    if tally.other_sets:
        click.echo(
            f"Left out: {counted(tally.other_sets, 'throw')} read with another set; see --dice.",
            err=True,
        )
    return tally


def _print(result: Fairness, name: str) -> None:
    width = max(len(share.name) for share in result.shares)
    click.echo(f"{'':{width}}   Count    Seen  Expected  Could be")
    for share in result.shares:
        expected = "" if share.expected is None else f"{share.expected:.1%}"
        click.echo(
            f"{share.name:{width}} {share.count:7} {share.seen:7.1%} {expected:>9}  "
            f"{share.low:.1%} to {share.high:.1%}{'  <- unlikely' * share.stands_out}"
        )
    click.echo(result.words)
    if result.left_out:
        click.echo(
            f"{result.left_out} dice are not of the kind judged as {name}; see --dice.", err=True
        )

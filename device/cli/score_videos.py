"""The half of `skulltray score` that takes video labels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from calibration.evaluate.video_labels import LabelledVideo
from calibration.evaluate.video_score import JudgedThrow, Report, ThrowVerdict, judge_throws, tally
from device.cameras import CameraError, video_frames
from device.cli.readings import print_json
from device.cli.watch import throws_in
from rules.sentences import counted
from vision import PhotoError, Reader, Settler

_MISTAKES_LISTED = 20


def score_videos(labels: Path, videos: list[LabelledVideo], reader: Reader, as_json: bool) -> None:
    # A mistyped name on the last line should not cost the time of watching all the rest.
    for video in videos:
        with blaming(labels, video.line):
            video_frames(video.path)
    scores = []
    for video in videos:
        with blaming(labels, video.line):
            reports = [Report.of(throw) for throw in throws_in(video.path, Settler(reader))]
        scores.append((video.source, judge_throws(video.throws, reports)))
    totals = {"videos": len(videos)} | tally(each for _, judged in scores for each in judged)
    if as_json:
        by_video = [
            {"source": source, **tally(judged), "verdicts": [each.as_json() for each in judged]}
            for source, judged in scores
        ]
        print_json({**totals, "by_video": by_video})
    else:
        _print_score(totals, scores)


@contextmanager
def blaming(labels: Path, line: int) -> Iterator[None]:
    try:
        yield
    except (CameraError, PhotoError) as error:
        raise click.ClickException(f"{labels} line {line}: {error}") from error


def _print_score(totals: dict[str, int], scores: list[tuple[str, list[JudgedThrow]]]) -> None:
    videos, throws = totals["videos"], totals["throws"]
    click.echo(f"{counted(videos, 'video')}, {counted(throws, 'throw')}")
    for name in ("right", "asked", "wrong", "lost"):
        share = f"{totals[name] / throws:8.1%}" if throws else ""
        click.echo(f"{name.capitalize():18}{totals[name]:5}{share}")
    click.echo(f"{'Phantoms':18}{totals['phantoms']:5}")
    click.echo(f"{'Needless questions':18}{totals['needless_questions']:5}")
    mistakes = [f"{source}: {words}" for source, judged in scores for words in _mistakes(judged)]
    list_mistakes(mistakes, ", which --json lists")


def list_mistakes(mistakes: Sequence[str], rest: str = "") -> None:
    for mistake in mistakes[:_MISTAKES_LISTED]:
        click.echo(f"  {mistake}")
    if len(mistakes) > _MISTAKES_LISTED:
        click.echo(f"  and {len(mistakes) - _MISTAKES_LISTED} more{rest}")


def _mistakes(judged: list[JudgedThrow]) -> Iterator[str]:
    number = 0
    for each in judged:
        number += each.label is not None
        throw = f"throw {number} ({' '.join(each.label or ())})"
        read = each.report and f"{' '.join(each.report.marks)} at {each.report.time:.2f} s"
        match each.verdict:
            case ThrowVerdict.ASKED:
                yield f"{throw} was asked about, as {read}"
            case ThrowVerdict.WRONG:
                yield f"{throw} was read as {read}"
            case ThrowVerdict.LOST:
                yield f"{throw} was lost"
            case ThrowVerdict.PHANTOM:
                yield f"{read} was no throw"
            case ThrowVerdict.NEEDLESS_QUESTION:
                yield f"{read} was asked about, and was no throw"

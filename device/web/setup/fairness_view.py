"""What the page of fairness says, and the bars that it draws."""

from collections.abc import Mapping
from dataclasses import dataclass

from calibration.evaluate.fairness import Fairness, Finding, Share
from device.rig.tallies import MOST_THROWS, Tally
from rules.numbered import shape_name
from rules.sentences import counted

_TITLES = {
    Finding.TOO_FEW: "Too soon to say",
    Finding.NO_BIAS_SEEN: "They look fair",
    Finding.BIASED: "They look biased",
    Finding.NO_ODDS: "No odds to compare",
}


@dataclass(frozen=True)
class Bar:
    """`left`, `width` and the line for a `fair` die are percentages of the chart's width."""

    name: str
    unlikely: bool
    seen: str
    words: str
    left: float
    width: float
    fair: float | None


@dataclass(frozen=True)
class FairnessView:
    subject: str
    title: str
    words: str
    needs_sides: bool
    notes: list[str]
    bars: list[Bar]


def fairness_view(result: Fairness, tally: Tally, set_name: str) -> FairnessView:
    sets, sources = counted(tally.other_sets, "throw"), counted(tally.other_sources, "throw")
    notes = (
        (
            True,
            "Only throws that the camera read with this set count, among the last "
            f"{MOST_THROWS:,}.",
        ),
        (
            tally.other_sets,
            f"Left out: {sets} read with another set, or before this one's marks changed.",
        ),
        (tally.other_sources, f"Left out: {sources} typed, rolled, photographed or from the demo."),
        (
            result.left_out,
            f"Left out: {result.left_out} of the dice, for showing marks of another kind.",
        ),
        (
            result.unclear,
            f"The bars allow for {result.unclear} of the dice being in doubt, "
            "or known only by face.",
        ),
    )
    needs_sides = result.verdict is Finding.NO_ODDS and set_name != "stones"
    said = [words for applies, words in notes if applies]
    return _view(f"The camera's throws, as {set_name}", result, said, needs_sides)


def shape_views(results: Mapping[str, Fairness]) -> list[FairnessView]:
    views = []
    for shape, result in results.items():
        notes = [f"The bars allow for {result.unclear} of the dice being in doubt."]
        subject = f"Every {shape_name(shape)} that the camera has read"
        views.append(_view(subject, result, notes if result.unclear else [], needs_sides=False))
    return views


def _view(subject: str, result: Fairness, notes: list[str], needs_sides: bool) -> FairnessView:
    shares = result.shares if result.dice else ()
    span = min(1, 1.1 * max((max(each.high, each.expected or 0) for each in shares), default=1))
    bars = [_bar(each, 100 / span) for each in shares]
    return FairnessView(subject, _TITLES[result.verdict], result.words, needs_sides, notes, bars)


def _bar(share: Share, scale: float) -> Bar:
    words = f"Could be {share.low:.0%} to {share.high:.0%}"
    return Bar(
        share.name,
        share.stands_out,
        f"{share.count} · {share.seen:.0%}",
        f"{words}; a fair die gives {share.expected:.0%}" if share.expected else words,
        scale * share.low,
        scale * (share.high - share.low),
        scale * share.expected if share.expected else None,
    )

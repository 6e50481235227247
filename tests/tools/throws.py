"""Plays rendered throws, five to a table, through the settler, and counts what became of them.

python -m tests.tools.throws [THROWS [FIRST_SEED]] [--way WAY] [--fps FPS] [--mount MOUNT]

Seeds below 1,000,000 are for fitting. The default ones also play ways that nothing is fitted to.
"""

import argparse
import statistics
import sys
from collections import Counter, defaultdict

from calibration.evaluate.video_score import ThrowVerdict
from models.scenes.play.session import HELD_OUT_SEED, THROWS_A_TABLE, Session
from models.scenes.play.tables import Mount
from models.scenes.play.ways import WAYS
from tests.support.judged_play import FAILURES, Question, judge, reports_of

_HEADS = ("throws", "right", "asked", "wrong", "lost", "phantom", "needless")


def play(throws, first_seed, way=None, fps=None, mount=None):
    """Yields each table and its outcomes."""
    for seed, done in enumerate(range(0, throws, THROWS_A_TABLE), first_seed):
        ways = [way] * min(THROWS_A_TABLE, throws - done)
        session = Session(seed, ways, fps=fps, mount=mount)
        yield session.table, judge(session, reports_of(session))


def summary(played):
    """The lines to print."""
    outcomes = [outcome for _, own in played for outcome in own]
    by_act, by_mount, by_fps = defaultdict(list), defaultdict(list), defaultdict(list)
    for outcome in outcomes:
        by_act[outcome.act].append(outcome)
    for table, own in sorted(played, key=lambda each: each[0].fps):
        by_mount[table.mount.value] += own
        by_fps[f"{table.fps:g} frames a second"] += own
    by_act = dict(sorted(by_act.items(), key=lambda item: (item[0] not in WAYS, item[0])))
    yield " " * 22 + "".join(f"{head:>9}" for head in _HEADS)
    for groups in (by_act, dict(sorted(by_mount.items())), by_fps, {"all": outcomes}):
        for name, group in groups.items():
            counts = Counter(outcome.verdict for outcome in group)
            row = sum(bool(each.truth) for each in group), *(counts[v] for v in ThrowVerdict)
            yield f"{name:22}" + "".join(f"{count:9}" for count in row)
        yield ""
    questions = Counter(outcome.question for outcome in outcomes)
    yield "Questions, with those about a knock, which count as right:"
    yield from (f"{questions[question]:9} when {question}" for question in Question)
    answered = [each for each in outcomes if each.truth and each.report]
    for words, moment in (("rest", "rest"), ("rest in full view", "clear")):
        if delays := [each.event - getattr(each.truth, moment) for each in answered]:
            median, worst = statistics.median(delays), max(delays)
            yield f"From {words} to event: median {median:.2f} s, worst {worst:.2f} s"
    yield from (_failure(each) for each in outcomes if each.verdict in FAILURES)


def _failure(outcome):
    truth, report = outcome.truth, outcome.report
    words = [f"seed {outcome.seed}: {outcome.verdict} ({outcome.act})"]
    if truth:
        words.append(f"threw {' '.join(truth.marks)}, at rest at {truth.rest:.2f} s")
    if report:
        words.append(f"read {' '.join(report.marks)} at {report.time:.2f} s")
    return "; ".join(words)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("throws", type=int, nargs="?", default=1000)
    parser.add_argument("first_seed", type=int, nargs="?", default=HELD_OUT_SEED)
    parser.add_argument("--way", choices=list(WAYS))
    parser.add_argument("--fps", type=int, choices=range(10, 61), metavar="10..60")
    parser.add_argument("--mount", choices=[mount.value for mount in Mount])
    played = []
    for table, outcomes in play(**vars(parser.parse_args())):
        played.append((table, outcomes))
        verdicts = ", ".join(f"{each.act} {each.verdict}" for each in outcomes)
        print(f"seed {outcomes[0].seed}: {verdicts}", file=sys.stderr)
    print("\n".join(summary(played)))


if __name__ == "__main__":
    main()

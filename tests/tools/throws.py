"""Counts missed, doubled and phantom throws over rendered play on many tables.

python -m tests.tools.throws [TABLES [FIRST_SEED]], with five throws a table.
"""

import sys
from collections import Counter

from tests.support.rendered_play import Evening

THROWS_A_TABLE = 5


def distract(evening, lying):
    """Do one thing that is no throw, and say what it was."""
    tray, rng = evening.tray, evening.rng
    actions = {
        "hand": lambda: tray.reach_over(rng.uniform(0.1, 1.2)),
        "shadow": tray.cast_shadow,
        "light": lambda: tray.change_light(rng.uniform(0.45, 1.15), rng.uniform(0, 0.6)),
        "nudge": lambda: tray.nudge(rng.integers(lying)),
    }
    name = rng.choice(list(actions))
    evening.play(actions[name](), tray.wait(rng.uniform(0.2, 0.7)))
    return name


def play_table(seed):
    """Yields a verdict for each throw, and one for each phantom."""
    evening = Evening(seed, ("d6", "heroquest")[seed % 2], any_table=True)
    tray, rng, lying = evening.tray, evening.rng, 0
    evening.play(tray.wait(0.3))
    for _ in range(THROWS_A_TABLE):
        marks, hurried = evening.random_marks(rng.integers(1, 9)), rng.random() < 0.3
        evening.throw(marks, rest=0.15 if hurried else 0.7)
        lying += len(marks)
        if not hurried:
            yield _verdict(evening, marks)
            name = distract(evening, lying)
            yield from [f"phantom ({name})"] * len(evening.seen)
            evening.seen.clear()
        lying = int(rng.integers(min(lying, 3))) if rng.random() < 0.3 else 0
        evening.play(tray.collect(keep=lying), tray.wait(rng.uniform(0.5, 0.8)))
        if hurried:
            yield _verdict(evening, marks)
        yield from ["phantom (collecting)"] * len(evening.seen)
        evening.seen.clear()


def _verdict(evening, marks):
    seen, sure = evening.marks_seen(), all(throw.reading.sure for throw in evening.seen)
    evening.seen.clear()
    if len(seen) != 1:
        return "doubled" if seen else "missed"
    if seen[0] == marks:
        return "right" if sure else "right, but asked"
    return "silently wrong" if sure else "wrong, but asked"


if __name__ == "__main__":
    tables, first = [*map(int, sys.argv[1:]), *(40, 0)[len(sys.argv) - 1 :]]
    totals = Counter()
    for seed in range(first, first + tables):
        verdicts = list(play_table(seed))
        totals.update(verdicts)
        print(f"table {seed}: {'; '.join(verdicts)}", file=sys.stderr)
    print(f"{tables * THROWS_A_TABLE} throws:", dict(totals.most_common()))

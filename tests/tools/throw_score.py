"""Fits `SCORE_WEIGHTS` on rendered play.

python -m tests.tools.throw_score [TABLES [FIRST_SEED]]
"""

import sys
import tempfile
from dataclasses import fields
from pathlib import Path

from calibration.fitting.regression import Example, fitted
from tests.support.judged_stretches import SECONDS_LATE, reports_of
from tests.support.rendered_stretches import Stretch
from tests.tools.throws import HELD_OUT_SEED
from vision import Reader, Settler
from vision.video.evidence import Evidence
from vision.video.reasons import Code
from vision.video.recorder import Recorder
from vision.video.recording_file import read_recording

# Drawn hands are more alike than real ones, so no single sign may come to decide alone.
_PENALTY = 1.0


def examples_in(decisions, throws):
    """The features of each time that a hand had moved dice, and whether it threw them."""
    for decision in decisions:
        reason = decision.why[0]
        if reason.code is Code.SCORED and reason.parts["handled"]:
            evidence = Evidence(**{each.name: reason.parts[each.name] for each in fields(Evidence)})
            thrown = any(t.start <= decision.time < t.clear + SECONDS_LATE / 2 for t in throws)
            yield Example(evidence.features, thrown)


def main(tables=300, first_seed=100):
    assert first_seed + tables <= HELD_OUT_SEED
    examples = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "recording")
        for stretch in map(Stretch, range(first_seed, first_seed + tables)):
            reports_of(stretch, Settler(Reader(stretch.dice_set), recorder := Recorder()))
            file.write_bytes(recorder.file())
            examples += examples_in(read_recording(file).replay(), stretch.throws)
    print(f"{len(examples)} examples: {fitted(examples, _PENALTY)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Fits the odds of a throw, and of a whole one: `python -m calibration.fitting.throws`.

Rendered play is observed and read once, and kept in the work folder. What is observed does not
depend on what is decided, so after a change to the tracker or the evidence a refit takes seconds.
Another reader, scene or play gets a new `play-` folder.
"""

import json
import pickle
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path

import click
import numpy as np

from calibration.fitting.regression import Example, fitted
from models import manifest
from models.pixels import Image
from models.scenes.play.script import TrueThrow
from models.scenes.play.session import HELD_OUT_SEED, Session
from models.scenes.play.tables import VIEW
from vision import Frame, Reader, Settler, Tray
from vision.video.deciding.decider import THROWN, WHOLE, Candidate, Decider
from vision.video.deciding.evidence import Arrival
from vision.video.deciding.reasons import Code, Decision, DecisionKind, Evidence, Weighing
from vision.video.deciding.settings import DECISION
from vision.video.observation import Observation

TABLES = 100
# Drawn hands are more alike than real ones, so no single sign may come to decide alone.
_RIDGE, _STEPS = 3, 300
# A term that is so many times as large is hardly penalised.
_FREE = 5
_AGAINST_A_THROW = Code.TIDY, Code.SQUARE, Code.UNCHANGED, Code.NO_SURE_DIE
_ROOT = Path(__file__).parents[2]
_OBSERVING = "vision/video/scene/*.py", "vision/video/tracks/detector.py", "models/scenes/play/*.py"
_SAME_DIE = 0.7
# For its last seconds a die only rocks, and its mark is settled.
_ROCKING = 0.15
# Dice are left lying for so many seconds, to show what a whole throw looks like as time passes.
_WATCHED = 0.5
# Each frame is an example, and counts by its length in these seconds.
_SECONDS_AN_EXAMPLE = 0.1
_A_THROW = _WATCHED / _SECONDS_AN_EXAMPLE


@dataclass
class Observed:
    """All that the tracker was told at one table, and the truth.

    `places` has, by the time of each reading, the last throw and where its dice are to lie.
    """

    seed: int
    throws: list[TrueThrow]
    acts: list[tuple[float, str]]
    fps: float
    tray: Tray = field(default=Tray(*VIEW[::-1], 0))
    observations: list[Observation] = field(default_factory=list)
    places: dict[float, tuple[int, list[complex]]] = field(default_factory=dict)


class _Observing(Settler):
    """Decides nothing, so it needs no weights."""

    def __init__(self, reader: Reader, observations: list[Observation]) -> None:
        super().__init__(reader)
        self._observations = observations

    def _decide(self, seen: Observation, picture: Image | None, decider: Decider) -> None:
        self._observations.append(seen)


def frames_of(session: Session) -> Iterator[Frame]:
    for time, picture in session.film:
        yield Frame(time, picture, picture.view, lasting=True)


def observed(seed: int, folder: Path) -> Observed:
    if (path := folder / f"{seed}.pickle").exists():
        return Observed(**pickle.loads(path.read_bytes()))
    session = Session(seed)
    throws = [replace(throw, dice=()) for throw in session.throws]
    table = Observed(seed, throws, session.acts, session.table.fps)
    settler = _Observing(Reader(session.dice_set), table.observations)
    for frame in frames_of(session):
        settler.feed(frame)
    for seen in table.observations:
        begun = [n for n, throw in enumerate(session.throws) if throw.start <= seen.time]
        if seen.detections and begun:
            tops = (session.film.top_of(pose, seen.time) for pose in session.throws[begun[-1]].dice)
            table.places[seen.time] = begun[-1], [complex(*top) for top in tops]
    folder.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".part").write_bytes(pickle.dumps(vars(table)))
    path.with_suffix(".part").replace(path)
    return table


class _Teacher(Decider):
    """Decides by the truth, and keeps each weighing as an example."""

    def __init__(self, table: Observed, examples: dict[Weighing, list[Example]]) -> None:
        super().__init__(table.tray)
        self._table, self._examples = table, examples
        self._given: set[tuple[int, int]] = set()

    def weigh(self, weighing: Weighing, evidence: Evidence, arrival: Arrival) -> float:
        table, now, true = self._table, self.tracker.now.time, set()
        for track in arrival.dice:
            number, places = table.places.get(track.read_at, (0, []))
            true |= {(number, n) for n, at in enumerate(places) if track.apart(at) < _SAME_DIE}
        true -= self._given
        terms = {"base": 1.0} | {code.value: float(amount) for code, amount in evidence.items()}
        if weighing == THROWN:
            self._given |= true
            self._examples[THROWN].append(Example(terms, bool(true)))
            return inf if true else -inf
        if not true:
            return -inf
        throw = table.throws[max(true)[0]]
        # What may be no die is asked about whatever the odds.
        whole = sum(track.is_a_die for track in arrival.dice) <= len(true) == len(throw.marks)
        whole &= now >= throw.rest - _ROCKING and not throw.doubt
        weight = 1 / min(table.fps, 30) / _SECONDS_AN_EXAMPLE
        self._examples[WHOLE].append(Example(terms, whole, weight))
        if not whole:
            return -inf
        stirred = any(track.seen < now for track in arrival.dice)
        return (
            inf
            if now > throw.clear and (stirred or now > throw.clear + _WATCHED)
            else DECISION.whole
        )

    def _is_ripe(self, candidate: Candidate) -> bool:
        return candidate.score == inf

    def _explained(self, best: Candidate, thrown: float) -> Decision:
        """Reasons would need the weights, which new networks do not have yet."""
        return Decision(best.arrival.last, DecisionKind.NO_THROW, ())


def examples(tables: Iterable[Observed]) -> dict[Weighing, list[Example]]:
    found: dict[Weighing, list[Example]] = {THROWN: [], WHOLE: []}
    for table in tables:
        teacher = _Teacher(table, found)
        for seen in table.observations:
            teacher.feed(seen)
    return found


def thrown_weights(found: list[Example]) -> dict[str, float]:
    """Each weight is one that all share, and a penalised difference. None opposes its words."""
    names = [name for name in found[0].terms if name not in ("base", Code.CAME_IN)]
    signs = {name: -1 if name in _AGAINST_A_THROW else 1 for name in names}

    def widened(terms: Mapping[str, float]) -> dict[str, float]:
        shared = sum(sign * terms[name] for name, sign in signs.items())
        return {**terms, Code.CAME_IN: _FREE * terms[Code.CAME_IN], "shared": _FREE * shared}

    weights = fitted([each._replace(terms=widened(each.terms)) for each in found], _RIDGE)
    shared, came_in = (_FREE * weights.pop(name) for name in ("shared", Code.CAME_IN))
    own = {name: sign * max(shared + sign * weights[name], 0) for name, sign in signs.items()}
    return {n: round(w, 2) for n, w in (weights | {Code.CAME_IN.value: came_in} | own).items()}


def whole_weights(found: list[Example]) -> dict[str, float]:
    """A noisy-or, by expectation-maximisation: any one trouble may spoil a throw by itself."""
    names = list(found[0].terms)
    rows, whole, counts = zip(*found, strict=True)
    terms, spoilt = np.array([[row[n] for n in names] for row in rows]), ~np.array(whole)
    exposure, risks = np.array(counts) @ terms, np.full(len(names), 0.1)
    for _ in range(_STEPS):
        blame = np.array(counts)[spoilt] / -np.expm1(-terms[spoilt] @ risks) @ terms[spoilt] * risks
        # One imagined mishap of each kind, as trouble that is rare in rendered play is still so.
        risks = (blame + _A_THROW) / (exposure + _A_THROW)
    return dict(zip(names, (-risks).round(3).tolist(), strict=True))


def fit(work: Path, tables: int = TABLES) -> None:
    made = manifest.read()
    reader = made["sha256"], {k: v for k, v in made["fitted"].items() if k not in (THROWN, WHOLE)}
    code = sorted(path for pattern in _OBSERVING for path in _ROOT.glob(pattern))
    key = zlib.crc32(b"".join([json.dumps(reader).encode(), *map(Path.read_bytes, code)]))
    folder = work / f"play-{key:08x}"
    found = examples(observed(seed, folder) for seed in range(tables))
    manifest.add_fitted(THROWN, thrown_weights(found[THROWN]))
    manifest.add_fitted(WHOLE, whole_weights(found[WHOLE]))


@click.command()
@click.option("--work", type=Path, default="build/training", help="Where observations are kept.")
@click.option("--tables", type=click.IntRange(1, HELD_OUT_SEED), default=TABLES)
def main(work: Path, tables: int) -> None:
    """Fit the decision about throws to rendered play, and write it to the manifest."""
    fit(work, tables)


if __name__ == "__main__":
    main()

"""Guessing which of three groups of dice are skull, shield and special."""

import math
from collections.abc import Mapping, Sequence
from itertools import permutations

from models import BUILT_IN_SETS
from models.inputs import MARKS
from models.pixels import Image
from vision.detect.classifier import classify

_SIDES = {"skull": 3, "shield": 2, "special": 1}
_MOST_LOOKED_AT = 8
# So that appearance alone never rules a face out.
_LEAST_LIKENESS = 0.03
_CLEAR_ODDS = 10


def propose_faces(
    groups: Mapping[int, Sequence[Image]], told: Mapping[int, str]
) -> tuple[dict[int, str], bool]:
    """The likeliest faces for three groups, and whether they are clearly the likeliest.

    The faces are on 3, 2 and 1 sides, and art often looks a little like the usual art. Faces that
    players have `told` are kept. If those conflict, there is no proposal.
    """
    looks = {group: _likenesses(examples) for group, examples in groups.items()}

    def log_chance(faces: dict[int, str]) -> float:
        return sum(
            len(groups[group]) * math.log(_SIDES[face]) + math.log(looks[group][face])
            for group, face in faces.items()
        )

    ways = [dict(zip(groups, faces, strict=True)) for faces in permutations(_SIDES)]
    ways = [way for way in ways if all(told.get(group, way[group]) == way[group] for group in way)]
    if not ways:
        return {}, False
    best, *others = sorted(ways, key=log_chance, reverse=True)
    return best, not others or log_chance(best) - log_chance(others[0]) > math.log(_CLEAR_ODDS)


def _likenesses(examples: Sequence[Image]) -> dict[str, float]:
    chances = classify(list(examples[:_MOST_LOOKED_AT]), (0, 120, 240)).marks.mean(axis=(0, 1))
    within = dict.fromkeys(_SIDES, 0.0)
    for mark in BUILT_IN_SETS["auto"].marks:
        if not mark.name.isdigit():
            within[mark.face] += float(chances[MARKS.index(mark.name)])
    unlike_any = 1 - sum(within.values())
    return {face: chance + unlike_any / 3 + _LEAST_LIKENESS for face, chance in within.items()}

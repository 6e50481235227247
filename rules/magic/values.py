"""The values that a casting throw gives to [dice], [sum] and the rest."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from rules.faces import PIP_FACES, Counts, Die

# Twice the mean of the pips that each face stands for, so that a total is rounded only once.
_DOUBLED_MEANS = {"skull": 10, "shield": 5, "special": 2}
STAND_IN = "☠️ 5, 🔰 2½, ❗ 1"


def values_of(dice: Sequence[Die]) -> dict[str, int]:
    """In [sum], a die with no number has a stand-in with the same mean."""
    values = _with_doubled_sum(dice)
    return values | {"sum": values["sum"] // 2}


def every_value(
    names: Collection[str], dice: int, kept: Sequence[Die] = (), pips: bool = True
) -> Sequence[tuple[Mapping[str, int], int]]:
    """What `names` can come to when `dice` join those `kept`, each with its number of throws."""
    return _every_value(tuple(sorted(names)), dice, tuple(kept), pips)


@lru_cache(maxsize=256)
def _every_value(
    names: tuple[str, ...], dice: int, kept: tuple[Die, ...], pips: bool
) -> Sequence[tuple[Mapping[str, int], int]]:
    def named(thrown: Sequence[Die]) -> tuple[int, ...]:
        values = _with_doubled_sum(thrown)
        return tuple(values[name] for name in names)

    # Following only the values that a formula uses keeps the cases few.
    sides = [named([Die(face, pip if pips else "")]) for pip, face in PIP_FACES.items()]
    totals: Mapping[tuple[int, ...], int] = {named(kept): 1}
    for _ in range(dice):
        grown: dict[tuple[int, ...], int] = defaultdict(int)
        for total, ways in totals.items():
            for side in sides:
                grown[tuple(a + b for a, b in zip(total, side, strict=True))] += ways
        totals = grown
    return [
        ({name: n // 2 if name == "sum" else n for name, n in zip(names, total, strict=True)}, ways)
        for total, ways in totals.items()
    ]


def _with_doubled_sum(dice: Sequence[Die]) -> dict[str, int]:
    counts = Counts.of(dice)
    doubled = sum(
        2 * int(die.mark) if die.mark in PIP_FACES else _DOUBLED_MEANS.get(die.face, 0)
        for die in dice
    )
    return {
        "dice": len(dice),
        "skulls": counts.skull,
        "shields": counts.shield,
        "specials": counts.special,
        "sum": doubled,
    }

"""The values that a casting throw gives to [dice], [sum] and the rest."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from rules.faces import PIP_FACES, Die

# Twice the mean of the pips that each face stands for, so that a total is rounded only once.
_DOUBLED_MEANS = {"skull": 10, "shield": 5, "special": 2}
STAND_IN = "☠️ 5, 🔰 2½, ❗ 1"
# The values that go by the dice's numbers.
PIP_NAMES = ("sum", "highest", "lowest")
_NAMES = ("dice", "skulls", "shields", "specials", *PIP_NAMES)

Totals = tuple[int, ...]


def values_of(dice: Sequence[Die]) -> dict[str, int]:
    """A die with no number has a stand-in: the mean of the pips that its face stands for."""
    return _halved(_NAMES, _totals(_NAMES, dice))


def every_value(
    names: Collection[str], dice: int, kept: Sequence[Die] = (), pips: bool = True
) -> Sequence[tuple[Mapping[str, int], int]]:
    """What `names` can come to when `dice` join those `kept`, each with its number of throws."""
    return _every_value(tuple(sorted(names)), dice, tuple(kept), pips)


@lru_cache(maxsize=256)
def _every_value(
    names: tuple[str, ...], dice: int, kept: tuple[Die, ...], pips: bool
) -> Sequence[tuple[Mapping[str, int], int]]:
    # Following only the values that a formula uses keeps the cases few.
    sides = [_totals(names, [Die(face, pip if pips else "")]) for pip, face in PIP_FACES.items()]
    totals: Mapping[Totals, int] = {_totals(names, kept): 1}
    for _ in range(dice):
        grown: dict[Totals, int] = defaultdict(int)
        for total, ways in totals.items():
            for side in sides:
                grown[tuple(map(_joined, names, total, side))] += ways
        totals = grown
    return [(_halved(names, total), ways) for total, ways in totals.items()]


def _totals(names: Sequence[str], dice: Sequence[Die]) -> Totals:
    """Those that go by numbers are doubled."""
    totals = (0,) * len(names)
    for die in dice:
        number = 2 * int(die.mark) if die.mark in PIP_FACES else _DOUBLED_MEANS.get(die.face, 0)
        own = {"dice": 1, f"{die.face}s": 1, **dict.fromkeys(PIP_NAMES, number)}
        totals = tuple(map(_joined, names, totals, (own.get(name, 0) for name in names)))
    return totals


def _joined(name: str, so_far: int, more: int) -> int:
    if name == "lowest":
        return min(so_far or more, more)
    return max(so_far, more) if name == "highest" else so_far + more


def _halved(names: Sequence[str], totals: Totals) -> dict[str, int]:
    return {name: n // 2 if name in PIP_NAMES else n for name, n in zip(names, totals, strict=True)}

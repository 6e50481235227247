"""How long exact odds take, from cold caches: `python -m tests.tools.odds`."""

import sys
from time import process_time

from rules.magic.backlash import backlash_odds
from rules.odds import add_up
from rules.table import (
    Attack,
    Cast,
    Challenge,
    Contest,
    Opposed,
    Settings,
    Side,
    StonesSide,
    Table,
    preview,
)

TARGET_SECONDS = 0.1


def cases(dice):
    side, stones = Side(dice=dice, units=dice), StonesSide(dice="ABCDEFGHIJ" * (dice // 10))
    yield "challenge", Settings(), Challenge(side, side)
    yield "contest", Settings(), Contest(side, side)
    for combat in ("heroquest", "heroscape", "funkoverse", "cthulhu-wars"):
        yield f"attack, {combat}", Settings(combat=combat), Attack(side, side)
    yield "stones, opposed", Settings(), Opposed(stones, stones)
    yield "20-dice Fireball", Settings(), Cast(Side(), "Fireball", 20, (side,))


def seconds(settings, request):
    table = Table(settings)
    add_up.cache_clear()
    backlash_odds.cache_clear()
    start = process_time()
    assert preview(table, request).odds
    return process_time() - start


def main():
    slowest = 0
    print(f"{'Processor time':<22} {'40 v 40':>9} {'100 v 100':>11}")
    for (name, *usual), (_, *largest) in zip(cases(40), cases(100), strict=True):
        took = seconds(*usual)
        slowest = max(slowest, took)
        print(f"{name:<22} {took * 1000:6.1f} ms {seconds(*largest) * 1000:8.1f} ms")
    met = slowest < TARGET_SECONDS
    print(
        f"Slowest 40 v 40: {slowest:.3f} s; target {TARGET_SECONDS} s: {'met' if met else 'MISSED'}"
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

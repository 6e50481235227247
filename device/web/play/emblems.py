"""The shape and colour by which each figure is known. They are drawn in parts/emblems.html."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from device.game.characters import Character

EMBLEMS = 12


class Emblem(NamedTuple):
    """A hero's is round and a monster's is square."""

    shape: int
    colour: int
    monster: bool


def emblems_of(characters: Iterable[Character]) -> dict[int, Emblem]:
    """Up to twelve heroes, or monsters of a kind, all differ in both shape and colour.

    Each follows from the figure's name. No monster's depends on another's, so none changes as
    others fall, or tells of any still hidden.
    """
    emblems, taken = {}, set[int]()
    for each in characters:
        if each.monster:
            emblems[each.id] = _of_a_monster(each.name)
            continue
        own = crc32(each.name.encode())
        places = [(own + step) % EMBLEMS for step in range(EMBLEMS)]
        place = next((n for n in places if n not in taken), places[0])
        taken.add(place)
        emblems[each.id] = Emblem(place, place, monster=False)
    return emblems


def _of_a_monster(name: str) -> Emblem:
    kind = re.sub(r" \d+$", "", name)
    number = int(name[len(kind) :] or 1)
    colour, shape = divmod(crc32(kind.casefold().encode()), EMBLEMS)
    return Emblem((shape + number) % EMBLEMS, (colour + number) % EMBLEMS, monster=True)

"""Dice thrown by the computer. The caller supplies the randomness."""

from random import Random

from rules.faces import PIP_FACES, Die
from rules.limits import check_pool
from rules.stones import STONES, read_letters


def throw_hero_dice(dice: int, rng: Random, pips: bool = False) -> tuple[Die, ...]:
    marks = rng.choices(list(PIP_FACES), k=check_pool(dice))
    return tuple(Die(PIP_FACES[mark], mark if pips else "") for mark in marks)


def throw_stones(letters: str, rng: Random) -> tuple[Die, ...]:
    return tuple(Die(rng.choice(STONES[letter])) for letter in read_letters(letters))

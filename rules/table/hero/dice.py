"""Hero dice, read by their faces or by their pips, and numbered dice."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import Random

from rules.faces import DRAWN_FACES, PIP_FACES, SYMBOLS, Die, face_count
from rules.numbered import shape_of
from rules.sentences import Phrase
from rules.software import throw_hero_dice
from rules.table.engine.dice import Dice, DiceKind
from rules.table.hero.settings import HeroSettings


def _by_face(die: Die) -> Die | None:
    return die if die.face in SYMBOLS else None


def _by_pips(die: Die) -> Die | None:
    return replace(die, face=PIP_FACES[die.mark]) if die.has_pips else None


def _by_number(die: Die) -> Die | None:
    return die if shape_of(die) else None


def _thrown(dice: int, _letters: str, rng: Random, pips: bool = False) -> tuple[Die, ...]:
    return throw_hero_dice(dice, rng, pips)


FACES = DiceKind(
    "faces",
    "a skull, shield or special",
    fit=_by_face,
    roll=_thrown,
    sides={face: Die(face) for face in SYMBOLS},
)
# Classic magic reads pips in its own way, whatever the combat rules make of them.
PIPS = DiceKind(
    "pips",
    "a number from 1 to 6",
    fit=_by_pips,
    roll=partial(_thrown, pips=True),
    sides={mark: Die(face, mark) for mark, face in PIP_FACES.items()},
)
# A step that asks for these names their shapes, which say what they can show.
NUMBERS = replace(PIPS, name="numbers", needed="a number", fit=_by_number, sides={})


def _marks(settings: HeroSettings) -> Mapping[str, str]:
    own = {
        m: face for m, face in settings.rules.marks.items() if settings.version > 1 or m.isdigit()
    }
    return {**DRAWN_FACES, **PIP_FACES, **own}


def _words(settings: HeroSettings, counts: Mapping[str, int]) -> Phrase:
    words = settings.face_words.items()
    return Phrase.joined(" ", (face_count(counts.get(face, 0), face, word) for face, word in words))


def _roll(settings: HeroSettings, pool: int | str, rng: Random) -> tuple[Die, ...] | None:
    if not isinstance(pool, int):
        return None
    return throw_hero_dice(pool, rng, pips=settings.magic_pips)


DICE = Dice[HeroSettings](
    kinds=(FACES, PIPS, NUMBERS),
    faces=lambda settings: settings.face_words,
    words=_words,
    marks=_marks,
    roll=_roll,
)

"""A game's dice: what their marks count as, and how they are rolled and put into words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Generic, TypeVar

from rules.faces import SYMBOLS, UNKNOWN, Die, face_count
from rules.limits import RuleError
from rules.numbered import NUMBER, with_shape
from rules.sentences import Phrase

S = TypeVar("S")


@dataclass(frozen=True, eq=False)
class DiceKind:
    """The dice that a step asks for.

    `fit` gives a die as such a step counts it, or None if it does not show what is `needed`.
    `roll` is given a number of dice and their letters, if they have any. `sides` are what it can
    show, as people type it. An evening holds its steps, so for it to pickle neither is a lambda.
    """

    name: str
    needed: str
    fit: Callable[[Die], Die | None]
    roll: Callable[[int, str, Random], tuple[Die, ...]]
    sides: Mapping[str, Die]


@dataclass(frozen=True, eq=False)
class Dice(Generic[S]):
    """The usual one of its `kinds` comes first. Each function is given the table's settings.

    `faces` gives the table's word for each face, and `marks` the face of each printed mark.
    `words` is given the number of dice on each of those faces. `roll` makes a plain throw of a
    pool as people ask for it, or gives None if that is not how this game's pools are written.
    """

    kinds: tuple[DiceKind, ...]
    faces: Callable[[S], Mapping[str, str]]
    words: Callable[[S, Mapping[str, int]], Phrase]
    marks: Callable[[S], Mapping[str, str]] = lambda _: {}
    roll: Callable[[S, int | str, Random], tuple[Die, ...] | None] = lambda *_: None


def face_names(dice: Sequence[Dice[Any]], settings: object) -> dict[str, str]:
    return {face: word for each in dice for face, word in each.faces(settings).items()}


def face_named(name: str, words: Mapping[str, str]) -> str | None:
    """The face meant by its own name or by the table's word for it."""
    named = {text.casefold(): face for face, word in words.items() for text in (word, face)}
    return named.get(name.casefold())


def read_die(die: Die, dice: Sequence[Dice[Any]], settings: object, lenient: bool = False) -> Die:
    """`die` with its face as the rules name it.

    A camera's throw cannot be typed again, so `lenient` keeps a face that means nothing here.
    """
    if die.face == UNKNOWN and die.is_not:
        return die
    if (die := with_shape(die)).shape and die.face == NUMBER:
        return die
    written = die.face or die.mark
    name = written.casefold()
    words = face_names(dice, settings)
    marks = {mark: face for each in dice for mark, face in each.marks(settings).items()}
    numbers = [mark for mark in marks if mark.isdigit()]
    face = face_named(name, words) or marks.get(name)
    if not face and not lenient:
        known = [*words.values(), *([f"{min(numbers)} to {max(numbers)}"] if numbers else [])]
        raise RuleError(f"No die shows {written!r}; expected one of {', '.join(known)}.")
    return replace(die, face=face or written, mark=die.mark or (name if name in numbers else ""))


def dice_words(counts: Mapping[str, int], dice: Sequence[Dice[Any]], settings: object) -> Phrase:
    """Such as "2 ☠️ 1 🔰 0 ❗" or "3 Strength, 1 Agility"."""
    left, phrases = {face: n for face, n in counts.items() if n}, []
    for each in dice:
        if own := {face: left.pop(face) for face in each.faces(settings) if face in left}:
            phrases.append(each.words(settings, own))
    phrases += [Phrase(f"{n} {face}", f"{n} {face}") for face, n in sorted(left.items())]
    return Phrase.joined(", ", phrases or [dice[0].words(settings, {})])


def faces_told(dice: Sequence[Die]) -> tuple[str, ...]:
    """The only faces whose number is known, where some dice are unknown. Otherwise nothing."""
    return next((die.is_not for die in dice if die.counts and die.face == UNKNOWN), ())


def partial_words(
    counts: Mapping[str, int], told: Sequence[str], names: Mapping[str, str]
) -> Phrase:
    """Such as "2 ☠️, 1 unknown"."""

    def words(face: str) -> Phrase:
        n = counts.get(face, 0)
        return (
            face_count(n, face, names[face])
            if face in SYMBOLS
            else Phrase(*[f"{n} {names.get(face, face)}"] * 2)
        )

    return Phrase.joined(", ", map(words, dict.fromkeys([*told, *counts])))

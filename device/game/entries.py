"""A throw with its picture and outcome: the form that the API gives and a sealed evening keeps."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from device.game.shots import Shot, Spot
from rules import Die
from rules.numbered import NUMBER
from vision import Doubt

# The source of an entry that stands for a record which cannot be read.
DAMAGED = "damaged"


class Verdict(BaseModel, frozen=True):
    """`tells_stats` is set when the working holds a monster's numbers.

    `sentences` make up the verdict, `spoken` is it and each note for a voice, and `backlash` are
    the notes with a mishap's or a doom's text. They are only for tonight's page, and are neither
    stored nor in the API. `headline` are the notes or sentences that tell of a fall, a death or a
    doom. `tone` is "good" or "bad" where the result alone does not tell how the heroes fared.
    """

    request: int
    title: str
    result: str
    verdict: str
    amount: int
    working: tuple[str, ...]
    notes: tuple[str, ...]
    throws: tuple[int, ...]
    secret: bool
    tells_stats: bool
    sentences: tuple[str, ...] = Field((), exclude=True)
    spoken: tuple[str, ...] = Field((), exclude=True)
    backlash: tuple[str, ...] = Field((), exclude=True)
    headline: tuple[str, ...] = ()
    tone: str = ""


class ShownDie(BaseModel, frozen=True):
    """`name` is the face as the table calls it. A typed or added die has no `spot`.

    Only a die with numerals has a `shape`.
    """

    face: str
    name: str
    mark: str
    status: str
    spot: Spot | None
    side: int | None = None
    side_sure: bool = True
    shape: str | None = None

    @property
    def counts(self) -> bool:
        return self.status in ("sure", "doubtful")


class Picture(BaseModel, frozen=True):
    url: str | None
    width: int
    height: int
    leftovers: tuple[Spot, ...]


class Entry(BaseModel, frozen=True):
    """`sides` name the two who shared it. Where some dice are unknown, `told` are the only faces
    whose count is known. It has a `total` if any die has numerals, or if it was `summed`: thrown
    for its numbers. In a fight it has the `round`, and the names of those standing in their
    `order`. Only the game master is told its `campaign`, by the name that it had that evening.

    The fields that are excluded are only for tonight's page. `kind` names the dice asked for,
    and `names` are the table's words for the faces.
    """

    id: int
    evening: int
    at: str
    source: str
    who: int | None
    name: str
    why: str
    request: int | None
    secret: bool
    sure: bool
    counts: dict[str, int]
    words: str
    dice: tuple[ShownDie, ...]
    picture: Picture | None
    outcome: Verdict | None
    sides: tuple[str, ...] = ()
    told: tuple[str, ...] = ()
    total: int | None = None
    summed: bool = False
    joins: int | None = None
    round: int = 0
    order: tuple[str, ...] = ()
    campaign: str = ""
    kind: str = Field(default="", exclude=True)
    names: dict[str, str] = Field(default={}, exclude=True)

    @property
    def damaged(self) -> bool:
        return self.source == DAMAGED

    @property
    def by_number(self) -> bool:
        """Whether its d6s are numbers, and not faces. Older records do not have `summed`."""
        if self.summed or any(die.face == NUMBER and die.counts for die in self.dice):
            return True
        return self.total is not None and not any(die.shape for die in self.dice)

    @property
    def shared(self) -> bool:
        """Whether it has dice of both sides."""
        return {die.side for die in self.dice} == {0, 1}

    @property
    def unplaced(self) -> ShownDie | None:
        """The first die whose side is in doubt."""
        return next((die for die in self.dice if die.counts and not die.side_sure), None)

    @property
    def duel(self) -> bool:
        return self.request == self.id

    @property
    def in_question(self) -> bool:
        """Whether the camera has asked if it was a throw at all, and nobody has answered."""
        return Doubt.MAYBE_NOT_THROWN in self._doubts.values()

    @property
    def otherwise_doubted(self) -> list[int]:
        """The dice whose doubt a yes to that question does not answer."""
        return [n for n, doubt in self._doubts.items() if doubt is not Doubt.MAYBE_NOT_THROWN]

    @property
    def _doubts(self) -> dict[int, Doubt | None]:
        doubtful = ((n, die) for n, die in enumerate(self.dice) if die.status == "doubtful")
        return {n: die.spot.doubt_code if die.spot else None for n, die in doubtful}


@dataclass(frozen=True)
class Stamp:
    """What the journal knows of a throw that the rules do not."""

    at: str
    seen: Shot | None


@dataclass(frozen=True)
class SealedEntry:
    """A throw as the game master and the players knew it when its evening was sealed."""

    whole: Entry
    for_players: Entry

    def to_json(self) -> str:
        whole, public = (each.model_dump(mode="json") for each in (self.whole, self.for_players))
        differences = {name: value for name, value in public.items() if value != whole[name]}
        return json.dumps(whole | {"for_players": differences}, separators=(",", ":"))

    @classmethod
    def from_json(cls, record: str) -> "SealedEntry":
        stored = json.loads(record)
        whole = Entry.model_validate(stored)
        if "for_players" not in stored:
            return cls(whole, _public_part(whole))
        differences = stored["for_players"]
        return cls(whole, Entry.model_validate(stored | differences) if differences else whole)


def _public_part(whole: Entry) -> Entry:
    """For a record that holds only the game master's entry, as those of c6f5ee6 do.

    There, `why` may end with a monster's dice letters, and a battle's working has its units.
    """
    outcome = whole.outcome
    why = whole.why if outcome and not outcome.tells_stats else whole.why.partition(" (best: ")[0]
    if outcome and (outcome.tells_stats or outcome.result == "battle"):
        outcome = outcome.model_copy(update={"working": ()})
    hidden = outcome is not None and outcome.secret
    return whole.model_copy(update={"why": why, "outcome": None if hidden else outcome})


def shown_dice(
    dice: Sequence[Die], seen: Shot | None, names: Mapping[str, str]
) -> tuple[ShownDie, ...]:
    spots = dict(enumerate(seen.dice if seen else ()))
    return tuple(
        ShownDie(
            face=die.face,
            name=names.get(die.face, die.face),
            mark=die.mark,
            status=die.status,
            spot=spots.get(index),
            side=die.side,
            side_sure=die.side_sure,
            shape=die.shape or None,
        )
        for index, die in enumerate(dice)
    )


def picture_of(seen: Shot) -> Picture:
    url = seen.picture and f"/pictures/{seen.picture}"
    return Picture(url=url, width=seen.width, height=seen.height, leftovers=seen.leftovers)

"""A throw with its picture and outcome: the form that the API gives and a sealed evening keeps."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pydantic import BaseModel

from device.game.shots import Shot, Spot
from rules.table import Result, Table, ThrowRecord
from rules.table.requests import Check, Initiative, Opposed, Strike, Survival, sheets_in


class Verdict(BaseModel, frozen=True):
    """`tells_stats` is set when the working holds a monster's ranks, weapon or armour."""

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

    @classmethod
    def of(cls, result: Result, table: Table) -> "Verdict":
        outcome = result.outcome
        return cls(
            request=result.request_id,
            title=result.title,
            result=outcome.result,
            verdict=outcome.verdict,
            amount=outcome.amount,
            working=outcome.working,
            notes=outcome.notes,
            throws=result.throws,
            secret=result.secret,
            tells_stats=_tells_stats(result, table),
        )

    def for_players(self) -> "Verdict":
        return self.model_copy(update={"working": ()}) if self.tells_stats else self


class ShownDie(BaseModel, frozen=True):
    """`name` is the face as the table calls it. A typed or added die has no `spot`."""

    face: str
    name: str
    mark: str
    status: str
    spot: Spot | None


class Picture(BaseModel, frozen=True):
    url: str | None
    width: int
    height: int
    leftovers: tuple[Spot, ...]


class Entry(BaseModel, frozen=True):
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

    def for_players(self) -> "Entry":
        outcome = self.outcome
        if outcome is None or not (outcome.secret or outcome.tells_stats):
            return self
        told = None if outcome.secret else outcome.for_players()
        return self.model_copy(update={"outcome": told})


@dataclass(frozen=True)
class Stamp:
    """What the journal knows of a throw that the rules do not."""

    at: str
    seen: Shot | None


def entries_of(
    history: Iterable[ThrowRecord | Result], table: Table, evening: int, stamps: Mapping[int, Stamp]
) -> Iterator[Entry]:
    """In `history`, each result comes before the throws that it settles."""
    results: dict[int, Result] = {}
    for record in history:
        if isinstance(record, Result):
            results |= dict.fromkeys(record.throws, record)
        else:
            yield _entry(record, table, evening, stamps[record.id], results.get(record.id))


def _entry(
    throw: ThrowRecord, table: Table, evening: int, stamp: Stamp, result: Result | None
) -> Entry:
    seen, picture = stamp.seen, None
    spots = dict(enumerate(seen.dice if seen else ()))
    if seen:
        url = seen.picture and f"/pictures/{seen.picture}"
        picture = Picture(url=url, width=seen.width, height=seen.height, leftovers=seen.leftovers)
    return Entry(
        id=throw.id,
        evening=evening,
        at=stamp.at,
        source="demo" if seen and seen.demo else throw.source,
        who=throw.who,
        name=throw.name,
        why=throw.why,
        request=throw.request,
        secret=throw.secret,
        sure=throw.sure,
        counts=throw.counts,
        words=throw.words,
        dice=tuple(
            ShownDie(
                face=die.face,
                name=table.settings.name_of(die.face),
                mark=die.mark,
                status=die.status,
                spot=spots.get(index),
            )
            for index, die in enumerate(throw.dice)
        ),
        picture=picture,
        outcome=Verdict.of(result, table) if result else None,
    )


def _tells_stats(result: Result, table: Table) -> bool:
    """Hero-dice working is only the dice on the table. A removed sheet may have been a monster."""
    if not isinstance(result.request, Check | Opposed | Strike | Initiative | Survival):
        return False
    heroes = {sheet.id for sheet in table.sheets if not sheet.monster}
    return not heroes.issuperset(sheets_in(result.request))

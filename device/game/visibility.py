"""What a viewer may know. Pages, panels, the API, streams, exports and refusals all start here.

A view lists what may be shown, so a new part of the table stays hidden until it is listed. Settings
and the words of a script are listed whole, and a script marks the words that are private.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from device.game.characters import Character, FightView, fight_view
from device.game.entries import Entry, SealedEntry, Stamp, Verdict, picture_of, shown_dice
from device.game.forecasts import Forecasts
from device.game.permissions import Action, players_may
from device.game.routing import owed, thrown_again
from rules import Die, Odds, RuleError
from rules.conditions import ConditionTerms
from rules.limits import SheetError
from rules.magic.books import School
from rules.magic.spells import Spell
from rules.numbered import total_of
from rules.outcome import OnlyWords
from rules.sentences import Phrase
from rules.stones import ABILITIES
from rules.table import (
    Apply,
    BaseEvent,
    BaseRequest,
    Evening,
    HeroSheet,
    Progress,
    Prompt,
    Record,
    Result,
    Roll,
    Sheet,
    Table,
    ThrowRecord,
    events,
    faces_told,
    joined_to,
    progress,
    prompt_for,
    result_with,
    secret_conditions,
    total_thrown,
    waiting,
    without_conditions,
)

# How far back the live state looks. Older throws are in the history.
RECENT_RECORDS = 40
_USUAL_SIDES = ("Attacker", "Defender")
_RECENT_EVENTS = 200
_BACKLASH = ("mishap", "doom", "risk")
_HARM = ("wounds", "hits", "damage", "dooms")


@dataclass(frozen=True)
class Settled:
    """A request that the event `id` settled."""

    id: int
    request: BaseRequest
    verdict: Verdict


class TableView:
    """The table as the game master knows it or, unless `master`, as everyone else does."""

    def __init__(
        self,
        number: int,
        evening: Evening[Table],
        stamps: Mapping[int, Stamp],
        master: bool,
        forecasts: Forecasts,
        campaign: str,
    ) -> None:
        self._forecasts, self._campaign = forecasts, campaign
        self._evening, self._table, self._stamps = evening, evening.table, stamps
        self._open_sheets = {sheet.id for sheet in self._table.sheets if not sheet.monster}
        self.number, self.master = number, master
        self.settings = self._table.settings
        self.spellbook = self._table.spellbook if master else None
        self.flags = self._table.flags if master else ()
        self.undoable = evening.undoable if master else None
        self.redoable = evening.redoable if master else None
        self.bestiary = self._table.bestiary if master else ()
        self.rooms = self._table.rooms if master else ()
        self.wandering = self._table.wandering if master else ""
        self.face_names = self._table.face_names

    @cached_property
    def characters(self) -> list[Character]:
        return [
            Character(
                id=sheet.id,
                name=sheet.name,
                monster=sheet.monster,
                game=self._table.games.of(sheet).name,
                health=sheet.health(self.settings),
                conditions=sheet.conditions,
                sheet=sheet if self._may_read(sheet.id) else None,
                terms={
                    name: terms if self._may_read(sheet.id) else _as_seen(terms)
                    for name, terms in sheet.condition_terms.items()
                },
                hidden=bool(sheet.hidden),
                in_play=self._table.in_play(sheet),
                school=self._school_of(sheet) if self._may_read(sheet.id) else None,
            )
            for sheet in map(self._as_known, self._table.sheets)
            if self._may_see(bool(sheet.hidden))
        ]

    def _as_known(self, sheet: Sheet) -> Sheet:
        secret = () if self.master else secret_conditions(sheet)
        return without_conditions(sheet, secret) if secret else sheet

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        spells = self._table.spellbook.spells
        return tuple(each for each in spells if self._may_see(bool(each.secret)))

    @cached_property
    def spell_families(self) -> dict[str, list[Spell]]:
        """Each spell with its variants, under its name."""
        shown, families = {each.name for each in self.spells}, dict[str, list[Spell]]()
        for spell in self.spells:
            family = self._table.spellbook.family(spell)
            families.setdefault(family if family in shown else spell.name, []).append(spell)
        return families

    @cached_property
    def schools(self) -> dict[str, School]:
        """By casefolded name. Players get no secret spells in them, and no mishaps or dooms."""
        book, shown = self._table.spellbook, {}
        for school in book.schools:
            if self.master:
                shown[school.name.casefold()] = school
            elif self._table.is_open_school(school.name):
                spells = tuple(filter(book.is_public, school.spells))
                shown[school.name.casefold()] = replace(school, spells=spells, mishaps=(), dooms=())
        return shown

    def _school_of(self, sheet: Sheet) -> School | None:
        return self.schools.get(sheet.school.casefold()) if isinstance(sheet, HeroSheet) else None

    def knows(self, sheet: HeroSheet, spell: Spell) -> bool:
        return self._table.knows(sheet, spell)

    def unruled(self, request: int) -> tuple[Result, list[OnlyWords]] | None:
        """The cast that the verdict of `request` is of, or rules on, with its parts still open."""
        ruled = set[tuple[str, int]]()
        for result in self._evening.latest(RECENT_RECORDS) if self.master else ():
            if not isinstance(result, Result):
                continue
            rules_on = result.request.rules_on if isinstance(result.request, Apply) else {}
            ruled.update(rules_on.items())
            if result.request_id == request and rules_on:
                (request,) = rules_on.values()
            elif result.request_id == request:
                words = result.outcome.only_words
                return result, [each for each in words if (each.part, request) not in ruled]
        return None

    def character(self, who: int | None) -> Character | None:
        return next((each for each in self.characters if each.id == who), None)

    @cached_property
    def fight(self) -> FightView | None:
        return fight_view(self._table, self.characters)

    def removed(self) -> list[tuple[int, str]]:
        """The names of sheets lately removed, each after the event to undo to bring it back."""
        gone = self._evening.removed(_RECENT_EVENTS if self.master else 0)
        return [(id, sheet.name) for id, sheet in gone]

    @cached_property
    def requests(self) -> dict[int, BaseRequest]:
        """Those that wait, by id."""
        return {id: each.play.pending.request for id, each in self._progress.items()}

    @cached_property
    def queue(self) -> list[Prompt]:
        return [self._prompt(each) for each in self._progress.values()]

    @cached_property
    def _progress(self) -> dict[int, Progress]:
        seen = (each for each in waiting(self._table) if self._may_see(each.secret))
        return {each.id: progress(self._table, each) for each in seen}

    def next_up(self, secret: bool = False) -> Prompt | None:
        """What the next throw in the open, or in secret, is for."""
        open_to_dice = (each for each in self.queue if each.state != "doubtful")
        return next((each for each in open_to_dice if each.secret == secret), None)

    def last_throw_for(self, prompt: Prompt) -> int | None:
        """The latest throw that landed for the step that `prompt` is at."""
        reached = self._progress[prompt.request]
        landed = reached.play.pending.landed(reached.step.key)
        return landed[-1].id if landed else None

    def thrown_with(self, prompt: Prompt) -> tuple[str, int] | None:
        """Who may throw at the same time, and how many dice, at a table that has sides."""
        reached = self._progress[prompt.request]
        pair = reached.shared_by if self.settings.sides and not prompt.secret else None
        return (pair[1].name, reached.play.lacking(pair[1])) if pair else None

    def names_used(self, who: int) -> list[str]:
        """The stats or skills that `who` has been asked for tonight, in this viewer's sight."""
        results = (each for each in self._evening.records() if isinstance(each, Result))
        requests = [
            *(each.request for each in self._table.queue if self._may_see(each.secret)),
            *(r.request for r in results if self._may_see(r.secret)),
        ]
        return sorted({s.uses for each in requests for s in each.sides if s.who == who} - {""})

    def latest_result(self, records: int = RECENT_RECORDS) -> Result | None:
        """Among the latest `records` of the history. Show only its `verdict`."""
        results = (each for each in self._evening.latest(records) if isinstance(each, Result))
        return next((each for each in results if self._may_see(each.secret)), None)

    @cached_property
    def settled(self) -> Settled | None:
        result = self.latest_result()
        return Settled(result.id, result.request, self.verdict(result)) if result else None

    def just_fixed(self) -> Settled | None:
        """The verdict of the throw that was last put right, until play goes on. It has that id."""
        for id, event in islice(self._evening.events(), RECENT_RECORDS):
            if isinstance(event, events.DieFix):
                result = result_with(event.throw, self._evening.records())
                if not result or not self._may_see(result.secret):
                    return None
                return Settled(id, result.request, self.verdict(result))
            if isinstance(
                event, events.Throw | events.QueueEvent | events.Attach | events.Amendment
            ):
                return None
        return None

    def together(self, id: int) -> tuple[Entry, str]:
        """A throw that this viewer sees with the plain ones that it joins, and all that aloud."""
        last = self._evening.throw(id)
        parts = [*joined_to(last.joins, self._evening.records()), last]
        dice = tuple(die for part in parts if self._may_see(part.secret) for die in part.dice)
        said = self._table.dice_words(dice, last.total)
        words = Phrase(last.words, last.words) if last.total and last.request else said
        whole = self._entry(replace(last, dice=dice, words=words.text), None, pictured=False)
        return whole, words.spoken

    @cached_property
    def rethrow(self) -> int | None:
        """The plain throw, in everyone's sight, whose new dice come before any request's."""
        throw = thrown_again(self._evening)
        return throw.id if throw else None

    def owed(self, id: int) -> int:
        """The dice that a plain throw in this viewer's sight waits to have thrown again."""
        return owed(self._evening.throw(id), self._evening)

    def usable_total(self, throw: int) -> int | None:
        """What the throw would harm or heal, if it has a total by now that this viewer may know."""
        try:
            total, secret = total_thrown(throw, self._evening.records)
        except RuleError:
            return None
        return (
            total
            if self._may_see(secret) and self._may_see(self._evening.throw(throw).secret)
            else None
        )

    def verdict(self, result: Result) -> Verdict:
        outcome = result.outcome
        tells_stats = not (outcome.dice_only or self._open_sheets.issuperset(result.request.sheets))
        told = (
            each if self._may_read(each.private_to) else each.public for each in outcome.remarks
        )
        remarks = [each for each in told if each]
        fates = [each for each in (*outcome.sentences, *remarks) if each.fated is not None]
        harmed = [each.who for each in outcome.effects if each.what in _HARM and each.by > 0]
        ill = not self._open_sheets.isdisjoint([*harmed, *(each.fated for each in fates)])
        return Verdict(
            request=result.request_id,
            title=self._title(result.request, result.title, result.public_title),
            result=outcome.result,
            verdict=outcome.verdict,
            amount=outcome.amount,
            working=outcome.working if self._may_see(tells_stats) else (),
            notes=tuple(each.text for each in remarks),
            throws=result.throws,
            secret=result.secret,
            tells_stats=tells_stats,
            sentences=tuple(each.text for each in outcome.sentences),
            spoken=(
                " ".join(each.spoken for each in outcome.sentences),
                *(each.spoken for each in remarks),
            ),
            backlash=tuple(e.text for e in remarks if e.code in _BACKLASH and e.fated is None),
            headline=tuple(each.text for each in fates),
            tone="bad" if ill else "good" if fates else "",
        )

    def entries(self, records: int | None = None) -> Iterator[Entry]:
        """The throws among the latest `records` of the history, newest first."""
        return self._entries(self._evening.latest(records))

    def entries_before(self, id: int) -> Iterator[Entry]:
        """By falling id, which `entries` is not once a throw has been moved to a later request."""
        records = self._evening.records(by_id=True)
        return self._entries(each for each in records if isinstance(each, Result) or each.id < id)

    def waiting_throws(self, ids: Iterable[int]) -> list[Entry]:
        """Throws for requests that have no verdict yet, however old, newest first."""
        throws = map(self._evening.throw, sorted(set(ids) - self._evening.carried, reverse=True))
        return list(self._entries(throws))

    def carried_words(self, prompt: Prompt) -> str:
        """What the first of its doubtful throws showed, if that is of a sealed evening."""
        id, pending = prompt.doubtful[0], self._progress[prompt.request].play.pending
        landed = [t for t in pending.throws if t.id == id and self._may_see(t.secret)]
        dice = [die for each in landed for die in each.dice]
        return self._table.dice_words(dice).text if dice and id in self._evening.carried else ""

    def sealed(self, kept: SealedEntry) -> Entry | None:
        """A throw of an earlier evening, as this viewer knew it when that was sealed."""
        if not self._may_see(kept.whole.secret):
            return None
        entry = kept.whole if self.master else kept.for_players
        ours = kept.whole.campaign == self._campaign
        return entry.model_copy(update={"names": self.face_names}) if ours else entry

    def in_todays_words(self, entry: Entry) -> Entry:
        """For a throw of this campaign whose abilities may have been renamed since."""
        if not (entry.names and entry.counts.keys() & {*ABILITIES}):
            return entry
        named = (d.model_copy(update={"name": entry.names.get(d.face, d.name)}) for d in entry.dice)
        counted = (die for die in entry.dice if die.counts)
        dice = [Die(d.face, d.mark, is_not=entry.told, shape=d.shape or "") for d in counted]
        words = self._table.dice_words(dice).text
        return entry.model_copy(update={"dice": tuple(named), "words": words})

    def refusal(self, error: RuleError) -> str:
        if isinstance(error, SheetError) and not self._may_read(error.sheet):
            return "That cannot be asked of this monster. Pick another way, or ask the game master."
        return str(error)

    def allows(self, action: Action) -> bool:
        """Whether to offer `action` to this viewer."""
        try:
            if isinstance(action, BaseEvent):
                action.check(self._table)
            return self.master or players_may(action, self._evening)
        except RuleError:
            return False

    def _may_see(self, secret: bool) -> bool:
        return self.master or not secret

    def _may_read(self, who: int | None) -> bool:
        """A sheet that has been removed may have been a monster's."""
        return self.master or who is None or who in self._open_sheets

    def _title(self, request: BaseRequest, whole: str, public: str) -> str:
        return whole if self._may_read(request.actor) else public or whole

    def _odds(self, odds: Odds) -> Odds:
        return odds if all(map(self._may_read, odds.spread_tells)) else replace(odds, spread={})

    def _prompt(self, reached: Progress) -> Prompt:
        whole, step, play = prompt_for(reached), reached.step, reached.play
        own = self._may_read(whole.who)
        # The odds from here on would give secret dice away.
        in_sight = self._may_see(any(each.secret for each in play.pending.throws))
        return Prompt(
            request=whole.request,
            title=self._title(play.pending.request, play.title, play.public_title),
            state=whole.state,
            who=whole.who,
            name=whole.name,
            dice=whole.dice if own or not whole.options else 0,
            seen=whole.seen,
            why=whole.why if own else step.public_why or whole.why,
            secret=whole.secret,
            throws=whole.throws,
            doubtful=whole.doubtful,
            options=whole.options if own else (),
            showing=whole.showing if in_sight else (),
            marks=whole.marks,
            letters=whole.letters if own else "",
            step=whole.step,
            faces=whole.faces,
            shapes=whole.shapes,
            _forecast=lambda: map(self._odds, self._forecasts.of(play)) if in_sight else (),
            _needed=step.needed,
        )

    def _entries(self, history: Iterable[Record]) -> Iterator[Entry]:
        """In `history`, each result comes before the throws that it settles."""
        results: dict[int, Result] = {}
        for record in history:
            if not self._may_see(record.secret):
                continue
            if isinstance(record, Result):
                results |= dict.fromkeys(record.throws, record)
            else:
                yield self._entry(record, results.get(record.id))

    def _entry(self, throw: ThrowRecord, result: Result | None, pictured: bool = True) -> Entry:
        stamp = self._stamps[throw.id]
        seen = stamp.seen if pictured else None
        return Entry(
            id=throw.id,
            evening=self.number,
            at=stamp.at,
            source="demo" if stamp.seen and stamp.seen.demo else throw.source,
            who=throw.who,
            name=throw.name,
            why=throw.why if self._may_read(throw.who) else throw.public_why or throw.why,
            request=throw.request,
            secret=throw.secret,
            sure=throw.sure,
            counts=throw.counts,
            words=throw.words,
            dice=shown_dice(throw.dice, seen, self._table.face_names),
            picture=picture_of(seen) if seen else None,
            outcome=self.verdict(result) if result else None,
            sides=throw.sides
            or (_USUAL_SIDES if any(d.side is not None for d in throw.dice) else ()),
            told=faces_told(throw.dice),
            total=_total(throw, result),
            summed=throw.total,
            joins=throw.joins,
            round=throw.round,
            order=throw.order,
            campaign=self._campaign if self.master else "",
            kind=throw.kind,
            names=dict(self.face_names),
        )


def _total(throw: ThrowRecord, result: Result | None) -> int | None:
    """The throw that settles a roll has the total of that."""
    if result and isinstance(result.request, Roll) and throw.id == max(result.throws):
        return result.outcome.amount
    numbered = throw.total or any(die.shape and die.counts for die in throw.dice)
    return total_of(throw.dice) if numbered else None


def _as_seen(terms: ConditionTerms) -> ConditionTerms:
    """Its length shows, and whether it stops its sufferer, but not the dice that it changes."""
    return replace(terms, dice={}, every_throw=0, least_dice=0, counting=False)

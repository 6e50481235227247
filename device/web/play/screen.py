"""What the table view puts in front of people, and what it says aloud."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from device.game.entries import Entry, Verdict
from device.game.permissions import Throwing
from device.game.visibility import RECENT_RECORDS, Settled, TableView
from device.web.play.games import GAME_PAGES
from device.web.play.turn import TurnCard, turn_card
from rules.sentences import counted
from rules.table import Accept, Attach, BaseEvent, BaseRequest, Prompt, Repeat


class News(NamedTuple):
    """`about` is an event's id, which makes two equal throws two pieces of news."""

    about: int
    words: str
    secret: bool


@dataclass(frozen=True)
class Screen:
    """`latest` is the last throw, `earlier` the rest of its request, and `held` any other throws
    that must be put right before a verdict can come. `past` means that a new request or turn came.
    `actors` names, for each request, the side whose odds are shown. `offers` are the game's own
    buttons beside the verdict. `can_throw` and `can_accept` hold the ids of requests, and
    `take_back` the throw to take back from each. `partners` gives, for a request, who may throw at
    the same time and how many dice. `plain` is a plain `latest` with the throws that it joins, and
    `owed` how many of its dice are to be thrown again.
    """

    queue: list[Prompt]
    actors: dict[int, str]
    prompt: Prompt | None
    partners: dict[int, tuple[str, int]]
    verdict: Verdict | None
    latest: Entry | None
    plain: Entry | None
    owed: int
    earlier: list[Entry]
    held: list[Entry]
    past: bool
    can_repeat: bool
    offers: list[tuple[str, BaseEvent]]
    can_throw: set[int]
    can_accept: set[int]
    take_back: dict[int, int]
    news: list[News]
    turn: TurnCard | None

    @property
    def wants_dice(self) -> bool:
        return self.prompt is not None and self.prompt.state in ("throw", "too-many", "unfit")


def screen_of(view: TableView) -> Screen:
    queue, prompt = view.queue, view.next_up()
    entries = list(view.entries(RECENT_RECORDS))
    settled, latest = _foremost(view, entries)
    if view.rethrow:
        settled, latest = None, view.waiting_throws([view.rethrow])[0]
    stuck = {id for each in queue for id in _needing_a_look(each, view)}
    held = view.waiting_throws(id for id in stuck if not latest or id != latest.id)
    shown, verdict = settled or latest, settled.verdict if settled else None
    plain, spoken = view.together(latest.id) if latest else (None, "")
    begun = [each for each in queue if each.throws]
    last = {each.request: view.last_throw_for(each) for each in begun}
    asked = prompt.request if prompt and not prompt.throws else 0
    return Screen(
        queue=queue,
        actors={id: _actor(request, view) for id, request in view.requests.items()},
        prompt=prompt,
        partners={each.request: other for each in queue if (other := view.thrown_with(each))},
        verdict=verdict,
        latest=latest,
        plain=plain if latest and not latest.request else None,
        owed=view.owed(latest.id) if latest and not latest.request else 0,
        earlier=[each for each in _earlier(latest, entries) if each.id not in stuck],
        held=held,
        past=bool(
            shown
            and not view.rethrow
            and max(asked, view.fight.since if view.fight else 0) > shown.id
        ),
        can_repeat=bool(settled and _can_repeat(settled, view)),
        offers=_offers(settled, view) if settled else [],
        can_throw={each.request for each in queue if view.allows(Throwing(each.request))},
        can_accept={each.request for each in begun if view.allows(Accept(each.request))},
        take_back={id: throw for id, throw in last.items() if throw and view.allows(Attach(throw))},
        news=_news(view, verdict, latest, spoken, held),
        turn=turn_card(view),
    )


def _foremost(view: TableView, entries: list[Entry]) -> tuple[Settled | None, Entry | None]:
    """The verdict and the throw to show. A question about the last throw is never displaced."""
    latest, fixed = entries[0] if entries else None, view.just_fixed()
    settled = fixed or view.settled
    if not (settled and latest) or latest.request == settled.verdict.request:
        return settled, latest
    if not fixed and latest.id > settled.id:
        return None, latest
    if fixed and not latest.sure:
        return settled, latest
    return settled, next((each for each in entries if each.id in settled.verdict.throws), None)


def _earlier(latest: Entry | None, entries: list[Entry]) -> Iterator[Entry]:
    """The rest of its request, and the throws that it goes on from."""
    joins = latest.joins if latest else None
    for entry in entries if latest else ():
        if entry.id == joins:
            joins = entry.joins
            yield entry
        elif latest and entry is not latest and latest.request and entry.request == latest.request:
            joins = joins or entry.joins
            yield entry


def _news(
    view: TableView, verdict: Verdict | None, latest: Entry | None, dice: str, held: list[Entry]
) -> list[News]:
    """For a screen reader or a voice. A page reads out what is new to it."""
    news = []
    if verdict:
        words = " ".join(map(_with_a_pause, verdict.spoken))
        news.append(News(verdict.request, words, verdict.secret))
    elif latest:
        thrown = f"{latest.name} threw {dice}." if latest.name else f"{dice}."
        news.append(News(latest.id, thrown, latest.secret))
    for entry in (*held, latest):
        if entry and not entry.sure:
            look = "Whose is the ringed die?" if entry.unplaced else "A die needs a look."
            words = "Was that a throw?" if entry.in_question else look
            news.append(News(entry.id, words, entry.secret))
    if fight := view.fight:
        ended = (f"{name} is no longer {condition}." for name, condition in fight.ended)
        missed = (f"{name} misses a turn: {condition}." for name, condition in fight.missed)
        news += [News(fight.round, words, secret=False) for words in (*ended, *missed)]
        if fight.actor:
            news.append(News(fight.round, f"{fight.actor.name}'s turn.", secret=False))
    if view.rethrow:
        again = counted(view.owed(view.rethrow), "die", "dice")
        news.append(News(view.rethrow, f"Throw {again} again.", secret=False))
    elif prompt := view.next_up():
        news.append(News(prompt.request, prompt.words, secret=False))
    return news


def _with_a_pause(words: str) -> str:
    return words if words.endswith((".", "!")) else f"{words}."


def _actor(request: BaseRequest, view: TableView) -> str:
    """Whose chances the odds are: the side that a request names first."""
    for role, side in request.roles.items():
        named = side.name or next((c.name for c in view.characters if c.id == side.who), "")
        return named or {"side": "", "first": "First side"}.get(role, role.capitalize())
    return ""


def _needing_a_look(prompt: Prompt, view: TableView) -> tuple[int, ...]:
    wrong = view.last_throw_for(prompt) if prompt.state in ("too-many", "unfit") else None
    return (*prompt.doubtful, wrong) if wrong else prompt.doubtful


def _can_repeat(settled: Settled, view: TableView) -> bool:
    """In a fight, an attack comes again with the turn. Nobody acts on or for the fallen."""
    request = settled.request
    if not request.repeatable or (view.fight and request.takes_turn):
        return False
    named = map(view.character, request.sheets)
    standing = all(each and not each.health.fallen for each in named)
    return standing and view.allows(Repeat(settled.verdict.request))


def _offers(settled: Settled, view: TableView) -> list[tuple[str, BaseEvent]]:
    game = next(each for each in GAME_PAGES.values() if type(settled.request) in each.rules.scripts)
    return [(label, event) for label, event in game.offers(view, settled) if view.allows(event)]

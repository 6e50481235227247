"""What the table view puts in front of people, and what it says aloud."""

from dataclasses import dataclass
from typing import NamedTuple

from device.game.entries import Entry, Verdict
from device.game.permissions import Throwing
from device.game.visibility import RECENT_RECORDS, Settled, TableView
from device.web.play.games import GAME_PAGES
from rules.table import Accept, Attach, Prompt, Repeat
from rules.table.engine.events import BaseEvent
from rules.table.engine.requests import BaseRequest


class News(NamedTuple):
    """`about` is an event's id, which makes two equal throws two pieces of news."""

    about: int
    words: str
    secret: bool


@dataclass(frozen=True)
class Screen:
    """`latest` is the last throw, `earlier` the rest of its request, and `held` any other throws
    that must be put right before a verdict can come. `past` means that a new request came since.
    `actors` names, for each request, the side whose odds are shown. `offers` are the game's own
    buttons beside the verdict. `can_throw`, `can_accept` and `can_take_back` hold the ids of
    requests.
    """

    queue: list[Prompt]
    actors: dict[int, str]
    prompt: Prompt | None
    verdict: Verdict | None
    latest: Entry | None
    earlier: list[Entry]
    held: list[Entry]
    past: bool
    can_repeat: bool
    offers: list[tuple[str, BaseEvent]]
    can_throw: set[int]
    can_accept: set[int]
    can_take_back: set[int]
    news: list[News]

    @property
    def wants_dice(self) -> bool:
        return self.prompt is not None and self.prompt.state in ("throw", "too-many", "unfit")


def screen_of(view: TableView) -> Screen:
    queue, prompt, settled = view.queue, view.next_up(), view.settled
    entries = list(view.entries(RECENT_RECORDS))
    latest = entries[0] if entries else None
    if settled and latest and latest.id not in settled.verdict.throws:
        if latest.id > settled.id:
            settled = None
        else:
            latest = next((each for each in entries if each.id in settled.verdict.throws), None)
    stuck = {id for each in queue for id in _needing_a_look(each)} - {latest and latest.id}
    if not stuck.issubset(entry.id for entry in entries):
        entries = list(view.entries())
    request = latest and latest.request
    earlier = [e for e in entries if request and e.request == request and e is not latest]
    held = [entry for entry in entries if entry.id in stuck]
    shown, verdict = settled or latest, settled.verdict if settled else None
    begun = [each for each in queue if each.throws]
    return Screen(
        queue=queue,
        actors={id: _actor(request, view) for id, request in view.requests.items()},
        prompt=prompt,
        verdict=verdict,
        latest=latest,
        earlier=[e for e in earlier if latest and e.id not in {latest.id, *stuck}],
        held=held,
        past=bool(prompt and shown and prompt.request > shown.id and not prompt.throws),
        can_repeat=bool(settled and _can_repeat(settled, view)),
        offers=_offers(settled, view) if settled else [],
        can_throw={each.request for each in queue if view.allows(Throwing(each.request))},
        can_accept={each.request for each in begun if view.allows(Accept(each.request))},
        can_take_back={each.request for each in begun if view.allows(Attach(each.throws[-1]))},
        news=_news(view, verdict, latest, held),
    )


def _news(
    view: TableView, verdict: Verdict | None, latest: Entry | None, held: list[Entry]
) -> list[News]:
    """For a screen reader or a voice. A page reads out what is new to it."""
    news = []
    if verdict:
        words = " ".join(map(_with_a_pause, verdict.spoken))
        news.append(News(verdict.request, words, verdict.secret))
    elif latest:
        dice = view.dice_words(latest.counts).spoken
        thrown = f"{latest.name} threw {dice}." if latest.name else f"{dice}."
        news.append(News(latest.id, thrown, latest.secret))
    for entry in (*held, latest):
        if entry and not entry.sure:
            words = "Was that a throw?" if entry.in_question else "A die needs a look."
            news.append(News(entry.id, words, entry.secret))
    if prompt := view.next_up():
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


def _needing_a_look(prompt: Prompt) -> tuple[int, ...]:
    return prompt.doubtful + (prompt.throws[-1:] if prompt.state in ("too-many", "unfit") else ())


def _can_repeat(settled: Settled, view: TableView) -> bool:
    return settled.request.repeatable and view.allows(Repeat(settled.verdict.request))


def _offers(settled: Settled, view: TableView) -> list[tuple[str, BaseEvent]]:
    game = next(each for each in GAME_PAGES.values() if type(settled.request) in each.rules.scripts)
    return [(label, event) for label, event in game.offers(view, settled) if view.allows(event)]

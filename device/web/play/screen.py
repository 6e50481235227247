"""What the table view puts in front of people, and what it says aloud."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from device.game.entries import Entry, Verdict
from device.game.visibility import RECENT_RECORDS, Settled, TableView
from device.web.play.turn import turn_news, turn_words
from rules.sentences import counted
from rules.table import Duel, Prompt


class News(NamedTuple):
    """`about` is an event's id, which makes two equal throws two pieces of news."""

    about: int
    words: str
    secret: bool


@dataclass(frozen=True)
class Screen:
    """`latest` is the last throw, `earlier` the rest of its request, and `held` any other throws
    that must be put right before the `doubtful` requests or the `prompt` can go on. `past` means
    that a new request or turn came, and `passed_over` that it left a duel unanswered. `plain` is a
    plain `latest` with the throws that it joins, and `owed` how many of its dice are to be thrown
    again.
    """

    prompt: Prompt | None
    doubtful: list[Prompt]
    settled: Settled | None
    latest: Entry | None
    plain: Entry | None
    owed: int
    earlier: list[Entry]
    held: list[Entry]
    past: bool
    passed_over: bool
    news: list[News]

    @property
    def verdict(self) -> Verdict | None:
        return self.settled.verdict if self.settled else None

    @property
    def needs_a_look(self) -> bool:
        """Whether some dice must be put right, which matters more than the figures."""
        unsure = self.latest and not (self.latest.sure or self.past)
        wrong = self.prompt and self.prompt.state in ("too-many", "unfit")
        return bool(unsure or wrong or self.held)


def screen_of(view: TableView) -> Screen:
    prompt, entries = view.next_up(), list(view.entries(RECENT_RECORDS))
    settled, latest = _foremost(view, entries)
    if view.rethrow:
        settled, latest = None, view.waiting_throws([view.rethrow])[0]
    asked = prompt.request if prompt and not prompt.throws else 0
    moved_on = max(asked, view.fight.since if view.fight else 0)
    left = _unanswered_duels(view, max(moved_on, entries[0].id if entries else 0))
    queue = [each for each in view.queue if each.request not in left]
    stuck = {id for each in queue for id in _needing_a_look(each, view)}
    held = view.waiting_throws(id for id in stuck if not latest or id != latest.id)
    shown, verdict = settled or latest, settled.verdict if settled else None
    plain, spoken = view.together(latest.id) if latest else (None, "")
    return Screen(
        prompt=prompt,
        doubtful=[each for each in queue if each.state == "doubtful"],
        settled=settled,
        latest=latest,
        plain=plain if latest and not latest.request else None,
        owed=view.owed(latest.id) if latest and not latest.request else 0,
        earlier=[each for each in _earlier(latest, entries) if each.id not in stuck],
        held=held,
        past=bool(shown and not view.rethrow and moved_on > shown.id),
        passed_over=bool(latest and latest.request in left),
        news=_news(view, verdict, latest, spoken, held),
    )


def _unanswered_duels(view: TableView, now: int) -> set[int]:
    """Those that play has gone on without. Nobody asked for them, and History can settle them."""
    duels = (each for each in view.queue if isinstance(view.requests[each.request], Duel))
    return {each.request for each in duels if each.state == "doubtful" and max(each.throws) < now}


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
        told = (*turn_news(fight), f"{turn_words(fight)}.")
        news += [News(fight.round, words, secret=False) for words in told]
    if view.rethrow:
        again = counted(view.owed(view.rethrow), "die", "dice")
        news.append(News(view.rethrow, f"Throw {again} again.", secret=False))
    elif prompt := view.next_up():
        news.append(News(prompt.request, prompt.words, secret=False))
    return news


def _with_a_pause(words: str) -> str:
    return words if words.endswith((".", "!")) else f"{words}."


def _needing_a_look(prompt: Prompt, view: TableView) -> tuple[int, ...]:
    wrong = view.last_throw_for(prompt) if prompt.state in ("too-many", "unfit") else None
    return (*prompt.doubtful, wrong) if wrong else prompt.doubtful

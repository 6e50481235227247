"""What the table view puts in front of people, and what it says aloud."""

import re
from dataclasses import dataclass, fields
from typing import NamedTuple

from device.game import Moment
from device.game.entries import Entry, Verdict
from device.game.intake import Intake
from device.game.visibility import RECENT_RECORDS, next_up, prompts_for
from rules.faces import SYMBOLS
from rules.outcome import counted
from rules.table import (
    Check,
    Opposed,
    Prompt,
    Request,
    Result,
    Side,
    StonesSheet,
    StonesSide,
    Strike,
    Survival,
    Table,
)
from rules.table.engine.moves import xp_free
from rules.table.requests import sheets_in

_COUNTED_SYMBOL = re.compile(rf"(\d+) ({'|'.join(SYMBOLS.values())})")
_FACE_OF = {symbol: face for face, symbol in SYMBOLS.items()}


class News(NamedTuple):
    """`about` is an event's id, which makes two equal throws two pieces of news."""

    about: int
    words: str
    secret: bool


@dataclass(frozen=True)
class Screen:
    """`latest` is the last throw, `earlier` the rest of its request, and `held` any other throws
    that must be put right before a verdict can come. `past` means that a new request came since.
    `actors` names, for each request, the side whose odds are shown.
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
    can_spend_xp: list[StonesSheet]

    @property
    def news(self) -> list[News]:
        """For a screen reader or a voice. A page reads out what is new to it."""
        news, verdict, latest = [], self.verdict, self.latest
        if verdict:
            ended = verdict.verdict if verdict.verdict[-1:] in ".!" else f"{verdict.verdict}."
            words = _spoken(" ".join((ended, *verdict.notes)))
            news.append(News(verdict.request, words, verdict.secret))
        elif latest:
            thrown = f"{latest.name} threw {latest.words}." if latest.name else f"{latest.words}."
            news.append(News(latest.id, _spoken(thrown), latest.secret))
        for entry in (*self.held, latest):
            if entry and not entry.sure:
                news.append(News(entry.id, "A die needs a look.", entry.secret))
        if self.prompt:
            news.append(News(self.prompt.request, self.prompt.words, secret=False))
        return news


def screen_of(now: Moment, master: bool) -> Screen:
    queue = prompts_for(now.table, master)
    prompt = next_up(queue)
    entries = list(now.entries(master, RECENT_RECORDS))
    latest = entries[0] if entries else None
    result = now.result(master, RECENT_RECORDS)
    if result and latest and latest.id > result.id and latest.id not in result.throws:
        result = None
    if result and latest and latest.id not in result.throws:
        latest = next((entry for entry in entries if entry.id in result.throws), None)
    stuck = {id for each in queue for id in _needing_a_look(each)} - {latest and latest.id}
    if not stuck.issubset(entry.id for entry in entries):
        entries = list(now.entries(master))
    request = latest and latest.request
    earlier = [e for e in entries if request and e.request == request and e is not latest]
    shown = result or latest
    return Screen(
        queue=queue,
        actors={each.id: _actor(each.request, now.table) for each in now.table.queue},
        prompt=prompt,
        verdict=now.verdict(result, master) if result else None,
        latest=latest,
        earlier=[e for e in earlier if latest and e.id not in {latest.id, *stuck}],
        held=[entry for entry in entries if entry.id in stuck],
        past=bool(prompt and shown and prompt.request > shown.id and not prompt.throws),
        can_repeat=bool(result and not isinstance(result.request, Survival)),
        can_spend_xp=_with_xp(result, now.table, master) if result else [],
    )


def dice_advice(table: Table, intake: Intake) -> str:
    """A warning when the camera's dice set would misread, or cannot read, the chosen game."""
    settings, name = table.settings, intake.readers.dice_set.name
    if settings.game == "stones":
        return "" if intake.can_show("stones") else "Teach the camera your stones dice first."
    if settings.combat == "cthulhu-wars" and name in ("auto", "d6"):
        return (
            f"The “{name}” dice set counts a blank or a 1 as a kill, where Cthulhu Wars misses. "
            "Teach your dice, or choose cthulhu-d6, under Master."
        )
    if settings.backlash == "pips" and not intake.can_show("pips"):
        return f"Classic magic needs numbers, and the “{name}” dice set has none."
    return ""


def _actor(request: Request, table: Table) -> str:
    """Whose chances the odds are: the side that a request names first."""
    role = fields(request)[0].name
    side = getattr(request, role)
    if not isinstance(side, Side | StonesSide):
        return ""
    named = side.name or next((each.name for each in table.sheets if each.id == side.who), "")
    return named or {"side": "", "first": "First side"}.get(role, role.capitalize())


def _needing_a_look(prompt: Prompt) -> tuple[int, ...]:
    return prompt.doubtful + (prompt.throws[-1:] if prompt.state in ("too-many", "unfit") else ())


def _with_xp(result: Result, table: Table, master: bool) -> list[StonesSheet]:
    if not isinstance(result.request, Check | Opposed | Strike | Survival):
        return []
    sheets = (each for each in table.sheets if each.id in sheets_in(result.request))
    return [
        sheet
        for sheet in sheets
        if isinstance(sheet, StonesSheet)
        and xp_free(table, sheet)
        and (master or not sheet.monster)
    ]


def _spoken(text: str) -> str:
    return _COUNTED_SYMBOL.sub(lambda found: counted(int(found[1]), _FACE_OF[found[2]]), text)

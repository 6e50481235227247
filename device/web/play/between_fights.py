"""What the game master is offered on the Table tab while nobody takes turns."""

from typing import NamedTuple

from device.game.presets import bestiary
from device.game.visibility import TableView
from device.web.play.features import features_of
from device.web.play.games import GAME_PAGES
from device.web.play.rooms import rooms_of
from device.web.play.tools import Tool, sends
from device.web.play.turn import condition_ends
from rules.sentences import counted
from rules.table import PassRound, StartFight


class Suggestion(NamedTuple):
    words: str
    tool: Tool


def suggestions(view: TableView, idle: bool) -> list[Suggestion]:
    """The table is `idle` until something is thrown or asked for."""
    if view.fight or not view.master:
        return []
    found, standing = _rounds(view), [each for each in view.characters if each.standing]
    if features_of(view).quests and not all(each.monster for each in standing):
        found.append(Suggestion("", sends("next", "Start the quest", StartFight(exploring=True))))
    rooms = rooms_of(view)
    if revealed := [each for each in standing if each.monster and each.sheet and each.sheet.room]:
        start = sends("attack", "Start the fight", GAME_PAGES[view.settings.game].start_fight(view))
        words = f"{counted(len(revealed), 'monster')} in sight"
        found.append(Suggestion(words, start.styled("main")))
    elif idle and rooms:
        words = f"{counted(sum(bool(each.hidden) for each in rooms), 'room')} to explore"
        found.append(Suggestion(words, Tool("door", "See the rooms", {"tab": "prepare"})))
    elif idle and bestiary(view):
        fill = Tool("door", "Fill a room", {"tab": "prepare"})
        found.append(Suggestion("No monsters are placed yet", fill))
    return found


def _rounds(view: TableView) -> list[Suggestion]:
    """With no turns to count them, the game master says when a round has passed."""
    present = (each for each in view.characters if each.present)
    timed = [(c.name, name, t) for c in present for name, t in c.terms.items() if t.rounds]
    if not timed:
        return []
    words = few([f"{who}: {name}, {terms.length}" for who, name, terms in timed])
    done = " ".join(condition_ends(who, name) for who, name, terms in timed if terms.rounds == 1)
    tool = sends("next", "Next round", PassRound(), done=done, **{"every-tap": ""})
    return [Suggestion(words, tool.styled("upright"))]


def few(lines: list[str], most: int = 3) -> str:
    more = [f"and {len(lines) - most} more"] if lines[most:] else []
    return " · ".join(lines[:most] + more)

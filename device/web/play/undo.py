"""The game master's Undo and Redo, each named for what it would take back or bring back."""

from device.game.visibility import TableView
from device.web.filters import kind
from device.web.play.games import GAME_PAGES
from device.web.play.tools import Tool, sends
from rules.table import BaseEvent, Redo, StartFight, Undo

_NAMES = {
    **dict.fromkeys(("ask", "repeat"), "request"),
    **dict.fromkeys(("correct", "discard", "add-die", "confirm", "set-side"), "fix"),
    "choose": "choice",
    "attach": "move",
    "add-sheet": "new sheet",
    "add-sheets": "new sheets",
    "copy-sheet": "copy",
    "edit-sheet": "edit",
    "remove-sheet": "removal",
    "adjust": "adjustment",
    "change-settings": "rules change",
    "dismiss": "note",
    "set-template": "bestiary change",
    "add-condition": "condition",
    "end-condition": "cure",
    "heal-all": "healing",
    "start-fight": "start of fight",
    "order-turns": "turn order",
    "aim": "target",
    "end-turn": "end of turn",
    "end-fight": "end of fight",
    "add-thing": "new thing",
    "count-thing": "count",
    "note-rooms": "room note",
    "take-turn": "change of monster",
    **{tag: name for page in GAME_PAGES.values() for tag, name in page.event_names.items()},
}


def undo_tools(view: TableView) -> list[Tool]:
    tools = []
    if view.undoable:
        id, event = view.undoable
        tools.append(sends("undo", f"Undo {_called(event)}", Undo(id)))
    if view.redoable:
        tools.append(sends("redo", f"Redo {_called(view.redoable)}", Redo()))
    return tools


def _called(event: BaseEvent) -> str:
    if isinstance(event, StartFight) and event.exploring:
        return "start of quest"
    tag = kind(event)
    return _NAMES.get(tag, tag.replace("-", " "))

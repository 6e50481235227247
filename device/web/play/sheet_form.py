"""The part of a sheet's form that every game has."""

from collections.abc import Mapping
from dataclasses import dataclass

from device.game.visibility import TableView
from device.web.filters import data, kind
from device.web.play.features import features_of
from device.web.play.fields import Field, Text, Tick, only
from device.web.play.tools import Tool, sends
from rules.table import BaseSheet, RemoveSheet, SetTemplate


@dataclass(frozen=True)
class SheetForm:
    """`sending` are its attributes, and `at` is where its fields go in the event.

    `extras` are the fields beside the notes, under the heading `folded`.
    """

    title: str
    at: str
    sending: Mapping[str, str]
    weapons: bool
    folded: str
    extras: list[Field]
    readers: str
    tools: list[Tool]


def sheet_form(view: TableView, sheet: BaseSheet, in_bestiary: bool = False) -> SheetForm:
    has, placed = features_of(view), sheet.monster and not in_bestiary
    in_rooms = placed and (has.rooms or sheet.room)
    new = "kind of monster" if in_bestiary else "monster" if sheet.monster else has.sheet_word
    room = "Room" if sheet.id else "Room, which hides it until you reveal that"
    extras = only(
        (in_rooms, Text(room, "room", sheet.room)),
        (placed and sheet.id, Tick("Hidden from the players", "hidden", bool(sheet.hidden))),
        (
            view.master and sheet.id,
            Tick("A monster: players do not see its numbers", "monster", sheet.monster),
        ),
    )
    return SheetForm(
        title=sheet.name or f"New {new}",
        at="changes" if sheet.id else "sheet",
        sending={"data-post": "/api/v1/events", **_sending(view, sheet, in_bestiary)},
        weapons=has.gear or bool(sheet.weapons),
        folded="Room and notes" if in_rooms else "Notes",
        extras=extras,
        readers="only the game master reads" if sheet.monster else "every player can read",
        tools=[each.styled("quiet") for each in _tools(view, sheet)],
    )


def _sending(view: TableView, sheet: BaseSheet, in_bestiary: bool) -> dict[str, str]:
    if sheet.id:
        return {"data-body": data({"type": "edit-sheet", "who": sheet.id}), "data-changes": ""}
    new = {"type": kind(sheet), "monster": sheet.monster}
    if in_bestiary:
        return {"data-body": data({"type": "set-template", "sheet": new, "replaces": sheet.name})}
    sits = {} if view.master else {"data-then": "sit"}
    return {"data-body": data({"type": "add-sheet", "sheet": new}), **sits}


def _tools(view: TableView, sheet: BaseSheet) -> list[Tool]:
    gone = {"done": f"{sheet.name} is removed.", "offer": "#undo-offer"}
    if not (view.master and sheet.id):
        own = sheet in view.bestiary
        return [sends("close", "Remove", SetTemplate(replaces=sheet.name), **gone)] if own else []
    kept = f"{sheet.name} is in the bestiary."
    keep = sends("book", "Keep in the bestiary", SetTemplate(sheet), done=kept)
    remove = sends("close", "Remove", RemoveSheet(sheet.id), **gone)
    return [keep, remove] if sheet.monster else [remove]

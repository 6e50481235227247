"""The panels for one figure: its sheet, its things, its gold, and what it may be given."""

from typing import NamedTuple

from flask import Blueprint, request

from device.game.characters import Character
from device.game.visibility import TableView
from device.web.access import viewer
from device.web.play.emblems import emblems_of
from device.web.play.features import features_of
from device.web.play.panels import panel, readable, refuse_a_locked_view
from device.web.play.party import sheet_card
from rules.board_games.board_game import Ware
from rules.formulas import sign_of
from rules.table import AddThing, BaseEvent, EditSheet, Sheet, as_json
from rules.things import Thing

blueprint = Blueprint("things", __name__, url_prefix="/panels/sheets/<int:id>")
blueprint.before_request(refuse_a_locked_view)

_RETURNS = {
    "": "is gone",
    "rest": "comes back after a rest",
    "quest": "comes back with a new quest",
}


class Offer(NamedTuple):
    """One of the box's wares, with the event that gives it and, if affordable, that buys it."""

    name: str
    does: str
    gold: int
    give: dict[str, object]
    buy: dict[str, object] | None


def _sheet(id: int, view: TableView) -> Sheet:
    sheet = readable(id, view).sheet
    assert sheet
    return sheet


@blueprint.get("/figure")
def figure(id: int) -> str:
    """A player may look at a monster's health and conditions, but not at its sheet."""
    view = viewer()
    character = view.character(id) or readable(id, view)
    emblem = emblems_of(view.characters)[id]
    return panel("panels/figure.html", view, shown=sheet_card(character, view), emblem=emblem)


@blueprint.get("/things")
def things(id: int) -> str:
    return panel("panels/things.html", view := viewer(), sheet=_sheet(id, view))


@blueprint.get("/thing")
def thing(id: int) -> str:
    sheet = _sheet(id, view := viewer())
    chosen = sheet.thing(request.args.get("name", ""))
    targets = _targets(chosen, sheet, view) if chosen.has_targets else []
    values = {"thing": chosen, "targets": targets, "returns": _RETURNS[chosen.comes_back or ""]}
    return panel("panels/thing.html", view, sheet=sheet, **values)


@blueprint.get("/new-thing")
def new_thing(id: int) -> str:
    sheet = _sheet(id, view := viewer())
    has, name = features_of(view), request.args.get("name")
    box = has.box
    returns = {"": True, "rest": has.rests, "quest": has.quests}
    chosen = sheet.thing(name) if name else None
    returns[(chosen and chosen.comes_back) or ""] = True
    return panel(
        "panels/new_thing.html",
        view,
        sheet=sheet,
        thing=chosen,
        returns={when: words for when, words in _RETURNS.items() if returns[when]},
        offers=[_offer(each, sheet) for each in box.wares] if box else [],
        groups=box.spell_groups if box else {},
    )


@blueprint.get("/gold")
def gold(id: int) -> str:
    return panel("panels/gold.html", view := viewer(), sheet=_sheet(id, view))


def _targets(thing: Thing, user: Sheet, view: TableView) -> list[Character]:
    """The likeliest first: the user and its friends for what helps, and foes for what does not."""
    effect = thing.effect
    heals = bool(effect and effect.heal)
    hinders = effect and (effect.harm or effect.helpless or effect.skips_turns)
    helps = bool(effect and not hinders and sign_of(effect.bonus)[0] > 0)
    present = (c for c in view.characters if c.present and (heals or not c.health.gone))
    others = (each for each in present if not (thing.attack and each.id == user.id))
    return sorted(others, key=lambda c: ((c.monster == user.monster) != helps, c.id != user.id))


def _offer(ware: Ware, sheet: Sheet) -> Offer:
    """An edit that says what it saw adds to a list, and so keeps what another phone has added."""

    def body(event: BaseEvent, **was: object) -> dict[str, object]:
        return {**as_json(event), **({"was": was} if was else {})}

    if ware.thing:
        return Offer(ware.name, ware.thing.rule, 0, body(AddThing(sheet.id, ware.thing)), None)
    does, was = f"attack {ware.attack}", dict[str, object](weapons={})
    changes: dict[str, object] = {"weapons": {ware.name: ware.attack}, "wields": ware.name}
    if ware.defence:
        does, was = f"+{ware.defence} defence", {"gear": []}
        changes = {"gear": [{"name": ware.name, "bonus": {"defence": ware.defence}}]}
    paid = EditSheet(sheet.id, changes | {"gold": sheet.gold - ware.gold})
    buy = body(paid, **was, gold=sheet.gold) if sheet.gold >= ware.gold else None
    return Offer(ware.name, does, ware.gold, body(EditSheet(sheet.id, changes), **was), buy)

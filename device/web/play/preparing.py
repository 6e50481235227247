"""The game master's panels for preparing and running fights."""

from flask import Blueprint, request
from werkzeug.exceptions import NotFound

from device.game.presets import bestiary
from device.game.visibility import TableView
from device.web.access import require_master
from device.web.api.campaigns import PastedMonsters
from device.web.bodies import body
from device.web.play.games import GAME_PAGES
from device.web.play.panels import panel, sheet_panel
from device.web.play.rooms import next_room_name, rooms_of
from device.web.site import site
from rules.sentences import counted
from rules.table import BaseSheet

blueprint = Blueprint("preparing", __name__, url_prefix="/panels")
blueprint.before_request(require_master)


def _view() -> TableView:
    return site().game.now.view(master=True)


def _template(view: TableView) -> BaseSheet | None:
    if not (name := request.args.get("name")):
        return None
    if found := next((each for each in bestiary(view) if each.name == name), None):
        return found
    raise NotFound("That monster is no longer in the bestiary.")


@blueprint.get("/bestiary/place")
def place() -> str:
    view = _view()
    if not (template := _template(view)):
        raise NotFound("Say which monster of the bestiary.")
    rooms = {
        "rooms": [each.name for each in rooms_of(view) if each.hidden],
        "new_room": next_room_name(view),
    }
    return panel("panels/place.html", view, template=template, **rooms)


@blueprint.get("/bestiary/edit")
def edit_template() -> str:
    view = _view()
    return sheet_panel(view, view.settings.game, _template(view), True, in_bestiary=True)


@blueprint.get("/room")
def room_note() -> str:
    view, name = _view(), request.args.get("name", "")
    note = next((each.note for each in rooms_of(view) if each.name == name), "")
    return panel("panels/room.html", view, name=name, note=note, new_room=next_room_name(view))


@blueprint.get("/paste")
def paste() -> str:
    view = _view()
    return panel("panels/paste.html", view, room=next_room_name(view))


@blueprint.post("/paste")
def preview() -> dict[str, str]:
    view = _view()
    listed = body(PastedMonsters).read(view)
    dice, points = ({"": "?"} | {str(n): str(n) for n in r} for r in (range(13), range(1, 51)))
    action = "Add the notes" if listed.notes or listed.wandering else ""
    if questions := listed.paste.questions:
        action = f"Answer {counted(len(questions), 'question')} first"
    elif listed.total:
        action = f"Add {counted(listed.total, 'monster')}"
    values = {"listed": listed, "numbers": (dice, points), "action": action}
    return {"html": panel("panels/pasted.html", view, **values)}


@blueprint.get("/order")
def order() -> str:
    view = _view()
    stats = GAME_PAGES[view.settings.game].ranks(view.settings)
    return panel("panels/order.html", view, stats=stats)


@blueprint.get("/campaigns")
def campaigns() -> str:
    return panel("panels/campaigns.html", _view(), campaigns=site().game.journal.campaigns())

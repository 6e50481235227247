"""The API for preparing a game: presets, lists of monsters, and campaigns."""

from typing import Any

from flask import Blueprint, Response
from pydantic import BaseModel, Field
from werkzeug.exceptions import BadRequest

from device.game import campaigns
from device.game.monster_lists import MonsterList
from device.game.presets import bestiary, presets
from device.game.visibility import TableView
from device.web.access import require_master
from device.web.bodies import Keyed, body, upload_key, uploaded
from device.web.downloads import download
from device.web.site import site
from rules.table import BaseEvent, Evening, Table

blueprint = Blueprint("campaigns", __name__, url_prefix="/api/v1")
blueprint.before_request(require_master)


class _Named(Keyed):
    name: str


class _Chosen(Keyed):
    id: str


class _Renamed(_Named, _Chosen):
    pass


class PastedMonsters(BaseModel):
    text: str
    room: str = ""
    answers: dict[str, str] = Field(default_factory=dict)

    def read(self, view: TableView) -> MonsterList:
        return MonsterList(
            self.text, view.settings, bestiary(view), self.room.strip(), self.answers
        )


class _NewMonsters(Keyed, PastedMonsters):
    hidden: bool = True


@blueprint.post("/presets")
def set_up() -> dict[str, int]:
    """Sets the table up for the game `name`. It needs the PIN.

    The games are `role-playing`, `heroquest`, `heroscape`, `funkoverse`, `cthulhu-wars` and
    `stones`.
    """
    given, game = body(_Named), site().game
    if not (preset := presets().get(given.name)):
        raise BadRequest(f"name should be one of {', '.join(presets())}.")
    last: list[BaseEvent] = []

    def first(evening: Evening[Table]) -> list[BaseEvent]:
        last.extend(events := preset.events(evening.table, site().rig.dice_for))
        return events[:-1]

    return {"id": game.play(given.key, lambda _: last[-1], before=first)}


@blueprint.post("/monsters")
def add_monsters() -> tuple[dict[str, Any], int]:
    """Adds the monsters that are listed in `text`, to an optional `room`. It needs the PIN."""
    given, game = body(_NewMonsters), site().game
    listed = given.read(game.now.view(master=True))
    account = listed.paste.account()
    for line in account["lines"]:
        line["lacks"] = listed.asked.get(line["key"], [])
    if questions := listed.paste.questions:
        return {"error": f"{questions[0]} Nothing was added.", **account}, 400
    if not (listed.total or listed.notes or listed.wandering):
        error = "There are no monsters in that. Write such as Goblin x4 A2 D1 B1."
        return {"error": error, **account}, 400

    def decide(evening: Evening[Table]) -> BaseEvent:
        return listed.event(given.hidden, {r.name.casefold(): r.note for r in evening.table.rooms})

    return {"id": game.play(given.key, decide), **account}, 200


@blueprint.get("/campaigns")
def list_campaigns() -> dict[str, Any]:
    """Gives each campaign's `id` and `name`, with the open one first. It needs the PIN."""
    return {"campaigns": [each._asdict() for each in site().game.journal.campaigns()]}


@blueprint.post("/campaigns")
def start_campaign() -> dict[str, int]:
    """Begins a campaign called `name`. It needs the PIN."""
    given = body(_Named)
    return {"evening": _start(given.key, given.name, Table())}


@blueprint.post("/campaigns/switch")
def switch_campaign() -> dict[str, int]:
    """Opens the campaign `id`. It needs the PIN."""
    given = body(_Chosen)
    return {"evening": campaigns.switch(site().game, given.key, given.id, site().rig.dice_for)}


@blueprint.post("/campaigns/rename")
def rename_campaign() -> dict[str, str]:
    """Gives the campaign `id` a new `name`. It needs the PIN."""
    given = body(_Renamed)
    campaigns.rename(site().game, given.id, given.name)
    return {}


@blueprint.delete("/campaigns")
def delete_campaign() -> dict[str, str]:
    """Deletes the campaign `id`. It needs the PIN."""
    campaigns.delete(site().game, body(_Chosen).id)
    return {}


@blueprint.get("/campaigns/file")
def save_campaign() -> Response:
    """Gives the open campaign as a file. It needs the PIN."""
    now = site().game.now
    file = campaigns.to_file(now.campaign.name, now.table)
    return download(f"{now.campaign.name}.skulltray.json", file, "application/json")


@blueprint.post("/campaigns/file")
def open_campaign() -> dict[str, int]:
    """Opens a campaign file, which is uploaded as a photo is. It needs the PIN."""
    name, table = campaigns.from_file(*uploaded(campaigns.MOST_FILE_BYTES))
    return {"evening": _start(upload_key(), name, table)}


def _start(key: str, name: str, table: Table) -> int:
    return campaigns.start(site().game, key, name, table, site().rig.dice_for)

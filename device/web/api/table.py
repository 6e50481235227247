"""The API's table: its state, the stream of it, and everything but throws that changes it."""

import json

from flask import Blueprint, Response
from werkzeug.exceptions import BadRequest

from device.game.intake import Order
from device.game.permissions import players_may
from device.game.visibility import state_json
from device.web.access import is_master, master_only, require_master, token
from device.web.bodies import Keyed, body
from device.web.site import Site, site
from device.web.streams import event
from rules.table import Evening, Event, Throw, event_from_json

blueprint = Blueprint("table", __name__, url_prefix="/api/v1")


class _NewEvent(Keyed, extra="allow"):
    pass


class _CameraOrder(Keyed):
    action: Order


def _state(here: Site, master: bool) -> str:
    return here.streams.shared(
        ("state", master),
        lambda: json.dumps(state_json(here.game.now, here.intake.watcher.status, master)),
    )


@blueprint.get("/state")
def state() -> Response:
    return Response(_state(site(), is_master()), mimetype="application/json")


@blueprint.get("/stream")
def stream() -> Response:
    here, master, held = site(), is_master(), token()
    return here.streams.open(
        lambda: event("state", _state(here, master)),
        allowed=lambda: not master or here.pins.accepts(held),
    )


@blueprint.post("/events")
def add_event() -> dict[str, int]:
    given = body(_NewEvent)
    happened = event_from_json(given.model_extra)
    if isinstance(happened, Throw):
        raise BadRequest("Post a throw to /api/v1/throws, which records where it came from.")

    def decide(evening: Evening) -> Event:
        if not players_may(happened, evening):
            require_master()
        return happened

    return {"id": site().game.play(given.key, decide)}


@blueprint.post("/evenings")
@master_only
def begin_evening() -> dict[str, int]:
    return {"evening": site().game.begin_evening(body(Keyed).key)}


@blueprint.post("/camera")
def order_camera() -> dict[str, str]:
    order, intake = body(_CameraOrder), site().intake
    if not intake.players_may(order.action):
        require_master()
    intake.order(order.action, order.key)
    return {}

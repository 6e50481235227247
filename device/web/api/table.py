"""The API's table: its state, the stream of it, and everything but throws that changes it."""

import json
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, jsonify, request
from werkzeug.exceptions import BadRequest, NotFound

from device.game.completion import completed
from device.game.edits import merged_edit
from device.game.permissions import Action, CameraOrder, Order, Retracting
from device.web.access import (
    authorise,
    authorise_answer,
    is_master,
    master_only,
    viewer,
    while_unlocked,
)
from device.web.api.state import state_json
from device.web.bodies import Keyed, body
from device.web.downloads import download
from device.web.limits import MAX_SPELLBOOK_BYTES
from device.web.site import Site, site
from device.web.streams import event
from rules.table import (
    VERSION,
    Accept,
    BaseEvent,
    Cancel,
    Choose,
    EditSheet,
    Evening,
    Table,
    Throw,
    event_from_json,
)

blueprint = Blueprint("table", __name__, url_prefix="/api/v1")


class _NewEvent(Keyed, extra="allow"):
    step: str | None = None
    asked_with: str | None = None
    was: dict[str, Any] | None = None


class _NewOrder(Keyed):
    action: Order


def _state(here: Site, master: bool) -> str:
    def make() -> str:
        now = here.game.now
        return json.dumps(state_json(now.view(master), here.watcher.status, now.trouble))

    return here.streams.shared(("state", master), make)


@blueprint.get("/state")
def state() -> Response:
    """Gives the table as it is now."""
    return Response(_state(site(), viewer().master), mimetype="application/json")


@blueprint.get("/stream")
def stream() -> Response:
    """Sends the state again at each change."""
    here, master = site(), viewer().master
    return here.streams.open(lambda: event("state", _state(here, master)), while_unlocked(master))


@blueprint.post("/events")
def add_event() -> Response:
    """Makes an event, and answers with its `id`. Some events need the PIN."""
    if is_master():
        request.max_content_length = MAX_SPELLBOOK_BYTES
    given = body(_NewEvent)
    # Whatever format it came in, it happens now, by today's rules.
    happened = replace(event_from_json(given.model_extra), version=VERSION)
    if isinstance(happened, Throw):
        raise BadRequest("Post a throw to /api/v1/throws, which records where it came from.")

    def decide(evening: Evening[Table]) -> BaseEvent:
        action: Action = happened
        if isinstance(happened, Cancel) and _asked_it(given.asked_with, happened.request):
            action = Retracting(happened.request)
        answered = happened.request if isinstance(happened, Accept | Choose) else None
        authorise_answer(action, evening, answered, given.step if answered else None)
        meant = happened
        if isinstance(happened, EditSheet):
            meant = merged_edit(happened, given.was or {}, evening.table, is_master())
        return completed(meant, evening, site().readers.dice_set.marks)

    response = jsonify(id=site().game.play(given.key, decide))
    # Once the phone has its answer, so that fixing a die never waits for the learning.
    response.call_on_close(site().learning.catch_up)
    return response


def _asked_it(key: str | None, request: int) -> bool:
    """Only whoever asked knows the key that they asked with."""
    return key is not None and site().game.journal.event_with(key) == request


@blueprint.post("/evenings")
@master_only
def begin_evening() -> dict[str, int]:
    """Seals the evening, and answers with the number of the next `evening`. It needs the PIN."""
    return {"evening": site().game.begin_evening(body(Keyed).key)}


@blueprint.get("/recording")
def recording() -> Response:
    """Gives the camera's last minute, as a file for `skulltray watch`.

    Anyone may have it, since it is cut to the tray, which holds no secrets.
    """
    if not (file := site().watcher.recording()):
        raise NotFound("There is nothing to report, as no camera has seen anything move.")
    return download("skulltray-misread.zip", file, "application/zip")


@blueprint.post("/camera")
def order_camera() -> dict[str, str]:
    """Gives the camera an `action`.

    That is `pause`, `resume`, `count-tray`, `start-demo`, `throw-demo` or `stop-demo`. It needs the
    PIN to pause, to resume, or to start the demo in place of a camera.
    """
    order = body(_NewOrder)
    authorise(CameraOrder(order.action, site().watcher.status), site().game.now.evening)
    site().cameras.order(order.action, order.key, is_master())
    return {}

"""All that the HTTPS port serves: the camera's page, and the routes that its script calls.

It is an app of its own, so that no route of the table can be reached there.
"""

import re
import threading
import time
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any, Literal, cast

from flask import Blueprint, Flask, Response, current_app, jsonify, render_template, request
from flask.helpers import abort, send_from_directory
from pydantic import BaseModel, Field
from werkzeug.exceptions import BadRequest, Forbidden, HTTPException, NotFound, TooManyRequests

from device.cameras import CameraError
from device.cameras.phone import Absence, SessionOverError
from device.data_folder import StorageError
from device.web.bodies import body
from device.web.phone.aim import aim_report
from device.web.phone.link import MAX_REQUEST_BYTES, UNPAIRED, PhoneLink
from device.web.phone.rates import RateLimit

MOST_MOMENTS = 64
MOST_PICTURE_BYTES = 2**20
_MOMENT = r"[0-9]{1,9}(\.[0-9]{1,6})?:[0-9]{1,9}"
_FILES = re.compile(
    r"css/(base|controls|setup|phone)\.css|js/(start|random|saved|phone/\w+)\.js"
    r"|icon\.svg|alegreya-800\.woff2"
)
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_CODES = {401: "unpaired", 409: "unwanted"}

blueprint = Blueprint("phone", __name__)


class _Start(BaseModel, extra="forbid"):
    code: str = Field(default="", max_length=64)


class _PauseRequest(BaseModel, extra="forbid"):
    session: str = Field(max_length=64)
    why: Literal["hidden", "turned", "moved", "blocked"]


class _Port:
    """Strangers have an allowance of their own, so that they cannot use up the phone's."""

    def __init__(self, link: PhoneLink, now: Callable[[], float]) -> None:
        self.link = link
        self.requests, self.strangers = RateLimit(60, 80, now), RateLimit(10, 60, now)
        self.pictures, self.aims = RateLimit(50, 64, now), RateLimit(1, 3, now)
        self.aiming = threading.Lock()


def create_phone_app(link: PhoneLink, now: Callable[[], float] = time.monotonic) -> Flask:
    app = Flask("device.web", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = 1024
    app.extensions["skulltray-phone"] = _Port(link, now)
    app.register_blueprint(blueprint)
    return app


@blueprint.get("/")
def page() -> str:
    return render_template("phone/camera.html")


@blueprint.get("/static/<path:name>")
def file(name: str) -> Response:
    if not _FILES.fullmatch(name):
        raise NotFound
    return send_from_directory("static", name)


@blueprint.post("/start")
def start() -> dict[str, str]:
    if not re.fullmatch("[0-9a-f]{32}", _key()):
        abort(401, UNPAIRED)
    return {"session": _port().link.start(_key(), body(_Start).code)}


@blueprint.post("/frames")
def frames() -> dict[str, str]:
    """`moments` lists each TIME:BYTES, and the body holds those bytes, one JPEG after another."""
    link = _port().link
    link.admit(_key())
    request.max_content_length = MAX_REQUEST_BYTES
    moments = list(_moments(request.args.get("moments", ""), request.get_data(cache=False)))
    _spend(_port().pictures, sum(bool(jpeg) for _, jpeg in moments))
    link.camera.deliver(request.args.get("session", ""), moments)
    return {}


@blueprint.post("/pause")
def pause() -> dict[str, str]:
    _port().link.admit(_key())
    given = body(_PauseRequest)
    _port().link.camera.end(Absence[given.why.upper()], given.session)
    return {}


@blueprint.get("/aim")
def aim() -> dict[str, Any]:
    port = _port()
    port.link.admit(_key())
    _spend(port.aims)
    if not (frame := port.link.camera.newest):
        raise SessionOverError(superseded=False)
    with port.aiming:
        return aim_report(frame.picture())


def _port() -> _Port:
    return cast(_Port, current_app.extensions["skulltray-phone"])


def _key() -> str:
    """Being in a header, it is something that no other site's page can make a browser send."""
    given = request.authorization
    return (given.token or "") if given and given.type == "bearer" else ""


def _spend(limit: RateLimit, amount: int = 1) -> None:
    if not limit.allows(amount):
        raise TooManyRequests("That is too many at once. Wait a moment.", retry_after=1)


def _moments(listed: str, data: bytes) -> Iterator[tuple[float, bytes]]:
    if not re.fullmatch(rf"{_MOMENT}(,{_MOMENT}){{0,{MOST_MOMENTS - 1}}}", listed):
        raise BadRequest(f"moments should list 1 to {MOST_MOMENTS} of SECONDS:BYTES, with commas.")
    pairs = [each.split(":") for each in listed.split(",")]
    times, sizes = [float(seconds) for seconds, _ in pairs], [int(size) for _, size in pairs]
    if sum(sizes) != len(data) or max(sizes) > MOST_PICTURE_BYTES:
        raise BadRequest("The body should hold the bytes that moments lists, up to 1 MB a picture.")
    for seconds, (begin, end) in zip(times, pairwise(accumulate(sizes, initial=0)), strict=True):
        yield seconds, data[begin:end]


@blueprint.before_app_request
def _refuse_strangers() -> None:
    port = _port()
    _spend(port.requests if port.link.pairing.accepts(_key()) else port.strangers)
    if not port.link.addresses.answers_to(request.headers.get("Host", "localhost")):
        raise Forbidden("Skulltray does not answer to that name. Add it with --allow-host.")


@blueprint.after_app_request
def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.app_errorhandler(HTTPException)
@blueprint.app_errorhandler(SessionOverError)
@blueprint.app_errorhandler(CameraError)
@blueprint.app_errorhandler(StorageError)
def _refusal(error: Exception) -> tuple[Response, int]:
    """`code` tells the page what to do next."""
    match error:
        case SessionOverError(superseded=True):
            status, code, words = 409, "superseded", "Another window has taken over as the camera."
        case SessionOverError():
            status, code, words = 409, "over", str(error)
        case HTTPException():
            status, words = error.code or 500, error.description or error.name
            code = _CODES.get(status, "refused")
        case StorageError():
            status, code, words = 507, "refused", str(error)
        case _:
            status, code, words = 400, "refused", str(error)
    return jsonify(error=words, code=code), status

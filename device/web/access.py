"""Who is let in: the local network to watch and throw, and the PIN's holder to run the game."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import Blueprint, Response, jsonify, request
from pydantic import BaseModel
from werkzeug.exceptions import Forbidden, Unauthorized

from device.game.answers import check_step
from device.game.permissions import Action, players_may
from device.game.visibility import TableView
from device.web.bodies import body
from device.web.site import site
from rules.table import Evening, Table, waiting

P = ParamSpec("P")
R = TypeVar("R")

_COOKIE = "skulltray-master"
# Every game master has the same token. This tells their browsers apart.
_BROWSER_COOKIE = "skulltray-browser"
_COOKIE_SECONDS = 365 * 24 * 3600
_OPEN_VIEWS = ("player", "shared")
_POLICY = "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'"

blueprint = Blueprint("access", __name__)


class _Login(BaseModel):
    pin: str


def token() -> str | None:
    """A script sends the token as a bearer; a browser keeps it in a cookie."""
    if request.authorization and request.authorization.type == "bearer":
        return request.authorization.token
    # A cookie goes with any page's request to us, so another site's page is only ever a player.
    return None if _foreign_origin() else request.cookies.get(_COOKIE)


def is_master() -> bool:
    return site().pins.accepts(token())


def viewer() -> TableView:
    """The table as whoever asks may know it.

    A page names its view, since the game master's phone may be showing a player's.
    """
    return site().game.now.view(is_master() and request.args.get("view") not in _OPEN_VIEWS)


def authorise(action: Action, evening: Evening[Table]) -> None:
    if not (is_master() or players_may(action, evening)):
        require_master()


def authorise_answer(
    action: Action, evening: Evening[Table], request: int | None, step: str | None
) -> None:
    """A secret request is refused before its step is looked at, and a settled one as stale."""
    if any(each.id == request for each in waiting(evening.table)) or step is None:
        authorise(action, evening)
    check_step(evening.table, request, step)


def while_unlocked(master: bool) -> Callable[[], bool]:
    """For a stream, which outlives its request: whether it may still be sent."""
    here, held, browser = site(), token(), request.cookies.get(_BROWSER_COOKIE)
    locked = here.locks[browser]
    return lambda: not master or (here.locks[browser] == locked and here.pins.accepts(held))


def require_master() -> None:
    if not is_master():
        raise Unauthorized("That is for the game master, and needs the PIN.")


def master_only(view: Callable[P, R]) -> Callable[P, R]:
    @wraps(view)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        require_master()
        return view(*args, **kwargs)

    return guarded


@blueprint.post("/api/v1/login")
def log_in() -> Response:
    """Takes the `pin`, answers with a `token`, and sets a cookie."""
    granted = site().pins.unlock(body(_Login).pin, request.remote_addr or "")
    response = jsonify(token=granted)
    browser = request.cookies.get(_BROWSER_COOKIE) or secrets.token_hex(8)
    for name, value in ((_COOKIE, granted), (_BROWSER_COOKIE, browser)):
        response.set_cookie(name, value, _COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


@blueprint.delete("/api/v1/login")
def log_out() -> Response:
    """Removes the cookie, and ends the streams of this browser's other windows."""
    if is_master():
        site().locks[request.cookies.get(_BROWSER_COOKIE)] += 1
        site().game.changes.announce()
    response = jsonify({})
    response.delete_cookie(_COOKIE)
    return response


@blueprint.before_app_request
def _refuse_strangers() -> None:
    # Tailscale's Funnel lets anyone in, under the name that friends use on the private network.
    public = "Tailscale-Funnel-Request" in request.headers
    if not site().addresses.answers_to(request.headers.get("Host", "localhost"), public):
        raise Forbidden("Skulltray does not answer to that name. Add it with --allow-host.")
    if (origin := _foreign_origin()) and not _lets_in(origin):
        raise Forbidden("Another site's page may not use Skulltray. Add it with --allow-origin.")


@blueprint.after_app_request
def _add_headers(response: Response) -> Response:
    headers, origins = response.headers, site().origins
    headers["Content-Security-Policy"] = " ".join((f"{_POLICY}; frame-ancestors 'self'", *origins))
    headers["X-Content-Type-Options"] = "nosniff"
    headers.setdefault("Cache-Control", "no-store")
    if (origin := _foreign_origin()) and _lets_in(origin):
        headers["Access-Control-Allow-Origin"] = origin
        headers["Access-Control-Allow-Headers"] = "Authorization, Content-Type, X-Skulltray-Key"
    return response


def _lets_in(origin: str) -> bool:
    return origin in site().origins or site().open_to.get(request.path) == origin


def _foreign_origin() -> str | None:
    origin = request.headers.get("Origin")
    if origin is None:
        return None
    own = origin.partition("://")[2].lower() == request.headers.get("Host", "").lower()
    return None if own else origin or "null"

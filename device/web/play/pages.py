"""The three views, the join card, and the stream that keeps a view live."""

import json
from typing import cast

import segno
from flask import Blueprint, Flask, Response, current_app, render_template
from markupsafe import Markup
from werkzeug.local import LocalProxy

from device.web.access import is_master, require_master, while_unlocked
from device.web.play.regions import regions_of
from device.web.site import site
from device.web.streams import event

_VIEW = "<any(player, master, shared):view>"

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def player() -> str:
    return _page("table.html", "player")


@blueprint.get("/master")
def master() -> str:
    return _page("table.html", "master") if is_master() else render_template("pin.html")


@blueprint.post("/master/welcome/<any(camera, throw):step>/skip")
def skip(step: str) -> dict[str, str]:
    require_master()
    site().skipped.add(step)
    site().game.changes.announce()
    return {}


@blueprint.get("/shared")
def shared() -> str:
    return _page("shared.html", "shared")


@blueprint.get("/join")
def join_card() -> str:
    return render_template("join.html", addresses=site().addresses)


@blueprint.get("/join.svg")
def join_code() -> Response:
    code = segno.make_qr(site().addresses.by_number)
    drawing = code.svg_inline(border=3, light="#fff", omitsize=True)
    standalone = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return Response(standalone, mimetype="image/svg+xml")


@blueprint.get(f"/live/{_VIEW}/now")
def live_now(view: str) -> dict[str, str]:
    if view == "master":
        require_master()
    return regions_of(view, current_app, site())


@blueprint.get(f"/live/{_VIEW}")
def live(view: str) -> Response:
    if view == "master":
        require_master()
    app, here = cast(LocalProxy[Flask], current_app)._get_current_object(), site()
    sent: dict[str, str] = {}
    if view == "player" and not here.joined:
        here.joined = True
        here.game.changes.announce()

    def changes() -> bytes:
        regions = regions_of(view, app, here)
        changed = {name: html for name, html in regions.items() if sent.get(name) != html}
        sent.update(changed)
        return event("regions", json.dumps(changed))

    return here.streams.open(changes, while_unlocked(view == "master"))


def _page(template: str, view: str) -> str:
    # Jinja escaped these when it rendered them.
    regions = {name: Markup(html) for name, html in regions_of(view, current_app, site()).items()}
    return render_template(template, view=view, regions=regions, addresses=site().addresses)

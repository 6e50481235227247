"""The game master's page for picking a camera or pairing a phone, and that phone's first page."""

import zlib
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request
from pydantic import Field
from werkzeug.exceptions import NotFound

from device.web.bodies import Keyed, body
from device.web.qr_codes import qr_svg
from device.web.setup import master_blueprint
from device.web.site import site

blueprint = Blueprint("camera", __name__)
setting_up = master_blueprint("master", "/master/camera", pages=("page",))
blueprint.register_blueprint(setting_up)


class _Pick(Keyed):
    camera: str = Field(max_length=20)


@setting_up.get("")
def page() -> str:
    here = site()
    # Taken first, so that a change while the page is made reloads it.
    stamp, link = _stamp(), here.phone_link
    invitation = link.invitation
    return render_template(
        "setup/camera.html",
        stamp=stamp,
        camera=here.watcher.status,
        options=here.cameras.options(link.pairing.paired),
        paired=link.pairing.paired,
        invitation=invitation,
        qr_code=invitation and qr_svg(invitation),
        addresses=here.addresses,
        calibrated=here.rig.setup is not None,
    )


@setting_up.get("/stamp")
def stamp() -> dict[str, int]:
    return {"stamp": _stamp()}


@setting_up.post("")
def pick() -> dict[str, str]:
    site().cameras.pick(body(_Pick).camera, site().phone_link.pairing.paired)
    return {}


@setting_up.post("/code")
def offer_code() -> dict[str, str]:
    body(Keyed)
    site().phone_link.offer()
    return {}


@setting_up.delete("/code")
def withdraw_code() -> dict[str, str]:
    site().phone_link.pairing.withdraw_code()
    return {}


@setting_up.delete("/phone")
def revoke() -> dict[str, str]:
    site().phone_link.revoke()
    return {}


@blueprint.get("/camera")
def before_the_warning() -> str:
    """Where the QR code leads. It is plain HTTP, so it can tell of the warning that comes next."""
    if not (port := site().phone_link.port):
        raise NotFound("No phone has been asked for. The game master's Camera page has the code.")
    name = urlsplit(request.host_url).hostname or ""
    address = f"https://{f'[{name}]' if ':' in name else name}:{port}/"
    return render_template("phone/warning.html", address=address)


def _stamp() -> int:
    """Changes whenever the page would."""
    here = site()
    link = here.phone_link
    shown = here.watcher.status, here.cameras.options(link.pairing.paired), link.invitation
    return zlib.crc32(repr(shown).encode())

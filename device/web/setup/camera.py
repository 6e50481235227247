"""The game master's page for picking a camera or pairing a phone, and that phone's first page."""

import zlib
from typing import Annotated
from urllib.parse import urlsplit

from flask import Blueprint, render_template, request
from pydantic import Field
from werkzeug.exceptions import NotFound

from device.web.qr_codes import qr_svg
from device.web.setup import MasterBlueprint
from device.web.site import site

blueprint = Blueprint("camera", __name__)
setting_up = MasterBlueprint("master", "/master/camera", pages=("page",))
blueprint.register_blueprint(setting_up)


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


@setting_up.action("POST")
def pick(camera: Annotated[str, Field(max_length=20)]) -> None:
    site().cameras.pick(camera, site().phone_link.pairing.paired)


@setting_up.action("POST", "/code")
def offer_code() -> None:
    site().phone_link.offer()


@setting_up.action("DELETE", "/code")
def withdraw_code() -> None:
    site().phone_link.pairing.withdraw_code()


@setting_up.action("DELETE", "/phone")
def revoke() -> None:
    site().phone_link.revoke()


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

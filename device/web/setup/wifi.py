"""The Wi-Fi code for the join card. It is made for one printing, and kept nowhere."""

from flask import Blueprint, render_template
from segno.helpers import make_wifi_data
from werkzeug.exceptions import BadRequest

from device.web.bodies import Keyed, body
from device.web.qr_codes import qr_svg

_MOST_NAME_BYTES = 32
_PASSWORD_LENGTHS = range(8, 64)

blueprint = Blueprint("wifi", __name__)


class _Network(Keyed):
    name: str
    password: str = ""


@blueprint.post("/join/wifi")
def wifi_code() -> dict[str, str]:
    given = body(_Network)
    name, password = given.name, given.password
    if not 0 < len(name.encode()) <= _MOST_NAME_BYTES:
        raise BadRequest(f"A Wi-Fi network's name has 1 to {_MOST_NAME_BYTES} letters.")
    if password and len(password) not in _PASSWORD_LENGTHS:
        raise BadRequest("A Wi-Fi password has 8 to 63 letters. For an open network, give none.")
    code = qr_svg(make_wifi_data(name, password or None, "WPA" if password else None))
    html = render_template("parts/wifi.html", qr_code=code, name=name, password=password)
    return {"html": html}

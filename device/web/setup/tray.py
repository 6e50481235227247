"""The game master's page for calibrating the tray."""

from flask import Response, render_template
from pydantic import Field
from werkzeug.exceptions import NotFound

from calibration.tray.measure import MOST_CORNERS
from calibration.tray.picture_checks import sharpness
from device.rig.tray_setup import SHOWN_SIDE
from device.web.bodies import Keyed, body
from device.web.setup import master_blueprint
from device.web.site import site
from vision.photos import encode_jpeg

blueprint = master_blueprint("tray", "/master/tray", pages=("page",))


class _Outline(Keyed):
    outline: tuple[tuple[float, float], ...] = Field(max_length=MOST_CORNERS)


@blueprint.get("")
def page() -> str:
    here = site()
    return render_template(
        "setup/tray.html",
        tray_setup=here.tray_setup,
        setup=here.rig.setup,
        camera=here.watcher.status,
    )


@blueprint.post("")
def save() -> dict[str, str]:
    site().tray_setup.finish(body(_Outline).outline)
    return {}


@blueprint.put("/outline")
def draw() -> dict[str, str]:
    site().tray_setup.draw(body(_Outline).outline)
    return {}


@blueprint.delete("")
def forget() -> dict[str, str]:
    site().rig.keep_tray(None)
    return {}


@blueprint.post("/calibration")
def begin() -> dict[str, str]:
    body(Keyed)
    site().tray_setup.begin()
    return {}


@blueprint.delete("/calibration")
def abandon() -> dict[str, str]:
    site().tray_setup.end()
    return {}


@blueprint.post("/measurement")
def measure() -> dict[str, str]:
    site().tray_setup.measure(body(Keyed).key)
    return {}


@blueprint.get("/measurement")
def measured_picture() -> Response:
    if (draft := site().tray_setup.draft) is None:
        raise NotFound("Nothing has been measured yet.")
    return Response(draft.jpeg, mimetype="image/jpeg")


@blueprint.get("/view")
def view() -> Response:
    """The camera's whole view may show the room, so it is only ever the game master's."""
    picture = site().tray_setup.picture()
    meter = {"X-Skulltray-Sharpness": f"{sharpness(picture):.1f}"}
    return Response(encode_jpeg(picture, SHOWN_SIDE, 75), 200, meter, "image/jpeg")

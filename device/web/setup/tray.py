"""The game master's page for calibrating the tray."""

from typing import Annotated

from flask import Response, render_template
from pydantic import Field
from werkzeug.exceptions import NotFound

from calibration.tray.measure import MOST_CORNERS
from calibration.tray.picture_checks import sharpness
from device.rig.tray_setup import SHOWN_SIDE
from device.web.setup import MasterBlueprint
from device.web.setup.tray_view import outline_to_drag, step_of, summary_of
from device.web.site import site
from vision.photos import encode_jpeg

blueprint = MasterBlueprint("tray", "/master/tray", pages=("page",))

_Outline = Annotated[tuple[tuple[float, float], ...], Field(max_length=MOST_CORNERS)]


@blueprint.get("")
def page() -> str:
    here = site()
    calibration, camera, draft = here.tray_setup, here.watcher.status, here.tray_setup.draft
    under_way, kept = calibration.under_way, calibration.kept_outline
    return render_template(
        f"setup/tray/{step_of(camera, under_way, draft is not None)}.html",
        under_way=under_way,
        draft=draft,
        kept=kept,
        outline=draft and outline_to_drag(draft.setup.tray, kept),
        setup=here.rig.setup,
        summary=summary_of(here.rig.setup),
        camera=camera,
    )


@blueprint.action("POST")
def save(outline: _Outline) -> None:
    site().tray_setup.finish(outline)


@blueprint.action("PUT", "/outline")
def draw(outline: _Outline) -> None:
    site().tray_setup.draw(outline)


@blueprint.action("DELETE")
def forget() -> None:
    site().rig.keep_tray(None)


@blueprint.action("POST", "/calibration")
def begin() -> None:
    site().tray_setup.begin()


@blueprint.action("DELETE", "/calibration")
def abandon() -> None:
    site().tray_setup.end()


@blueprint.action("POST", "/measurement")
def measure(key: str) -> None:
    site().tray_setup.measure(key)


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

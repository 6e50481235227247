"""The game master's page of dice sets: choosing, sharing and undoing what they have learnt."""

import base64
import io

from flask import Response, render_template, request, send_file

from calibration.dice.contact_sheet import close_up
from calibration.dice.files import set_from_bytes, set_to_bytes
from calibration.dice.ready_sets import READY_SETS
from calibration.evaluate.fairness import judge_fairness, judge_shapes
from calibration.stored import MAX_FILE_BYTES
from device.rig.tallies import camera_dice
from device.web.bodies import uploaded
from device.web.setup import MasterBlueprint
from device.web.setup.dice_view import ABOUT, mark_rows, other_sets
from device.web.setup.fairness_view import fairness_view, shape_views
from device.web.setup.lesson import lesson_page
from device.web.site import site
from models.numbered import numbered_side
from models.pixels import Image
from rules.stones import STONES
from vision.photos import encode_jpeg

blueprint = MasterBlueprint("dice", "/master", pages=("dice_sets", "fairness"))


@blueprint.app_template_filter()
def as_data_url(example: Image) -> str:
    """An example as an address that holds the picture itself."""
    return "data:image/jpeg;base64," + base64.b64encode(encode_jpeg(close_up(example))).decode()


@blueprint.get("/dice")
def dice_sets() -> str:
    rig, teaching = site().rig, site().teaching
    if teaching.lesson and "sets" not in request.args:
        return lesson_page()
    own, damaged = rig.store.own_sets()
    tested, test = teaching.last_test or ("", None)
    return render_template(
        "setup/dice.html",
        dice=rig.dice,
        test=test if tested == rig.dice.name else None,
        about=ABOUT.get(rig.dice.name),
        marks=mark_rows(rig.dice),
        numbered_side=numbered_side,
        others=other_sets(own, rig.dice.name),
        offer=site().offering.current(),
        lesson_open=teaching.lesson is not None,
        own=rig.dice.name not in READY_SETS,
        damaged=damaged,
        trouble=teaching.trouble,
        settings=site().game.now.table.settings,
    )


@blueprint.action("POST", "/dice")
def choose(name: str) -> None:
    site().rig.choose(name)


@blueprint.action("DELETE", "/dice")
def delete(name: str, even_in_use: bool = False) -> None:
    site().rig.delete(name, even_in_use)


@blueprint.action("DELETE", "/dice/damaged")
def delete_damaged(name: str) -> None:
    site().rig.store.remove_damaged(name)


@blueprint.get("/dice/file")
def download() -> Response:
    dice = site().rig.dice
    file = io.BytesIO(set_to_bytes(dice))
    return send_file(file, "application/json", True, f"{dice.name}.json")


@blueprint.post("/dice/file")
def bring_in() -> dict[str, str]:
    site().rig.adopt(set_from_bytes(*uploaded(MAX_FILE_BYTES)))
    return {}


@blueprint.action("DELETE", "/dice/corrections")
def forget(correction: str | None = None) -> None:
    site().rig.forget(correction)


@blueprint.get("/stickers.pdf")
def stickers() -> Response:
    # Loaded only now, as it brings the renderer and the fonts, which most tables never need.
    from calibration.dice.stickers import sticker_sheet

    return Response(sticker_sheet(STONES), mimetype="application/pdf")


@blueprint.get("/fairness")
def fairness() -> str:
    tonight, dice = "tonight" in request.args, site().rig.dice
    tally = camera_dice(site().game, dice, tonight)
    shown = fairness_view(judge_fairness(dice.as_taught, tally.dice), tally, dice.name)
    shapes = shape_views(judge_shapes(tally.numbered))
    return render_template("setup/fairness.html", shown=shown, shapes=shapes, tonight=tonight)

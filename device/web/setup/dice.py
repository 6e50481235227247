"""The game master's page of dice sets: choosing, sharing and undoing what they have learnt."""

import base64
import io

from flask import Response, render_template, request, send_file

from calibration.dice.contact_sheet import close_up
from calibration.dice.files import set_from_bytes, set_to_bytes
from calibration.dice.ready_sets import READY_SETS
from calibration.dice.stickers import sticker_sheet
from calibration.evaluate.fairness import judge_fairness
from calibration.stored import MAX_FILE_BYTES
from device.rig.tallies import MOST_THROWS, camera_dice
from device.web.bodies import Keyed, body, uploaded
from device.web.setup import master_blueprint
from device.web.setup.lesson import lesson_page
from device.web.site import site
from models.pixels import Image
from rules.stones import STONES
from vision.photos import encode_jpeg

blueprint = master_blueprint("dice", "/master", pages=("dice_sets", "fairness"))


class _SetName(Keyed):
    name: str


class _Deleting(_SetName):
    even_in_use: bool = False


class _Forgetting(Keyed):
    correction: str | None = None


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
        own=own,
        offer=site().offering.current(),
        lesson_open=teaching.lesson is not None,
        ready=READY_SETS,
        damaged=damaged,
        trouble=teaching.trouble,
        settings=site().game.now.table.settings,
    )


@blueprint.post("/dice")
def choose() -> dict[str, str]:
    site().rig.choose(body(_SetName).name)
    return {}


@blueprint.delete("/dice")
def delete() -> dict[str, str]:
    given = body(_Deleting)
    site().rig.delete(given.name, given.even_in_use)
    return {}


@blueprint.delete("/dice/damaged")
def delete_damaged() -> dict[str, str]:
    site().rig.store.remove_damaged(body(_SetName).name)
    return {}


@blueprint.get("/dice/file")
def download() -> Response:
    dice = site().rig.dice
    file = io.BytesIO(set_to_bytes(dice))
    return send_file(file, "application/json", True, f"{dice.name}.json")


@blueprint.post("/dice/file")
def bring_in() -> dict[str, str]:
    site().rig.adopt(set_from_bytes(*uploaded(MAX_FILE_BYTES)))
    return {}


@blueprint.delete("/dice/corrections")
def forget() -> dict[str, str]:
    site().rig.forget(body(_Forgetting).correction)
    return {}


@blueprint.get("/stickers.pdf")
def stickers() -> Response:
    return Response(sticker_sheet(STONES), mimetype="application/pdf")


@blueprint.get("/fairness")
def fairness() -> str:
    tonight, dice = "tonight" in request.args, site().rig.dice
    tally = camera_dice(site().game, dice, tonight)
    return render_template(
        "setup/fairness.html",
        result=judge_fairness(dice.as_taught, tally.dice),
        tally=tally,
        most_throws=MOST_THROWS,
        tonight=tonight,
        dice=dice,
    )

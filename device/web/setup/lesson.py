"""The game master's page for teaching dice."""

from typing import Any

from flask import Blueprint, render_template
from pydantic import BaseModel, Field
from werkzeug.exceptions import BadRequest, NotFound

from calibration.dice.lessons import Naming
from calibration.dice.sets import LONGEST_NAME, MOST_SIDES
from device.web.access import require_master
from device.web.bodies import Keyed, body, number, uploaded
from device.web.limits import MAX_UPLOAD_BYTES
from device.web.site import site
from vision import decode_photo

blueprint = Blueprint("lesson", __name__, url_prefix="/master/lesson")
blueprint.before_request(require_master)


class _Beginning(Keyed):
    editing: str = ""


class _Move(Keyed):
    die: int
    group: int | None


class _Group(BaseModel):
    """An empty `face` leaves the group out, and a missing one has not been answered."""

    face: str | None = None
    mark: str = ""
    sides: int | None = None


class _Names(Keyed):
    name: str
    groups: dict[int, _Group] = Field(default_factory=dict)


def lesson_page() -> str:
    return _rendered("setup/lesson.html")


@blueprint.get("")
def progress() -> dict[str, Any]:
    """The groups are sent only if they have changed since `version`."""
    teaching, camera = site().workshop.teaching, site().intake.watcher.status
    with teaching.changing:
        if not teaching.lesson:
            return {"ended": True}
        changed = number("version") != teaching.version
        return {
            "version": teaching.version,
            "camera": render_template("setup/listening.html", teaching=teaching, camera=camera),
            "groups": _rendered("setup/groups.html") if changed else None,
        }


@blueprint.post("")
def begin() -> dict[str, str]:
    site().workshop.teaching.begin(body(_Beginning).editing)
    return {}


@blueprint.delete("")
def abandon() -> dict[str, str]:
    site().workshop.teaching.end()
    return {}


@blueprint.post("/tray")
def take_tray() -> dict[str, str]:
    body(Keyed)
    site().workshop.teaching.take_tray()
    return {}


@blueprint.post("/photos")
def take_photo() -> dict[str, str]:
    data, name = uploaded(MAX_UPLOAD_BYTES)
    site().workshop.teaching.take_photo(decode_photo(data, name).pixels, name)
    return {}


@blueprint.get("/dice/<int:die>")
def stray(die: int) -> str:
    lesson = site().workshop.teaching.lesson
    if not lesson or die not in lesson.examples:
        raise NotFound("That die is not in the lesson. Reload the page.")
    return _rendered("setup/stray.html", die=die)


@blueprint.post("/moves")
def move() -> dict[str, str]:
    given = body(_Move)
    site().workshop.teaching.move(given.die, given.group)
    return {}


@blueprint.post("/names")
def finish() -> dict[str, str]:
    given, teaching = body(_Names), site().workshop.teaching
    with teaching.changing:
        for group in teaching.lesson.groups if teaching.lesson else ():
            if given.groups.get(group, _Group()).face is None:
                raise BadRequest(f"Tap what group {group} counts as, or leave it out.")
        names = {
            group: Naming(each.mark.strip() or each.face, each.face, each.sides)
            for group, each in given.groups.items()
            if each.face
        }
        teaching.finish(given.name, names)
    return {}


def _rendered(template: str, **more: object) -> str:
    teaching = site().workshop.teaching
    with teaching.changing:
        if not teaching.lesson:
            raise NotFound("This lesson has ended. Reload the page.")
        return render_template(
            template,
            teaching=teaching,
            lesson=teaching.lesson,
            camera=site().intake.watcher.status,
            settings=site().game.now.table.settings,
            longest_name=LONGEST_NAME,
            most_sides=MOST_SIDES,
            **more,
        )

"""The game master's page for teaching dice."""

from collections.abc import Mapping
from typing import Any, Literal

from flask import render_template
from werkzeug.exceptions import NotFound

from calibration.dice.sets import LONGEST_NAME, MOST_SIDES
from device.rig.lesson_files import Answer, Group, Text
from device.web.bodies import number, uploaded
from device.web.limits import MAX_UPLOAD_BYTES
from device.web.setup import MasterBlueprint
from device.web.site import site
from vision import decode_photo

blueprint = MasterBlueprint("lesson", "/master/lesson")


def lesson_page() -> str:
    return _rendered("setup/lesson.html")


@blueprint.get("")
def progress() -> dict[str, Any]:
    """The groups are sent only if they have changed since `version`."""
    teaching = site().teaching
    with teaching.changing:
        if not teaching.lesson:
            return {"ended": True}
        changed = number("version") != teaching.version
        return {
            "version": teaching.version,
            "camera": _rendered("setup/listening.html"),
            "misread": _rendered("setup/misread.html"),
            "answers": teaching.answers.model_dump(),
            "groups": _rendered("setup/groups.html") if changed else None,
        }


@blueprint.action("POST")
def begin(editing: str = "") -> None:
    site().teaching.begin(editing)


@blueprint.action("DELETE")
def abandon() -> None:
    site().teaching.end()


@blueprint.action("DELETE", "/listening")
def put_off() -> None:
    site().teaching.stop_listening()


@blueprint.action("POST", "/tray")
def take_tray() -> None:
    site().teaching.take_tray()


@blueprint.post("/photos")
def take_photo() -> dict[str, str]:
    data, name = uploaded(MAX_UPLOAD_BYTES)
    site().teaching.take_photo(decode_photo(data, name).pixels, name)
    return {}


@blueprint.get("/dice/<int:die>")
def stray(die: int) -> str:
    lesson = site().teaching.lesson
    if not lesson or die not in lesson.examples:
        raise NotFound("That die is not in the lesson. Reload the page.")
    return _rendered("setup/stray.html", die=die)


@blueprint.action("POST", "/moves")
def move(die: int, group: int | Literal["new"] | None) -> None:
    site().teaching.move(die, group)


@blueprint.action("POST", "/answers")
def answer(name: Text | None = None, groups: Mapping[Group, Answer] = {}) -> None:
    site().teaching.answer(name, groups)


@blueprint.action("POST", "/names")
def finish(
    name: Text | None = None, groups: Mapping[Group, Answer] = {}, anyway: bool = False
) -> None:
    teaching = site().teaching
    with teaching.changing:
        teaching.answer(name, groups)
        teaching.finish(anyway)


@blueprint.app_template_global()
def group_name(group: int | None) -> str:
    """Such as "group 12 (moon)": a number alone means little once its card is out of sight."""
    said = site().teaching.answers.groups.get(group or 0, Answer())
    name = said.mark.strip() or site().game.now.table.settings.name_of(said.face or "")
    return f"group {group} ({name})" if name else f"group {group}"


def _rendered(template: str, **more: object) -> str:
    teaching = site().teaching
    with teaching.changing:
        if not teaching.lesson:
            raise NotFound("This lesson has ended. Reload the page.")
        return render_template(
            template,
            teaching=teaching,
            lesson=teaching.lesson,
            camera=site().watcher.status,
            settings=site().game.now.table.settings,
            longest_name=LONGEST_NAME,
            most_sides=MOST_SIDES,
            **more,
        )

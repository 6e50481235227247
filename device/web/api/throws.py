"""The API's throws: making them, listing them, and their pictures."""

from dataclasses import replace
from itertools import islice
from random import SystemRandom
from typing import Any, Self

from flask import Blueprint, Response, request, send_file
from pydantic import model_validator
from werkzeug.exceptions import Conflict, NotFound

from device.game import history
from device.game.answers import check_next
from device.game.completion import completed
from device.game.permissions import Throwing, Withdrawing
from device.journal.journal import NEWEST
from device.web.access import authorise, authorise_answer, viewer
from device.web.bodies import Keyed, body, number, upload_key, uploaded
from device.web.downloads import download
from device.web.limits import MAX_PAGE_SIZE, MAX_UPLOAD_BYTES
from device.web.site import site
from rules.rolls import is_notation
from rules.table import (
    Ask,
    BaseEvent,
    BaseSide,
    Evening,
    Roll,
    Table,
    Throw,
    Undo,
    scored_throw,
    software_throw,
)

_USUAL_PAGE_SIZE = 100
_YEAR_SECONDS = 365 * 24 * 3600
_EXPORTS = {
    "csv": (history.as_csv_file, "text/csv"),
    "json": (history.as_json_file, "application/json"),
}

blueprint = Blueprint("throws", __name__)


class _NewThrow(Keyed):
    counts: dict[str, int] | None = None
    marks: list[str] | None = None
    scored: dict[str, int] | None = None
    software: bool | int | str | None = None
    who: int | None = None
    request: int | None = None
    step: str | None = None
    plain: bool = False
    secret: bool = False

    @model_validator(mode="after")
    def _has_dice(self) -> Self:
        given = [self.counts is not None, self.marks is not None, bool(self.software)]
        if self.step is not None and self.request is None:
            raise ValueError("a step needs its request")
        if self.scored is not None:
            if any(given) or self.plain:
                raise ValueError("scored answers a request, in place of counts, marks or software")
        elif sum(given) != 1:
            raise ValueError("give exactly one of counts, marks, software and scored")
        return self

    def throw(self, evening: Evening[Table]) -> Throw:
        if self.scored is not None:
            return scored_throw(evening.table, self.scored, self.request, self.secret)
        if self.software:
            dice = None if self.software is True else self.software
            thrown = software_throw(evening.table, SystemRandom(), self.request, dice, self.secret)
            return replace(thrown, who=self.who)
        typed = Throw.of_counts(self.counts) if self.counts else Throw.of_marks(self.marks or ())
        return Throw(typed.dice, "typed", self.who, self.request, self.plain, self.secret)


@blueprint.post("/api/v1/throws")
def add_throw() -> dict[str, int]:
    """Makes a throw. It needs the PIN if it is secret, or if `who` is a monster."""
    given = body(_NewThrow)
    if isinstance(given.software, str) and is_notation(given.software):
        return {"id": _roll(given, given.software)}

    def decide(evening: Evening[Table]) -> BaseEvent:
        plain = given.plain or not isinstance(given.software, bool | None)
        throwing = Throwing(given.request, given.secret, given.who, plain)
        authorise_answer(throwing, evening, given.request, given.step)
        return completed(given.throw(evening), evening, site().readers.dice_set.marks)

    return {"id": site().game.play(given.key, decide)}


def _roll(given: _NewThrow, notation: str) -> int:
    """Asks for the roll and throws it, so that its total has what is added and what is dropped."""

    def ask(evening: Evening[Table]) -> list[Ask]:
        asked = Ask(Roll(notation, BaseSide(given.who)), secret=given.secret)
        authorise(asked, evening)
        return [asked]

    def decide(evening: Evening[Table]) -> BaseEvent:
        return software_throw(evening.table, SystemRandom(), evening.last_id)

    return site().game.play(given.key, decide, before=ask)


@blueprint.post("/api/v1/photos")
def add_photo() -> dict[str, int]:
    """Reads a photo as a throw."""
    key, answered, step = upload_key(), number("request", signed=True), request.args.get("step")

    def check(evening: Evening[Table]) -> None:
        authorise_answer(Throwing(answered), evening, answered, step)
        check_next(evening.table, answered)

    return {"id": site().intake.take_photo(key, lambda: uploaded(MAX_UPLOAD_BYTES), check)}


@blueprint.get("/api/v1/throws")
def list_throws() -> Response:
    """Gives the `throws` of every evening, newest first. It takes `?limit=100&before=ID`."""
    limit, before = number("limit"), number("before")
    limit = min(_USUAL_PAGE_SIZE if limit is None else limit, MAX_PAGE_SIZE)
    found = history.throws(site().game, viewer().master, NEWEST if before is None else before)
    return Response(history.as_json(islice(found, limit)), mimetype="application/json")


@blueprint.get("/api/v1/throws/<int:id>")
def show_throw(id: int) -> dict[str, Any]:
    """Gives one throw. A secret one needs the PIN."""
    if entry := history.throw(site().game, viewer().master, id):
        return entry.model_dump()
    raise NotFound(f"There is no throw {id}.")


@blueprint.delete("/api/v1/throws/<int:id>")
def withdraw_throw(id: int) -> dict[str, int]:
    """Withdraws a throw that has the doubt `maybe-not-thrown`. A `confirm` event keeps it."""

    def decide(evening: Evening[Table]) -> BaseEvent:
        view = viewer()
        entry = next(view.entries_before(id + 1), None)
        if not (entry and entry.id == id and entry.in_question):
            raise Conflict("That throw is not in question: someone has answered already.")
        authorise(Withdrawing(id), evening)
        return Undo(id)

    return {"id": site().game.play(body(Keyed).key, decide)}


@blueprint.get("/api/v1/history.<any(csv, json):form>")
def export(form: str) -> Response:
    """Gives every throw, as a file."""
    write, mimetype = _EXPORTS[form]
    return download(
        f"skulltray-history.{form}", write(history.throws(site().game, viewer().master)), mimetype
    )


@blueprint.get("/pictures/<name>")
def picture(name: str) -> Response:
    """Gives a throw's picture, as a JPEG."""
    if file := site().game.pictures.find(name):
        return send_file(file.absolute(), max_age=_YEAR_SECONDS)
    raise NotFound("That picture is gone: old ones are deleted to make room.")

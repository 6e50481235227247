"""The forms that slide up over a view, and the history. Each is HTML that the page fetches."""

from itertools import islice
from typing import Any

from flask import Blueprint, render_template, request
from werkzeug.exceptions import NotFound

from device.game import history
from device.game.entries import Entry
from device.game.visibility import next_up, prompts_for
from device.web.access import as_master, master_only, require_master
from device.web.bodies import number
from device.web.play import request_forms
from device.web.play.choices import Chooser
from device.web.play.sheet_forms import blank_sheet, stats_to_edit
from device.web.site import site
from rules.magic.spellbook import built_in_text
from rules.stones import SKILL_COST, STONES

_HISTORY_PAGE = 20

blueprint = Blueprint("panels", __name__, url_prefix="/panels")


def _panel(name: str, **values: Any) -> str:
    table, master = site().game.now.table, as_master()
    queue = prompts_for(table, master)
    shared = {"master": master, "settings": table.settings, "queue": queue, "next": next_up(queue)}
    return render_template(f"panels/{name}.html", **shared, **values)


def _throw(id: int) -> Entry:
    if entry := history.throw(site().game, as_master(), id):
        return entry
    raise NotFound("That throw is no longer there.")


def _chooser() -> Chooser:
    throw = number("throw")
    landed = sum(_throw(throw).counts.values()) if throw else 0
    return Chooser(site().game.now.table, as_master(), number("by") or None, landed)


@blueprint.get(f"/ask/<any({', '.join(request_forms.FORMS)}):kind>")
def ask(kind: str) -> str:
    chooser = _chooser()
    form = request_forms.FORMS[kind](chooser)
    return _panel("ask", kind=kind, form=form, chooser=chooser, throw=number("throw"))


@blueprint.get("/ask/cast")
def cast() -> str:
    chooser = _chooser()
    caster = request_forms.caster_for(chooser, number("caster"))
    return _panel(
        "cast",
        kind="cast",
        form=request_forms.cast(chooser, caster),
        chooser=chooser,
        throw=number("throw"),
        caster=caster,
        wizards=request_forms.wizards(chooser),
    )


@blueprint.get("/ask/initiative")
def initiative() -> str:
    return _panel("initiative", sheets=_chooser().stones)


@blueprint.get("/dice")
def dice() -> str:
    return _panel("dice", chooser=_chooser(), secret=as_master() and "secret" in request.args)


@blueprint.get("/throws/<int:id>")
def throw(id: int) -> str:
    entry = _throw(id)
    return _panel("throw", entry=entry, sealed=entry.evening != site().game.now.number)


@blueprint.get("/throws/<int:id>/dice/<int:index>")
def die(id: int, index: int) -> str:
    """One past the last die is the one that was missed."""
    entry = _throw(id)
    if index > len(entry.dice):
        raise NotFound("That throw has no such die.")
    return _panel("die", entry=entry, index=index, dice_set=site().intake.readers.dice_set)


@blueprint.get("/sheets/<any(hero, monster):role>")
@blueprint.get("/sheets/<int:id>")
def sheet(id: int | None = None, role: str = "") -> str:
    table = site().game.now.table
    shown = blank_sheet(table.settings, role == "monster") if id is None else table.sheet(id)
    if shown.monster:
        require_master()
    stats = stats_to_edit(shown, table.settings)
    return _panel("sheet", sheet=shown, stats=stats, stones=STONES, skill_cost=SKILL_COST)


@blueprint.get("/rules")
@master_only
def rules() -> str:
    return _panel("rules")


@blueprint.get("/spellbook")
@master_only
def spellbook() -> str:
    return _panel("spellbook", own=site().game.now.table.spellbook.own, built_in=built_in_text())


@blueprint.get("/history")
def past_throws() -> str:
    found = history.throws(
        site().game, as_master(), number("before") or history.NEWEST, _HISTORY_PAGE + 1
    )
    entries = list(islice(found, _HISTORY_PAGE + 1))
    more = entries[_HISTORY_PAGE - 1].id if len(entries) > _HISTORY_PAGE else None
    tonight = site().game.now.number
    return _panel("history", entries=entries[:_HISTORY_PAGE], more=more, tonight=tonight)

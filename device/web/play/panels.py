"""The forms that slide up over a view, and the history. Each is HTML that the page fetches."""

from itertools import islice
from typing import Any

from flask import Blueprint, render_template, request
from werkzeug.exceptions import NotFound, Unauthorized

from device.game import history
from device.game.characters import Character
from device.game.entries import Entry
from device.game.sides import halves, two_colours
from device.game.visibility import RECENT_RECORDS, TableView
from device.watcher import State
from device.web.access import master_only, require_master, viewer
from device.web.bodies import number
from device.web.play import rolls
from device.web.play.choices import Chip, Chooser
from device.web.play.features import features_of
from device.web.play.games import GAME_PAGES, page_with_dice
from device.web.play.past import evenings_of
from device.web.play.sheet_form import sheet_form
from device.web.site import site
from rules.faces import PIP_FACES
from rules.table import BaseSheet

_HISTORY_PAGE, _MOST_HISTORY = 20, 1000
_FORMS = {kind: form for page in GAME_PAGES.values() for kind, form in page.forms.items()}
_TOOLS = {name: tool for page in GAME_PAGES.values() for name, tool in page.tools.items()}
_SHEET_TOOLS = {n: tool for page in GAME_PAGES.values() for n, tool in page.sheet_tools.items()}

blueprint = Blueprint("panels", __name__, url_prefix="/panels")


@blueprint.before_request
def refuse_a_locked_view() -> None:
    if request.args.get("view") == "master":
        require_master()


def panel(template: str, view: TableView, /, **values: Any) -> str:
    shared: dict[str, Any] = {"master": view.master, "settings": view.settings, "queue": view.queue}
    shared["face_names"] = view.face_names
    shared |= {"table": view, "game": GAME_PAGES[view.settings.game], "has": features_of(view)}
    return render_template(template, **shared | values)


def _throw(id: int, view: TableView) -> Entry:
    if (entry := history.throw(site().game, view.master, id)) and not entry.damaged:
        return view.in_todays_words(entry)
    raise NotFound(entry.words if entry else "That throw is no longer there.")


@blueprint.get(f"/ask/<any({', '.join(_FORMS)}):kind>")
def ask(kind: str) -> str:
    view, throw = viewer(), number("throw")
    entry = _throw(throw, view) if throw else None
    landed = 0
    if entry:
        whole = view.together(entry.id)[0] if entry.joins else entry
        dice = [die for die in whole.dice if die.counts]
        landed = sum(die.side != 1 for die in dice) or len(dice)
    template, values = _FORMS[kind](Chooser(view, number("by") or None, landed, number("picked")))
    secret = bool(entry and entry.secret)
    return panel(template, view, kind=kind, throw=throw, secret=secret, by=number("by"), **values)


@blueprint.get("/dice")
def dice() -> str:
    """Unless it is told which, it is for the first request that waits, secret or not."""
    view = viewer()
    first = next((each for each in view.queue if each.state == "throw"), None)
    unless_told = "open" not in request.args and bool(first and first.secret)
    secret = view.master and ("secret" in request.args or unless_told)
    prompt = None if view.rethrow and not secret else view.next_up(secret)
    wanted = prompt if prompt and prompt.state == "throw" else None
    game = page_with_dice(wanted.marks) if wanted else GAME_PAGES[view.settings.game]
    chooser, camera = Chooser(view, number("by")), site().watcher.status
    faces = game.sides[wanted.marks] if wanted else game.faces
    names = {face: view.face_names.get(face, face) for face in faces}
    return panel(
        "panels/dice.html",
        view,
        game=game,
        wanted=wanted,
        answering={"request": wanted.request, "step": wanted.step} if wanted else {},
        sides=[
            (f, name, name.capitalize() if f in game.faces else "") for f, name in names.items()
        ],
        secret=secret,
        secret_waits=view.next_up(secret=True) is not None,
        who=next((each.id for each in view.characters if each.id == chooser.by), None),
        throwers=chooser.actors(game.rules),
        roller=rolls.roller(view, chooser.by),
        roll_chips=rolls.roll_chips(view, chooser.by),
        in_software=secret or camera.demo or camera.state != State.WATCHING,
    )


@blueprint.get("/roll")
def roll() -> str:
    view, throw = viewer(), number("throw")
    entry = _throw(throw, view) if throw else None
    whole = view.together(entry.id)[0] if entry and entry.joins else entry
    own, nobody = rolls.roller(view, number("by")), rolls.roller(view, None)
    sheets = (each for each in view.characters if each.present and each.sheet)
    sides = [(nobody.get("name", "No sheet"), nobody), *((c.name, {"who": c.id}) for c in sheets)]
    return panel(
        "panels/roll.html",
        view,
        throw=throw,
        notation=rolls.notation_of(whole) if whole else "",
        secret=entry.secret if entry else view.master and "secret" in request.args,
        sides=[Chip(name, side, chosen=side == own) for name, side in sides],
    )


@blueprint.get("/throws/<int:id>")
def throw(id: int) -> str:
    view = viewer()
    entry = _throw(id, view)
    sealed = entry.evening != view.number
    totals = [] if sealed or entry.total is None else rolls.total_tools(view, id)
    return panel("panels/throw.html", view, entry=entry, sealed=sealed, totals=totals)


@blueprint.get("/throws/<int:id>/<any(damage, healing):use>")
def use_total(id: int, use: str) -> str:
    view = viewer()
    if (total := view.usable_total(_throw(id, view).id)) is None:
        raise NotFound("That throw has no total now.")
    title, targets = f"{max(0, total)} {use} for whom?", rolls.targets(view, id, use == "healing")
    return panel("panels/total.html", view, title=title, targets=targets)


@blueprint.get("/throws/<int:id>/dice/<int:index>")
def die(id: int, index: int) -> str:
    """One past the last die is the one that was missed."""
    view = viewer()
    entry = _throw(id, view)
    if index > len(entry.dice):
        raise NotFound("That throw has no such die.")
    values = {"entry": entry, "index": index, "side": number("side")}
    numbers = rolls.number_fixes(entry, index, view)
    return panel("panels/die.html", view, kinds=_kinds(entry, view), numbers=numbers, **values)


def _kinds(entry: Entry, view: TableView) -> list[tuple[str, ...]]:
    """The sides to offer: its request's, or else the table's and any others that its dice show."""
    usual = GAME_PAGES[view.settings.game]
    if entry.kind == "numbers":
        return []
    if entry.by_number and not any(die.shape for die in entry.dice):
        return [tuple(PIP_FACES)]
    pages = [page_with_dice(entry.kind)] if entry.kind else [usual, *GAME_PAGES.values()]
    kinds = {name: sides for page in pages for name, sides in page.sides.items()}
    if entry.kind and kinds[entry.kind] != pages[0].faces:
        return [kinds[entry.kind]]
    shown = {word for die in entry.dice if not die.shape for word in (die.face, die.mark)}
    return [sides for sides in kinds.values() if sides == pages[0].faces or shown & {*sides}]


@blueprint.get("/sheets/<any(hero, monster):role>")
def new_sheet(role: str) -> str:
    view = viewer()
    if role == "monster" and not view.master:
        raise Unauthorized("Monsters are for the game master's view.")
    return sheet_panel(view, view.settings.game, None, role == "monster")


def sheet_panel(
    view: TableView, game: str, sheet: BaseSheet | None, monster: bool, in_bestiary: bool = False
) -> str:
    template, values = GAME_PAGES[game].sheet_form(view, sheet, monster)
    return panel(template, view, form=sheet_form(view, values["sheet"], in_bestiary), **values)


def readable(id: int, view: TableView) -> Character:
    character = view.character(id)
    if character is None:
        raise NotFound("That sheet is no longer at this table.")
    if character.sheet is None:
        raise Unauthorized("Monsters are for the game master's view.")
    return character


@blueprint.get("/sheets/<int:id>")
def sheet(id: int) -> str:
    character = readable(id, view := viewer())
    return sheet_panel(view, character.game, character.sheet, character.monster)


@blueprint.get("/sheets/<int:id>/condition")
def condition(id: int) -> str:
    character = readable(id, view := viewer())
    stats = (*features_of(view).fighting_stats, *GAME_PAGES[character.game].ranks(view.settings))
    return panel(
        "panels/condition.html", view, sheet=character.sheet, stats=dict.fromkeys(stats, 0)
    )


@blueprint.get(f"/sheets/<int:id>/<any({', '.join(_SHEET_TOOLS)}):name>")
def sheet_tool(id: int, name: str) -> str:
    character = readable(id, view := viewer())
    assert character.sheet
    template, values = _SHEET_TOOLS[name](view, character.sheet)
    return panel(template, view, **values)


@blueprint.get("/join")
def join() -> str:
    return panel("panels/join.html", viewer(), addresses=site().addresses)


@blueprint.get("/rules")
@master_only
def rules() -> str:
    titles = {name: page.title for name, page in GAME_PAGES.items()}
    view = site().game.now.view(master=True)
    own, mixing = GAME_PAGES[view.settings.game].rule_fields(view)
    return panel("panels/rules.html", view, titles=titles, own=own, mixing=mixing)


@blueprint.get("/sides")
@master_only
def sides() -> str:
    view = site().game.now.view(master=True)
    sample = next((each for each in view.entries(RECENT_RECORDS) if each.picture), None)
    spots = [die.spot for die in sample.dice if die.counts and die.spot] if sample else []
    return panel(
        "panels/sides.html",
        view,
        way=request.args.get("way") or ("half" if _by_half(view) else "colour"),
        colours=two_colours([spot.colour for spot in spots if spot.colour]),
        halves=halves(site().readers.tray),
        live=site().watcher.status.seeing,
    )


def _by_half(view: TableView) -> bool:
    return bool(view.settings.sides and view.settings.sides.line)


@blueprint.get(f"/<any({', '.join(_TOOLS)}):name>")
@master_only
def tool(name: str) -> str:
    view = site().game.now.view(master=True)
    template, values = _TOOLS[name](view)
    return panel(template, view, **values)


@blueprint.get("/history")
def past_throws() -> str:
    """All that is shown comes each time, since a fix or an undo can change any of it."""
    view, most = viewer(), min(number("throws") or _HISTORY_PAGE, _MOST_HISTORY)
    entries = list(islice(history.throws(site().game, view.master, batch=most + 1), most + 1))
    more = min(most + _HISTORY_PAGE, _MOST_HISTORY) if entries[most:] else 0
    values = {"more": more, "at_most": most == _MOST_HISTORY}
    return panel("panels/history.html", view, evenings=evenings_of(entries[:most], view), **values)

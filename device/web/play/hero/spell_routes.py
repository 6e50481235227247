"""The panels for pasting, writing and sharing spells, and for a cast's odds."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, jsonify, request
from pydantic import Field, Json

from device.game.visibility import TableView
from device.web.access import require_master, viewer
from device.web.bodies import Keyed, body, number
from device.web.downloads import download
from device.web.limits import MAX_SPELLBOOK_BYTES
from device.web.play.choices import Chooser
from device.web.play.hero import cast_form, rulings, schools, spell_pastes, spell_saving, spellbook
from device.web.play.hero.spell_accounts import account
from device.web.play.hero.spell_saving import ClashError, fingerprints
from device.web.play.hero.spellbook import PREVIEWED_DICE, whole_book
from device.web.play.panels import panel
from device.web.site import site
from rules import RuleError
from rules.codec import from_json
from rules.magic.books import Book
from rules.magic.drafts import read_pasted, written
from rules.magic.spellbook import Spellbook
from rules.magic.spells import Spell
from rules.table import BaseEvent

blueprint = Blueprint("spells", __name__, url_prefix="/panels")
_book = Blueprint("book", __name__, url_prefix="/spellbook")


class _Pasted(Keyed):
    text: str
    dice: int = Field(2, ge=1, le=PREVIEWED_DICE[-1])
    answers: dict[str, str] = Field(default_factory=dict)
    perils: bool = True
    secret: bool = True


class _Saved(Keyed):
    was: Json[dict[str, str]]
    overwrite: bool = False


class _Text(_Saved):
    text: str
    secret: bool = True


class _Written(_Saved):
    old_name: str
    spell: dict[str, Any]
    effects: dict[str, dict[str, Any]]
    secret: bool | None = None

    def read(self, name_if_none: str = "") -> Spell:
        hero = self.spell.get("hero")
        effects = list(self.effects.values())
        given = {"hero": hero | {"effects": effects} if isinstance(hero, dict) else hero}
        given["name"] = self.spell.get("name") or name_if_none
        spell = written(from_json(Spell, self.spell | given))
        # A spell that was never ticked stays unset, and so can still become a monster's secret.
        left_alone = self.secret in (None, bool(spell.secret))
        return spell if left_alone else replace(spell, secret=self.secret)


class _School(_Saved):
    old_name: str
    name: str
    perk: str = ""
    drawback: str = ""
    cantrips: str = ""
    spells: list[str]
    mishaps: schools.Rows
    dooms: schools.Rows
    secret: bool = False
    reveal: bool = False


@blueprint.get("/cast")
def chosen_spell() -> str:
    view = viewer()
    chooser, name = Chooser(view, number("by") or None), request.args.get("spell", "")
    template, values = cast_form.chosen(chooser, number("caster"), name, number("dice") or 1)
    return panel(template, view, **values)


@_book.before_request
def _for_the_master() -> None:
    require_master()
    request.max_content_length = MAX_SPELLBOOK_BYTES


def _view() -> TableView:
    return site().game.now.view(master=True)


def _previewed(template: str, values: Callable[[TableView], dict[str, Any]]) -> dict[str, str]:
    """A draft is often unfinished, which is no failed request."""
    view = _view()
    try:
        return {"html": panel(template, view, **values(view))}
    except RuleError as error:
        return {"problem": str(error)}


def _saved(key: str, event: Callable[[Spellbook], BaseEvent]) -> Response:
    try:
        return jsonify(id=site().game.play(key, lambda evening: event(evening.table.spellbook)))
    except ClashError as clash:
        return jsonify(clash=str(clash))


@_book.get("/paste")
def paste_form() -> str:
    return panel("hero/spell_paste.html", _view(), counts=PREVIEWED_DICE)


@_book.post("/paste/preview")
def preview_pasted() -> dict[str, str]:
    given = body(_Pasted)

    def values(view: TableView) -> dict[str, Any]:
        pasted = read_pasted(given.text, given.answers)
        return {
            "pasted": pasted,
            "shown": spell_pastes.shown(pasted, view, given.dice, given.answers),
            "summary": spell_pastes.summary(pasted),
            "perils": spellbook.peril_words(pasted.book.perils),
        }

    return _previewed("hero/spell_pasted.html", values)


@_book.post("/paste")
def save_pasted() -> Response:
    given = body(_Pasted)
    pasted = read_pasted(given.text, given.answers)
    if pasted.paste and (questions := pasted.paste.questions):
        raise RuleError(f"{questions[0]} Nothing was added.")
    if pasted.book == Book():
        raise RuleError("There are no spells here yet. Paste some, such as “Name: text” a line.")
    return _saved(
        given.key,
        lambda book: spell_saving.pasted_spells(book, pasted.book, given.perils, given.secret),
    )


@_book.get("/spell")
def spell_form() -> str:
    view, name = _view(), request.args.get("name", "")
    book = whole_book(view)
    values = spellbook.form_values(book.spell(name) if name else None)
    was = fingerprints(book, name)
    return panel("hero/spell_form.html", view, was=was, own=book.is_own(name), **values)


@_book.post("/spell/preview")
def preview_spell() -> dict[str, str]:
    given = body(_Written)

    def values(view: TableView) -> dict[str, Any]:
        spell = given.read(name_if_none="This spell")
        accounts = {n: account(spell, view.settings.backlash, n, n) for n in PREVIEWED_DICE}
        return {"spell": spell, "accounts": accounts}

    return _previewed("hero/spell_preview.html", values)


@_book.post("/spell")
def save_spell() -> Response:
    given = body(_Written)
    spell = given.read()
    return _saved(
        given.key,
        lambda book: spell_saving.one_spell(
            book, spell, given.old_name, given.was, given.overwrite
        ),
    )


@_book.get("/school")
def school_form() -> str:
    template, values = schools.panel(whole_book(view := _view()), request.args.get("name", ""))
    return panel(template, view, **values)


@_book.post("/school")
def save_school() -> Response:
    given = body(_School)
    fields = given.model_dump(include={"name", "perk", "drawback", "spells", "secret"})
    school = schools.written(fields, given.cantrips, given.mishaps, given.dooms)
    return _saved(
        given.key,
        lambda book: spell_saving.one_school(
            book, school, given.old_name, given.reveal, given.was, given.overwrite
        ),
    )


@_book.get("/ruling")
def ruling_form() -> str:
    view, part = _view(), request.args.get("part", "spell")
    template, values = rulings.panel(view, number("request") or 0, part)
    return panel(template, view, **values)


@_book.get("/text")
def text_form() -> str:
    view = _view()
    return panel("hero/spell_text.html", view, was=fingerprints(whole_book(view)))


@_book.post("/text")
def save_text() -> Response:
    given = body(_Text)
    return _saved(
        given.key,
        lambda book: spell_saving.whole_text(
            book, given.text, given.secret, given.was, given.overwrite
        ),
    )


@_book.get("/file")
def spellbook_file() -> Response:
    return download("spellbook.toml", whole_book(_view()).text, "application/toml")


blueprint.register_blueprint(_book)

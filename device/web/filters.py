"""Small conversions that templates share."""

import json
from fractions import Fraction

from flask import Blueprint
from markupsafe import Markup, escape

from rules.codec import as_json, tag_of
from rules.faces import SYMBOLS
from rules.sentences import counted, plural, signed

blueprint = Blueprint("filters", __name__)
blueprint.add_app_template_filter(counted)
blueprint.add_app_template_filter(plural)
blueprint.add_app_template_filter(signed)
blueprint.add_app_template_filter(as_json)

_GLYPHS = {
    symbol: f'<svg class="glyph {face}" role="img" aria-labelledby="{face}-word">'
    f'<use href="#{face}"/></svg>'
    for face, symbol in SYMBOLS.items()
}
_TONES = {
    **dict.fromkeys(("win", "success", "hit", "safe", "unharmed"), "good"),
    **dict.fromkeys(("lose", "failure", "miss", "doom", "losses"), "bad"),
}


@blueprint.app_template_filter()
def faces(text: str) -> Markup:
    """The rules write faces as emoji, which differ on every phone. The page draws its own."""
    html = escape(text)
    for symbol, glyph in _GLYPHS.items():
        html = html.replace(symbol, Markup(glyph))
    return html


@blueprint.app_template_filter()
def percent(chance: Fraction) -> str:
    """Never 0% or 100% for something that can go either way."""
    rounded = round(100 * chance)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


@blueprint.app_template_filter()
def tone(result: str) -> str:
    return _TONES.get(result, "mixed")


@blueprint.app_template_filter()
def kind(record: object) -> str:
    """Such as "hero-sheet" or "add-die"."""
    record_type: type = type(record)
    return tag_of(record_type)


@blueprint.app_template_filter()
def data(value: object) -> str:
    """JSON for a double-quoted attribute. Being plain text, it is escaped like any other."""
    return json.dumps(value, separators=(",", ":"))

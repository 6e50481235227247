"""What the spellbook's panels show."""

from typing import Any

from device.game.visibility import TableView
from device.web.play.game_page import Panel
from device.web.play.hero.spell_accounts import account
from rules.codec import as_json
from rules.effects import Change
from rules.magic import describing
from rules.magic.adapting import unadapted
from rules.magic.books import Perils
from rules.magic.spellbook import Spellbook
from rules.magic.spells import Form, Spell
from rules.table import HeroSheet

PREVIEWED_DICE = (1, 2, 3, 4)
_MOST_EFFECTS = 10


def panel(view: TableView) -> Panel:
    book, backlash = whole_book(view), view.settings.backlash
    sheets = (each.sheet for each in view.characters if each.in_play)
    wizards = [s for s in sheets if isinstance(s, HeroSheet) and (s.magic_dice or s.spells)]
    listed = [(each, account(each, backlash, 1, PREVIEWED_DICE[-1])) for each in book.spells]
    values = {
        "book": book,
        "wizards": wizards,
        "own": [each for each in listed if book.is_own(each[0].name)],
        "built_in": [each for each in listed if not book.is_own(each[0].name)],
        "perils": peril_words(book.perils_for(None)),
    }
    return Panel("hero/spellbook.html", values)


def whole_book(view: TableView) -> Spellbook:
    assert view.spellbook, "only the game master's view has it"
    return view.spellbook


def peril_words(perils: Perils) -> dict[str, list[str]]:
    numbers = describing.as_formulas(None)
    mishaps = (Change(text=perils.mishap),) if perils.mishap else perils.mishaps
    return {
        title: [describing.change_words(each, "caster", numbers) for each in changes]
        for title, changes in (("Mishaps", mishaps), ("Dooms", perils.dooms))
        if changes
    }


def form_values(spell: Spell | None) -> dict[str, Any]:
    """The form shows some of a spell, and carries the rest along."""
    shown = unadapted(spell) if spell else Spell("", "", "", Form(), secret=True)
    effects = (*shown.hero.effects, Change())[:_MOST_EFFECTS]
    body = {"spell": as_json(shown), "effects": dict(enumerate(as_json(effects)))}
    return {"spell": shown, "effects": effects, "body": body}

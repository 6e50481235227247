"""The spellbook's panel."""

from device.game.visibility import TableView
from device.web.play.game_page import Panel
from rules.magic.spellbook import built_in_text


def panel(view: TableView) -> Panel:
    return Panel("hero/spellbook.html", {"own": view.own_spellbook, "built_in": built_in_text()})

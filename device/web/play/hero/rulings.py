"""The form in which the game master applies a spell, mishap or doom that was only words."""

from collections.abc import Mapping
from functools import partial

from device.game.visibility import TableView
from device.web.play.game_page import Panel
from rules import RuleError
from rules.codec import as_json
from rules.effects import COMMON_CONDITIONS, Change, effect_words
from rules.formulas import fill_in, simplified
from rules.table import Cast

_AMOUNTS = ("[sum]", "[dice]", "1d6")
_USUAL = (
    *(Change(harm=each) for each in _AMOUNTS),
    *(Change(heal=each) for each in _AMOUNTS),
    *COMMON_CONDITIONS,
)


def panel(view: TableView, request: int, part: str) -> Panel:
    result, parts = view.unruled(request) or (None, [])
    words = next((each for each in parts if each.part == part), None)
    if not (result and words and isinstance(cast := result.request, Cast)):
        raise RuleError("That verdict has nothing left to apply.")
    present = {each.id: each for each in view.characters if each.in_play}
    values = {
        "cast": result.request_id,
        "part": part,
        "title": cast.spell if part == "spell" else f"The {part}",
        "text": fill_in(words.written, words.values),
        "usual": [(*_chip(each, words.values), as_json(each)) for each in _USUAL],
        "blank": Change(),
        "targets": [present[each.who] for each in cast.targets if each.who in present],
        "caster": present.get(cast.caster.who or 0),
        "others": [each for each in present.values() if each.present or result.secret],
        "can_keep": part == "spell" or words.row is not None,
    }
    return Panel("hero/ruling.html", values)


def _chip(effect: Change, values: Mapping[str, int]) -> tuple[str, str]:
    """Its name, and what that comes to in this cast."""
    written, now = effect_words(effect), effect_words(effect, partial(simplified, values=values))
    if effect.condition:
        return effect.condition, now.removeprefix(effect.condition).strip()
    return written, now if now != written else "to throw"

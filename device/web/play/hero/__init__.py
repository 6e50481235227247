"""Hero dice on the page."""

from device.game.intake import Intake
from device.game.presets import preset_name
from device.game.visibility import TableView
from device.web.play.game_page import Button, GamePage
from device.web.play.hero import cast_form, forms, spellbook
from rules.table import HeroSheet, Settings
from rules.table.hero import HERO

_ATTACK, _CAST = Button("attack", "attack", "Attack"), Button("cast", "cast", "Cast")
_BUTTONS = {
    "role-playing": (
        Button("challenge", "challenge", "Challenge"),
        _ATTACK,
        _CAST,
        Button("test", "test", "Test"),
    ),
    "heroquest": (_ATTACK, Button("trap", "test", "Trap")),
    "heroscape": (_ATTACK,),
    "funkoverse": (Button("attack", "attack", "Challenge"),),
    "cthulhu-wars": (Button("attack", "attack", "Battle"),),
}


def _buttons(view: TableView) -> tuple[Button, ...]:
    """A board game has only its own, until someone is given magic dice."""
    own = _BUTTONS[preset_name(view.settings)]
    sheets = (each.sheet for each in view.characters if each.present)
    magic = any(isinstance(each, HeroSheet) and each.magic_dice for each in sheets)
    return (*own, _CAST) if magic and _CAST not in own else own


def _advice(settings: Settings, intake: Intake) -> str:
    dice = intake.readers.dice_set
    marks = {(mark.name, mark.face) for mark in dice.marks}
    if settings.combat == "cthulhu-wars" and ("blank", "special") in marks:
        return (
            f"The “{dice.name}” dice set counts a blank as a kill, where Cthulhu Wars misses. "
            "Teach your dice, or choose cthulhu-d6, under Master."
        )
    if settings.backlash == "pips" and not intake.can_show("pips"):
        return f"Classic magic needs numbers, and the “{dice.name}” dice set has none."
    return ""


HERO_PAGE = GamePage(
    rules=HERO,
    title="Hero dice",
    buttons=_buttons,
    forms={
        "challenge": forms.challenge,
        "contest": forms.contest,
        "attack": forms.attack,
        "test": forms.test,
        "trap": forms.trap,
        "cast": cast_form.cast,
    },
    sheet_form=forms.sheet,
    advice=_advice,
    ranks=lambda settings: settings.stats,
    tools={"spellbook": spellbook.panel},
    event_names={
        "set-spellbook": "spellbook",
        "edit-spellbook": "spellbook",
        "learn-spell": "known spell",
        "pass-round": "round",
    },
)

"""Hero dice on the page."""

from device.game.intake import Intake
from device.game.visibility import TableView
from device.web.play.game_page import Button, GamePage, Panel
from device.web.play.hero import cast_form, forms, spellbook
from rules.magic.spellbook import built_in_text
from rules.table import Settings
from rules.table.hero import HERO

_TITLES = {
    "heroquest": "HeroQuest",
    "heroscape": "Heroscape",
    "funkoverse": "Funkoverse",
    "cthulhu-wars": "Cthulhu Wars",
}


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
    buttons=(
        Button("challenge", "challenge", "Challenge"),
        Button("attack", "attack", "Attack"),
        Button("cast", "cast", "Cast"),
        Button("test", "test", "Test"),
    ),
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
    tools={"spellbook": spellbook.panel},
    presets={
        title: {"combat": combat, "pip_dice": "faces" if combat == "cthulhu-wars" else "auto"}
        for combat, title in _TITLES.items()
    },
    event_names={"set-spellbook": "spellbook"},
)

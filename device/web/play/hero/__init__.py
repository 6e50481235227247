"""Hero dice on the page."""

from device.game.faces import as_counted
from device.game.intake import Intake
from device.game.visibility import TableView
from device.web.play.features import features_of
from device.web.play.game_page import Button, GamePage
from device.web.play.hero import card, cast_form, forms, sheet_fields, spellbook
from device.web.play.hero.rule_fields import rule_fields
from device.web.play.tools import Tool, opens, sends
from rules.faces import SYMBOLS
from rules.table import HERO, NewQuest, Rest, Settings, Table

_CAST = Button("cast", "cast", "Cast")
_ROLE_PLAYING = (
    Button("challenge", "challenge", "Challenge"),
    Button("attack", "attack", "Attack"),
    _CAST,
    Button("test", "test", "Test"),
)


def _buttons(view: TableView) -> tuple[Button, ...]:
    has = features_of(view)
    if not has.box:
        return _ROLE_PLAYING
    return (
        Button("attack", "attack", has.box.attack_word),
        *([Button("trap", "test", "Trap")] if has.box.trap_dice else []),
        *([_CAST] if has.magic else []),
    )


def _playing(view: TableView) -> list[Tool]:
    rest = sends("moon", "Everyone rests", Rest(), done="Magic dice are back in every pool.")
    return [rest] if features_of(view).rests else []


def _preparing(view: TableView) -> list[Tool]:
    has, done = features_of(view), "The heroes are whole, and have their spells back."
    quest = sends("door", "New quest", NewQuest(), then="table", done=done, offer="#undo-offer")
    spells = opens("cast", "Spellbook", "spellbook")
    return [*([quest] if has.quests else []), *([spells] if has.magic else [])]


def _advice(settings: Settings, intake: Intake) -> str:
    dice, table = intake.readers.dice_set, Table(settings)
    if settings.magic_pips and not intake.can_show("pips"):
        return f"Classic magic needs numbers, and the “{dice.name}” dice set has none."
    shown = {mark.face for mark in as_counted(dice.marks, table)}
    if lacking := [table.face_names[face] for face in SYMBOLS if face not in shown]:
        return (
            f"Nothing in the “{dice.name}” dice set counts as a {lacking[0]}. "
            "Teach your dice, or choose another set, under Set up."
        )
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
    sheet_form=sheet_fields.panel,
    rule_fields=rule_fields,
    card=card.card,
    advice=_advice,
    ranks=lambda settings: settings.stats,
    tools={"spellbook": spellbook.panel},
    playing=_playing,
    preparing=_preparing,
    event_names={
        "set-spellbook": "spellbook",
        "edit-spellbook": "spellbook",
        "learn-spell": "known spell",
        "ruling": "ruling",
        "use-total": "damage or healing",
        "pass-round": "round",
        "new-quest": "new quest",
        "take-spells": "dealing of spells",
    },
)

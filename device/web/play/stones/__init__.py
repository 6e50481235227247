"""Stones on the page."""

from device.game.intake import Intake
from device.game.visibility import Settled, TableView
from device.web.play.game_page import Button, GamePage
from device.web.play.stones import card, forms
from rules.table import (
    MOST_IN_INITIATIVE,
    STONES,
    Ask,
    BaseEvent,
    Initiative,
    Settings,
    SpendXp,
    StartFight,
    Survival,
)


def _advice(_: Settings, intake: Intake) -> str:
    return "" if intake.can_show("stones") else "Teach the camera your stones dice first."


def _spending_xp(view: TableView, settled: Settled) -> list[tuple[str, BaseEvent]]:
    request = settled.request
    return [
        (f"{each.name} spends 1 XP", SpendXp(settled.verdict.request, each.id))
        for each in view.characters
        if each.id in request.sheets and not isinstance(request, Initiative | Survival)
    ]


def _start_fight(view: TableView) -> BaseEvent:
    who = tuple(each.id for each in view.characters if each.standing)
    thrown = view.settings.initiative == "throw" and 0 < len(who) <= MOST_IN_INITIATIVE
    return Ask(Initiative(who, starts_fight=True)) if thrown else StartFight()


STONES_PAGE = GamePage(
    rules=STONES,
    title="Stones",
    buttons=lambda _: (
        Button("check", "test", "Check"),
        Button("opposed", "challenge", "Opposed"),
        Button("strike", "attack", "Attack"),
        Button("initiative", "up", "Initiative", for_dice=False),
    ),
    forms={
        "check": forms.check,
        "opposed": forms.opposed,
        "strike": forms.strike,
        "initiative": forms.initiative,
    },
    sheet_form=forms.sheet,
    rule_fields=forms.rule_fields,
    card=card.card,
    advice=_advice,
    offers=_spending_xp,
    ranks=lambda settings: settings.abilities,
    sheet_tools={"training": forms.training},
    start_fight=_start_fight,
    event_names={"spend-xp": "XP", "buy-skill": "purchase", "buy-die": "purchase"},
)

"""Everyone's sheets, as the Party tab and a figure's panel show them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from device.game.characters import Character
from device.game.visibility import TableView
from device.web.play.card import Card
from device.web.play.features import features_of
from device.web.play.games import GAME_PAGES
from device.web.play.rolls import saved_rolls
from device.web.play.tools import Tool, opens, sends
from rules.table import CopySheet, HealAll, Settings, Sheet, Undo

_LATELY_REMOVED = 5


class Condition(NamedTuple):
    """`details` are its length, what it does, and whether it is secret."""

    name: str
    details: list[str]


@dataclass(frozen=True)
class SheetCard:
    """Whoever may not read the sheet gets no `card`, and only a word for its `health`.

    `tools` go beside its name, and `additions` after its conditions. Each of `rolls` asks for one.
    """

    character: Character
    card: Card | None
    health: str
    conditions: list[Condition]
    tools: list[Tool]
    additions: list[Tool]
    rolls: list[Tool]


@dataclass(frozen=True)
class Party:
    """`removed` are sheets that can be brought back, and `aside` tells of the other game's."""

    heroes: list[Character]
    healing: list[Tool]
    monsters: list[Character]
    adding: list[Tool]
    removed: list[tuple[str, Tool]]
    aside: str


def party_of(view: TableView) -> Party:
    present = [each for each in view.characters if each.present]
    heroes = [each for each in present if not each.monster]
    heal = sends(
        "heart", "Heal everyone", HealAll(), done="The party is healed.", offer="#undo-offer"
    )
    monster = [opens("plus", "New monster", "sheets/monster")] if view.master else []
    return Party(
        heroes=heroes,
        healing=[heal] if view.master and any(each.can_heal for each in heroes) else [],
        monsters=sorted((c for c in present if c.monster), key=lambda each: each.health.fallen),
        adding=[opens("plus", f"New {features_of(view).sheet_word}", "sheets/hero"), *monster],
        removed=[
            (name, sends("undo", "Bring back", Undo(id)).styled("quiet", f"Bring back {name}"))
            for id, name in view.removed()[:_LATELY_REMOVED]
        ],
        aside=_aside([each for each in view.characters if not each.in_play]),
    )


def _aside(others: list[Character]) -> str:
    if not others:
        return ""
    game, names = GAME_PAGES[others[0].game].title.lower(), ", ".join(c.name for c in others)
    return f"Set aside until the table plays {game} again: {names}."


def sheet_card(character: Character, view: TableView) -> SheetCard:
    sheet, name, path = character.sheet, character.name, f"sheets/{character.id}"
    card = card_of(character, view.settings)
    health = health_of(character, card, view.settings)
    seen = SheetCard(character, card, health, conditions_of(character), [], [], [])
    if not (sheet and card):
        return seen
    copy = sends("copy", "", CopySheet(sheet.id)).styled("round", f"Copy {name}")
    edit = opens("pen", "", path).styled("round", f"Edit {name}")
    condition = opens("plus", "Condition", f"{path}/condition")
    thing = opens("plus", "Thing", f"{path}/new-thing")
    finds = features_of(view).rooms
    return replace(
        seen,
        tools=[*card.tools, *([copy] if sheet.monster else []), edit],
        rolls=saved_rolls(sheet),
        additions=[
            condition.styled("quiet", f"Add a condition to {name}"),
            *([thing.styled("quiet", f"Give {name} a thing")] if finds else []),
            *([gold_tool(sheet)] if sheet.gold or (finds and not sheet.monster) else []),
        ],
    )


def card_of(character: Character, settings: Settings) -> Card | None:
    page = GAME_PAGES[character.game]
    return page.card(character.sheet, settings, character.school) if character.sheet else None


def health_of(character: Character, card: Card | None, settings: Settings) -> str:
    """A word for it, where no gauge says as much. An army that has units left has no health."""
    army = character.game == "hero" and settings.rules.gauge == "units"
    return character.health if character.health.fallen or not (card or army) else ""


def conditions_of(character: Character) -> list[Condition]:
    def details(name: str) -> list[str]:
        if not (terms := character.terms.get(name)):
            return []
        return list(filter(None, (terms.length, terms.changes, "secret" if terms.secret else "")))

    return [Condition(name, details(name)) for name in character.conditions]


def gold_tool(sheet: Sheet) -> Tool:
    gold = opens("coin", str(sheet.gold), f"sheets/{sheet.id}/gold")
    return gold.styled("quiet gold", f"{sheet.name}'s gold: {sheet.gold}")


def carried(character: Character, view: TableView) -> list[Tool]:
    """Its things and its gold, if it has any or is on a quest for them."""
    sheet, quests = character.sheet, features_of(view).quests and not character.monster
    if not (sheet and (sheet.things or sheet.gold or quests)):
        return []
    label = "Spells" if any(each.action for each in sheet.things) else "Things"
    things = opens("flask", label, f"sheets/{sheet.id}/things")
    gold = [gold_tool(sheet)] if sheet.gold or not sheet.monster else []
    return [things.styled("quiet", f"{sheet.name}'s things"), *gold]

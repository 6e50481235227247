"""Campaigns: a table each, kept under a name, and the file that one is shared as."""

import json
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Any

from device.game.game import Game, GameState
from device.game.presets import DiceFor
from device.game.replay import UNREADABLE, table_in
from device.journal import Journal
from device.journal.journal import Campaign
from rules import RuleError
from rules.codec import from_json
from rules.limits import Label, Name, Within
from rules.magic.spellbook import Spellbook
from rules.table import MOST_SHEETS, Room, Settings, Sheet, Table, as_json, with_secrets

MOST_CAMPAIGNS = 50
MOST_FILE_BYTES = 4 * 2**20
_FORMAT, _VERSION = "skulltray-campaign", 2

_Sheets = Annotated[tuple[Sheet, ...], Within(0, MOST_SHEETS)]


@dataclass(frozen=True)
class _File:
    name: Name
    settings: Settings = field(default_factory=Settings)
    sheets: _Sheets = ()
    bestiary: _Sheets = ()
    spellbook: Spellbook = field(default_factory=Spellbook)
    rooms: Annotated[tuple[Room, ...], Within(0, MOST_SHEETS)] = ()
    wandering: Label = ""


def start(game: Game, key: str, name: str, table: Table, dice_for: DiceFor) -> int:
    """Opens a new campaign, and returns the number of its first evening."""

    def opening(now: GameState) -> tuple[Campaign, Table]:
        others = game.journal.campaigns()
        if len(others) >= MOST_CAMPAIGNS:
            raise RuleError(f"A table keeps {MOST_CAMPAIGNS} campaigns. Delete one first.")
        return Campaign.new(_free_name(name, others)), _at_this_tray(table, now, dice_for)

    return game.begin_evening(key, opening)


def switch(game: Game, key: str, id: str, dice_for: DiceFor) -> int:
    def opening(now: GameState) -> tuple[Campaign, Table]:
        campaign, shelved = _find(game.journal, id), game.journal.shelved(id)
        if shelved is None:
            raise RuleError(f"{campaign.name} is open already.")
        try:
            table = table_in(shelved)
        except UNREADABLE as error:
            raise RuleError(
                f"{campaign.name} is damaged. Open it from its file, if you saved one."
            ) from error
        had_no_dice = json.loads(shelved).get("version") == 1
        return campaign, _at_this_tray(table.carried_over(), now, dice_for if had_no_dice else None)

    return game.begin_evening(key, opening)


def rename(game: Game, id: str, name: str) -> None:
    def change(journal: Journal) -> None:
        campaign = _find(journal, id)
        others = [each for each in journal.campaigns() if each != campaign]
        journal.rename_campaign(Campaign(id, _free_name(name, others)))

    game.change_campaigns(change)


def delete(game: Game, id: str) -> None:
    def change(journal: Journal) -> None:
        if journal.campaigns()[0].id == id:
            raise RuleError("That campaign is open. Switch to another first.")
        journal.delete_campaign(id)

    game.change_campaigns(change)


def to_file(name: str, table: Table) -> str:
    """What was prepared and how everyone stands, but no fight, request or throw."""
    data = as_json(_File(name, replace(table.settings, sides=None), spellbook=table.spellbook))
    del data["spellbook"]["base"]
    data |= {"rooms": as_json(table.rooms), "wandering": table.wandering}
    data |= {"sheets": as_json(table.sheets), "bestiary": as_json(table.bestiary)}
    for sheet in (*data["sheets"], *data["bestiary"]):
        del sheet["id"]
    head = {"format": _FORMAT, "version": _VERSION}
    return json.dumps(head | data, indent=1, ensure_ascii=False) + "\n"


def from_file(content: bytes, source: str) -> tuple[str, Table]:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise RuleError(f"{source} is not a campaign file: it is not JSON{where}.") from error
    if not isinstance(data, dict) or data.pop("format", None) != _FORMAT:
        raise RuleError(f"{source} is not a campaign file. Use one saved under Campaigns.")
    if (version := data.pop("version", None)) not in range(1, _VERSION + 1):
        raise RuleError(
            f"{source} has version {version!r:.20}, and this release reads up to {_VERSION}: "
            "update Skulltray."
        )
    try:
        return _table_of(data)
    except RuleError as error:
        raise RuleError(f"{source} was not opened. {error}") from error


def _table_of(data: dict[str, Any]) -> tuple[str, Table]:
    file: _File = from_json(_File, data)
    sheets = tuple(replace(each, id=id).tidied() for id, each in enumerate(file.sheets, 1))
    bestiary = tuple(replace(each, id=0, monster=True).tidied() for each in file.bestiary)
    table = Table(file.settings, sheets, spellbook=file.spellbook, bestiary=bestiary)
    table = replace(table, rooms=file.rooms, wandering=file.wandering)
    return file.name, with_secrets(table.carried_over())


def _at_this_tray(table: Table, now: GameState, dice_for: DiceFor | None) -> Table:
    """How the sides are told apart belongs to the tray, whatever is played in it."""
    dice_set = table.settings.dice_set or (dice_for(table.settings) if dice_for else "")
    sides = now.table.settings.sides
    return replace(table, settings=replace(table.settings, sides=sides, dice_set=dice_set))


def _find(journal: Journal, id: str) -> Campaign:
    if found := next((each for each in journal.campaigns() if each.id == id), None):
        return found
    raise RuleError("That campaign is no longer here.")


def _free_name(name: str, others: list[Campaign]) -> str:
    name, taken = from_json(Name, name, "The name"), {each.name.casefold() for each in others}
    names = (name if n == 1 else f"{name[:56].rstrip()} {n}" for n in count(1))
    return next(each for each in names if each.casefold() not in taken)

"""Events, and the table's state as a fold over them. docs/table.md shows how they fit."""

from rules.codec import as_json
from rules.magic.spells import Spell
from rules.table.engine.evening import Evening, Sealed
from rules.table.engine.events import (
    Accept,
    AddDie,
    AddSheet,
    Adjust,
    Ask,
    Attach,
    Cancel,
    ChangeSettings,
    Choose,
    Confirm,
    CopySheet,
    Correct,
    Discard,
    Dismiss,
    EditSheet,
    RemoveSheet,
    Reorder,
    Repeat,
    SetSide,
    Throw,
    Undo,
)
from rules.table.engine.prompting import Prompt, next_prompt, preview, prompts
from rules.table.engine.records import Result, ThrowRecord
from rules.table.engine.software import software_throw
from rules.table.engine.state import Flag
from rules.table.games import Event, Request, Settings, Sheet, Table
from rules.table.hero.cast_request import Cast
from rules.table.hero.events import Rest
from rules.table.hero.requests import Attack, Challenge, Contest, Duel, Save, Side, Test, Trap
from rules.table.hero.sheet import Gear, HeroSheet
from rules.table.hero.spell_events import EditSpellbook, LearnSpell, SetSpellbook
from rules.table.stones.experience import BuyDie, BuySkill, SpendXp
from rules.table.stones.requests import Check, Initiative, Opposed, StonesSide, Strike, Survival
from rules.table.stones.sheet import StonesSheet
from rules.table.storage import event_from_json, event_to_json, snapshot_from_json, snapshot_to_json

__all__ = [
    "Accept",
    "AddDie",
    "AddSheet",
    "Adjust",
    "Ask",
    "Attach",
    "Attack",
    "BuyDie",
    "BuySkill",
    "Cancel",
    "Cast",
    "Challenge",
    "ChangeSettings",
    "Check",
    "Choose",
    "Confirm",
    "Contest",
    "CopySheet",
    "Correct",
    "Discard",
    "Dismiss",
    "Duel",
    "EditSheet",
    "EditSpellbook",
    "Evening",
    "Event",
    "Flag",
    "Gear",
    "HeroSheet",
    "Initiative",
    "LearnSpell",
    "Opposed",
    "Prompt",
    "RemoveSheet",
    "Reorder",
    "Repeat",
    "Request",
    "Rest",
    "Result",
    "Save",
    "Sealed",
    "SetSide",
    "SetSpellbook",
    "Settings",
    "Sheet",
    "Side",
    "Spell",
    "SpendXp",
    "StonesSheet",
    "StonesSide",
    "Strike",
    "Survival",
    "Table",
    "Test",
    "Throw",
    "ThrowRecord",
    "Trap",
    "Undo",
    "as_json",
    "event_from_json",
    "event_to_json",
    "next_prompt",
    "preview",
    "prompts",
    "snapshot_from_json",
    "snapshot_to_json",
    "software_throw",
]

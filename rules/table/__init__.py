"""Events, and the table's state as a fold over them. docs/contributing.md shows how they fit.

Other packages import these names, and not the folders inside. The manual shows those in `__all__`.
"""

from rules.codec import as_json
from rules.magic.spells import Spell
from rules.table.engine import events
from rules.table.engine.conditions import secret_conditions, without_conditions
from rules.table.engine.dice import DiceKind, face_named, faces_told
from rules.table.engine.evening import Evening, Sealed
from rules.table.engine.events import (
    Accept,
    AddCondition,
    AddDie,
    AddSheet,
    AddSheets,
    AddThing,
    Adjust,
    Aim,
    Ask,
    Attach,
    BaseEvent,
    Cancel,
    ChangeSettings,
    Choose,
    Confirm,
    CopySheet,
    Correct,
    CountThing,
    DieFix,
    Discard,
    Dismiss,
    EditSheet,
    EndCondition,
    EndFight,
    EndTurn,
    HealAll,
    NoteRooms,
    OrderTurns,
    Redo,
    RemoveSheet,
    Reorder,
    Repeat,
    Reveal,
    SetSide,
    SetTemplate,
    StartFight,
    TakeTurn,
    Throw,
    Undo,
)
from rules.table.engine.fight import Ended
from rules.table.engine.games import GameRules
from rules.table.engine.pending import Pending
from rules.table.engine.play import Play
from rules.table.engine.prompting import (
    Progress,
    Prompt,
    answerable,
    next_pending,
    next_prompt,
    preview,
    progress,
    prompt_for,
    prompts,
    ready_attack,
    waiting,
)
from rules.table.engine.records import (
    Record,
    Result,
    ThrowRecord,
    dice_owed,
    joined_to,
    result_of,
    result_with,
)
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.engine.rooms import in_its_room
from rules.table.engine.roster import edited, told_apart
from rules.table.engine.sheets import MOST_SHEETS, VERSION, BaseSheet, Health, same_name
from rules.table.engine.software import monster_throw, scored_throw, software_throw
from rules.table.engine.state import NO_SUCH_SHEET, Flag, Room
from rules.table.engine.turns import may_go_early
from rules.table.games import Event, Request, Settings, Sheet, Table
from rules.table.hero import HERO
from rules.table.hero.cantrips import Cantrip
from rules.table.hero.cast_request import MOST_MAGIC_DICE, Cast
from rules.table.hero.events import PassRound, Rest
from rules.table.hero.quests import NewQuest, TakeSpells
from rules.table.hero.requests import Attack, Challenge, Contest, Duel, Save, Side, Test, Trap
from rules.table.hero.rolls import Roll, UseTotal, total_thrown
from rules.table.hero.rulings import Ruling
from rules.table.hero.secret_spells import with_secrets
from rules.table.hero.sheet import Gear, HeroSheet
from rules.table.hero.spell_events import EditSpellbook, LearnSpell, SetSpellbook
from rules.table.hero.using import Apply, Escape, Use
from rules.table.sides import LINE_SCALE, Sides
from rules.table.stones import STONES
from rules.table.stones.experience import BuyDie, BuySkill, SpendXp
from rules.table.stones.requests import (
    MOST_IN_INITIATIVE,
    Check,
    Initiative,
    Opposed,
    StonesSide,
    Strike,
    Survival,
)
from rules.table.stones.sheet import StonesSheet
from rules.table.storage import event_from_json, event_to_json, snapshot_from_json, snapshot_to_json

__all__ = ["Ask", "Evening", "Side", "Table", "Test", "Throw", "next_prompt"]

"""What can happen at any table. A game may add events of its own.

A throw, a sheet and a request are each known by the id of the event that made it. Class and
field names are the stored format.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

from rules.codec import Tagged, from_json
from rules.conditions import ConditionTerms
from rules.faces import Die, SideNumber
from rules.limits import (
    MOST_DICE,
    MOST_POINTS,
    Label,
    Name,
    Pool,
    RuleError,
    SheetError,
    Text,
    Within,
    check_pool,
)
from rules.table.engine.conditions import no_room_for
from rules.table.engine.requests import BaseRequest
from rules.table.engine.sheets import MOST_SHEETS, VERSION, BaseSheet
from rules.things import MOST_OF_A_THING, Thing

Source = Literal["camera", "photo", "typed", "software"]
# The games say which words these may be.
OptionName = Annotated[str, "option"]
CounterName = Annotated[str, "counter"]
RoomNotes = Annotated[Mapping[Name, Text], Within(0, MOST_SHEETS)]
SheetIds = Annotated[tuple[int, ...], Within(0, MOST_SHEETS)]


@dataclass(frozen=True)
class BaseEvent(Tagged):
    version: int = field(default=VERSION, compare=False, repr=False, kw_only=True)

    def check(self, table: Any) -> None:
        """Raises `RuleError` if a game's event cannot happen. A correction does not ask again."""

    @property
    def span(self) -> int:
        """How many ids it takes. Its own is the last of them."""
        return 1


class SheetAction(BaseEvent):
    """Something that the sheet `who` does for itself, or with None that every sheet does."""

    who: int | None


class Amendment(BaseEvent):
    """Something added to `request`, even after its verdict, which is then worked out again."""

    request: int


@dataclass(frozen=True)
class Throw(BaseEvent):
    """Dice landed. Unless `plain`, they answer `request`, or else whatever is next.

    It goes on from the plain throw that it `joins`, and the two count as one. A `duel` that answers
    no request is settled by itself, if it has dice of both sides. A `total` is shown added up.
    What follows from a secret throw is secret; only version 1 made that hang on `hides_follow_ups`.
    """

    dice: tuple[Die, ...]
    source: Source = "typed"
    who: int | None = None
    request: int | None = None
    plain: bool = False
    secret: bool = False
    hides_follow_ups: bool = True
    joins: int | None = None
    duel: bool = False
    total: bool = False

    def __post_init__(self) -> None:
        if not 1 <= len(self.dice) <= MOST_DICE:
            raise RuleError(f"A throw has 1 to {MOST_DICE} dice, not {len(self.dice)}.")

    @classmethod
    def of_counts(cls, counts: Mapping[str, int], source: Source = "typed") -> "Throw":
        check_pool(sum(from_json(Mapping[Name, Pool], counts, "counts").values()))
        return cls(tuple(Die(face) for face, n in counts.items() for _ in range(n)), source)

    @classmethod
    def of_marks(cls, marks: Iterable[str], source: Source = "typed") -> "Throw":
        return cls(tuple(Die(mark=mark) for mark in marks), source)


@dataclass(frozen=True)
class Correct(BaseEvent):
    """Gives a die its true `face`, `mark` or `shape`. Dice count from 0 in their throw.

    A numbered die keeps whichever of its mark and shape is left out. An empty shape makes it a pip
    die.
    """

    throw: int
    die: Pool
    face: Label = ""
    mark: Label = ""
    shape: Label | None = None


@dataclass(frozen=True)
class Discard(BaseEvent):
    """Leaves a die out of its throw.

    By default it was no die. With `cocked` or `again`, it is to be thrown again. With `again`, the
    new die is asked for even if a wrong number of dice has been accepted.
    """

    throw: int
    die: Pool
    cocked: bool = False
    again: bool = False


@dataclass(frozen=True)
class SetSide(BaseEvent):
    """Gives a die to the first side of its request, which is 0, or to the second."""

    throw: int
    die: Pool
    side: SideNumber


@dataclass(frozen=True)
class AddDie(BaseEvent):
    """Adds a die that was missed. Give its `face` or its `mark`."""

    throw: int
    face: Label = ""
    mark: Label = ""
    side: SideNumber | None = None
    shape: Label | None = None


@dataclass(frozen=True)
class Confirm(BaseEvent):
    """Says that a doubtful `die` was read rightly.

    With no `die`, it confirms them all except those in `but`. It does not confirm whose they are.
    """

    throw: int
    die: Pool | None = None
    but: Annotated[tuple[Pool, ...], Within(0, MOST_DICE)] = ()


@dataclass(frozen=True)
class Attach(BaseEvent):
    """Gives a throw that has landed to a waiting `request`, or else makes it a plain throw."""

    throw: int
    request: int | None = None


@dataclass(frozen=True)
class Accept(BaseEvent):
    """Counts the dice that were seen, although they are too few or too many."""

    request: int


@dataclass(frozen=True)
class Undo(BaseEvent):
    """Takes back an `event`, or else the latest one."""

    event: int | None = None


@dataclass(frozen=True)
class Redo(BaseEvent):
    """Takes back the latest undo, if nothing but undos and redos has happened since."""


@dataclass(frozen=True)
class Ask(BaseEvent):
    """Adds a request to the end of the queue, or with `first` to its front.

    With `throw`, dice that have already landed answer it at once.
    """

    request: BaseRequest
    throw: int | None = None
    secret: bool = False
    first: bool = False


@dataclass(frozen=True)
class Repeat(BaseEvent):
    """Asks for a request again. With `once`, it is refused if someone has done so already."""

    request: int
    once: bool = False


@dataclass(frozen=True)
class Cancel(BaseEvent):
    """Takes a request out of the queue."""

    request: int


@dataclass(frozen=True)
class Reorder(BaseEvent):
    """Moves a request to a `position` in the queue, counting from 0."""

    request: int
    position: Pool


@dataclass(frozen=True)
class Choose(BaseEvent):
    """Answers a prompt's question with an `option`.

    `dice` picks dice by their places in the prompt's `showing`, from 0. With the option `turn`,
    `to` is the side that they are turned to. With `near`, `ticked` lists the sheets that are near.
    """

    request: int
    option: OptionName
    dice: Annotated[tuple[Pool, ...], Within(0, MOST_DICE)] = ()
    to: Label = ""
    ticked: SheetIds = ()


@dataclass(frozen=True)
class AddSheet(BaseEvent):
    """Adds a character or a monster. If its name is taken, a number is put after it."""

    sheet: BaseSheet


@dataclass(frozen=True)
class AddSheets(BaseEvent):
    """Adds each sheet `copies` times, and puts `templates` in the bestiary.

    It can also give rooms `notes` and name the `wandering` monster, so that a whole quest is one
    event.
    """

    sheets: Annotated[tuple[BaseSheet, ...], Within(0, MOST_SHEETS)]
    copies: Annotated[int, Within(1, MOST_SHEETS)] = 1
    templates: Annotated[tuple[BaseSheet, ...], Within(0, MOST_SHEETS)] = ()
    notes: RoomNotes = field(default_factory=dict)
    wandering: Label | None = None

    def __post_init__(self) -> None:
        if not (self.sheets or self.notes or self.wandering):
            raise RuleError("sheets should have at least 1 entry.")

    @property
    def span(self) -> int:
        return max(1, len(self.sheets) * self.copies)


@dataclass(frozen=True)
class SetTemplate(BaseEvent):
    """Puts `sheet` in the bestiary, in place of any kind with its name.

    The kind named by `replaces` is removed too.
    """

    sheet: BaseSheet | None = None
    replaces: Label = ""


@dataclass(frozen=True)
class Reveal(BaseEvent):
    """Shows the players the monsters in a room."""

    room: Label = ""


@dataclass(frozen=True)
class EditSheet(BaseEvent):
    """Sets the fields of a sheet that `changes` names."""

    who: int
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class CopySheet(BaseEvent):
    """Adds a copy of a sheet."""

    who: int


@dataclass(frozen=True)
class RemoveSheet(BaseEvent):
    """Takes a sheet off the table."""

    who: int


@dataclass(frozen=True)
class Adjust(SheetAction):
    """Moves a counter on a sheet. Unlike an edit, it stays right when the past is corrected."""

    who: int
    counter: CounterName
    by: Annotated[int, Within(-MOST_POINTS, MOST_POINTS)]

    def check(self, table: Any) -> None:
        if self.counter == "gold" and (sheet := table.sheet(self.who)).gold + self.by < 0:
            raise SheetError(f"{sheet.name} has only {sheet.gold} gold.", sheet.id)


@dataclass(frozen=True)
class AddCondition(SheetAction):
    """Gives a sheet a condition."""

    who: int
    name: Name
    terms: ConditionTerms = field(default_factory=ConditionTerms)

    def check(self, table: Any) -> None:
        if problem := no_room_for(self.name, table.sheet(self.who), table.settings):
            raise RuleError(problem)


@dataclass(frozen=True)
class EndCondition(SheetAction):
    """Ends one of a sheet's conditions."""

    who: int
    name: Text


@dataclass(frozen=True)
class AddThing(SheetAction):
    """Gives a sheet a thing.

    If the sheet has things of that name, the counts are added, and any new text or effect replaces
    the old.
    """

    who: int
    thing: Thing


@dataclass(frozen=True)
class CountThing(SheetAction):
    """Changes how many of a thing a sheet has, without using any. With no `by`, all go."""

    who: int
    name: Name
    by: Annotated[int, Within(-MOST_OF_A_THING, MOST_OF_A_THING)] | None = None


@dataclass(frozen=True)
class NoteRooms(BaseEvent):
    """Gives rooms hidden `notes`, and names the `wandering` monster. Empty text removes either."""

    notes: RoomNotes = field(default_factory=dict)
    wandering: Label | None = None


@dataclass(frozen=True)
class HealAll(BaseEvent):
    """Heals every hero in full."""


@dataclass(frozen=True)
class StartFight(BaseEvent):
    """Starts a fight between the sheets `who`, or else everyone in sight.

    `by` names the stat that orders their turns. If it is empty they go as listed or seated, and if
    it is left out they go in the game's usual order. With `exploring`, the turns go on with no
    monster in sight.
    """

    who: SheetIds = ()
    by: Label | None = None
    exploring: bool = False


@dataclass(frozen=True)
class OrderTurns(BaseEvent):
    """Moves the sheets in `order` to the front of the turns.

    With no `order`, everyone is sorted by the stat `by`, or as seated if that is empty.
    """

    order: SheetIds = ()
    by: Label = ""


@dataclass(frozen=True)
class Aim(SheetAction):
    """Gives `who` a `target`, or with none takes it away.

    On that sheet's turns, dice that are thrown with no request waiting are its attack.
    """

    who: int
    target: int | None = None


@dataclass(frozen=True)
class EndTurn(SheetAction):
    """Ends the turn. With `who` and `round`, it is refused if that turn is over already."""

    who: int | None = None
    round: int | None = None

    def check(self, table: Any) -> None:
        fight = table.fight
        if fight and (self.who not in (None, fight.turn) or self.round not in (None, fight.round)):
            raise RuleError("That turn is over already.")


@dataclass(frozen=True)
class TakeTurn(BaseEvent):
    """Lets a monster that has yet to act this round go before the one whose turn it is."""

    who: int


@dataclass(frozen=True)
class EndFight(BaseEvent):
    """Ends the fight and any conditions that count rounds, and removes dead monsters."""


@dataclass(frozen=True)
class ChangeSettings(BaseEvent):
    """Sets the settings that `changes` names."""

    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Dismiss(BaseEvent):
    """Clears the warnings that the game master was shown about `event`."""

    event: int


DieFix = Correct | Discard | AddDie | Confirm | SetSide
QueueEvent = Accept | Ask | Cancel | Reorder | Choose
_Preparing = AddSheets | SetTemplate | Reveal | NoteRooms
_Tending = Adjust | AddCondition | EndCondition | HealAll | AddThing | CountThing
RosterEvent = AddSheet | EditSheet | CopySheet | RemoveSheet | _Tending | _Preparing
FightEvent = StartFight | OrderTurns | Aim | EndTurn | TakeTurn | EndFight
_Others = ChangeSettings | Dismiss | Attach | Repeat | Undo | Redo
EngineEvent = DieFix | Throw | QueueEvent | RosterEvent | FightEvent | _Others
ENGINE_EVENTS = get_args(EngineEvent)

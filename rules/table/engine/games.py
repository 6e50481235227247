"""What a game hands the engine, and several games put together at one table."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from rules.codec import Alternatives, from_json
from rules.outcome import Effect, Outcome
from rules.sentences import Sentence
from rules.table.engine import events
from rules.table.engine.dice import Dice, DiceKind
from rules.table.engine.pending import Pending, Terms
from rules.table.engine.requests import BaseRequest
from rules.table.engine.sheets import BaseSettings, BaseSheet

# They need the table, which holds its games, so naming them here would close a circle of imports.
_Draft = Any
_Play = Any

S = TypeVar("S", bound=BaseSettings)


@dataclass(frozen=True)
class Option:
    """An answer that a script may offer.

    It `picks` some of the dice showing, and with `sets_side` turns the one picked to another.
    A `ruling` is the game master's to give.
    """

    picks: bool = False
    sets_side: bool = False
    ruling: bool = False


def _nothing_follows(draft: _Draft, effect: Effect, cause: int, secret: bool) -> list[Sentence]:
    return []


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True, eq=False)
class GameRules(Generic[S]):
    """One game.

    `scripts` has a script for each kind of request, and `events` a move for each of the game's
    own events. `counters` are the sheet's fields that effects move, each with its largest value.
    `after_effect` is called for each effect on one of its sheets, and returns what to announce.
    `duel` makes a request of the numbers of dice that two sides threw unasked. `attack` makes the
    one that a turn has ready, from the settings and two sheets, and `remember` keeps for it how an
    attack in a fight was made. `review` is called after each move, and `turn_begun` with the sheet
    that is given a turn, or with None when the turns end.
    """

    name: str
    dice: Dice[S]
    sheet: type[BaseSheet]
    settings: type[S]
    scripts: Mapping[type[BaseRequest], Callable[[_Play, Any], Outcome]]
    events: Mapping[type[events.BaseEvent], Callable[[_Draft, Any], None]] = field(
        default_factory=dict
    )
    options: Mapping[str, Option] = field(default_factory=dict)
    counters: Mapping[str, int] = field(default_factory=dict)
    after_effect: Callable[[_Draft, Effect, int, bool], list[Sentence]] = _nothing_follows
    duel: Callable[[int, int], BaseRequest] | None = None
    attack: Callable[[S, Any, Any], BaseRequest] | None = None
    remember: Callable[[_Draft, Any], None] = _nothing
    review: Callable[[_Draft], None] = _nothing
    turn_begun: Callable[[_Draft, int | None], None] = _nothing


@dataclass(frozen=True, eq=False)
class Games:
    """The games of a table. Its `settings` inherit from each game's, and are stored as one."""

    each: tuple[GameRules[Any], ...]
    settings: type[BaseSettings]
    terms: type[Terms] = Terms
    pending: type[Pending] = Pending

    def __post_init__(self) -> None:
        for game in self.each:
            if not issubclass(self.settings, game.settings):
                raise TypeError(f"{self.settings.__name__} lacks the settings of {game.name}")

    def of(self, sheet: BaseSheet) -> GameRules[Any]:
        return next(game for game in self.each if isinstance(sheet, game.sheet))

    def read(self, hint: Any, data: object, path: str = "") -> Any:
        """Builds `hint` from JSON, with these games' records wherever the engine leaves room."""
        return from_json(hint, data, path, self._alternatives)

    @cached_property
    def dice(self) -> tuple[Dice[Any], ...]:
        return tuple(game.dice for game in self.each)

    @cached_property
    def kinds(self) -> Mapping[str, DiceKind]:
        return {kind.name: kind for dice in self.dice for kind in dice.kinds}

    @cached_property
    def scripts(self) -> Mapping[type[BaseRequest], Callable[[_Play, Any], Outcome]]:
        return {kind: script for game in self.each for kind, script in game.scripts.items()}

    @cached_property
    def moves(self) -> Mapping[type[events.BaseEvent], Callable[[_Draft, Any], None]]:
        return {kind: move for game in self.each for kind, move in game.events.items()}

    @cached_property
    def options(self) -> Mapping[str, Option]:
        return {name: option for game in self.each for name, option in game.options.items()}

    @cached_property
    def counters(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for game in self.each for name in game.counters))

    @cached_property
    def _alternatives(self) -> Alternatives:
        return {
            events.BaseEvent: (*events.ENGINE_EVENTS, *self.moves),
            events.CounterName: self.counters,
            events.OptionName: tuple(self.options),
            BaseRequest: tuple(self.scripts),
            BaseSheet: tuple(game.sheet for game in self.each),
            BaseSettings: (self.settings,),
            Pending: (self.pending,),
            Terms: (self.terms,),
        }

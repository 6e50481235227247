"""What a game gives the page. Its templates are in the folder of its name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from device.game.intake import Intake
from device.game.visibility import Settled, TableView
from device.web.play.card import Card
from device.web.play.choices import Chooser
from device.web.play.fields import Field
from device.web.play.tools import Tool
from rules.magic.books import School
from rules.table import BaseEvent, BaseSheet, GameRules, Settings, Sheet, StartFight


class Panel(NamedTuple):
    template: str
    values: Mapping[str, Any]


class Button(NamedTuple):
    """Opens the form of the request `kind`. That can be for dice already thrown, if `for_dice`."""

    kind: str
    icon: str
    label: str
    for_dice: bool = True


@dataclass(frozen=True, eq=False)
class GamePage:
    """`forms` set up its requests, and `tools` are its other panels, for the game master.

    `sheet_form` is given a sheet to edit, or None and whether the new one is a monster. `advice`
    warns of a dice set that would misread the game. `offers` are buttons beside a verdict.
    `event_names` are what Undo calls its own events. `ranks` are the stats that can order a fight
    or suffer from a condition. `sheet_tools` are panels about one sheet, for whoever may read it.
    `playing` and `preparing` are its own buttons under Master and under Prepare. `rule_fields`
    are its own settings, and then those that mix it with another game.
    """

    rules: GameRules[Any]
    title: str
    buttons: Callable[[TableView], tuple[Button, ...]]
    forms: Mapping[str, Callable[[Chooser], Panel]]
    sheet_form: Callable[[TableView, BaseSheet | None, bool], Panel]
    rule_fields: Callable[[TableView], tuple[list[Field], list[Field]]]
    card: Callable[[Any, Settings, School | None], Card]
    advice: Callable[[Settings, Intake], str]
    ranks: Callable[[Settings], tuple[str, ...]]
    tools: Mapping[str, Callable[[TableView], Panel]] = field(default_factory=dict)
    offers: Callable[[TableView, Settled], list[tuple[str, BaseEvent]]] = lambda *_: []
    sheet_tools: Mapping[str, Callable[[TableView, Sheet], Panel]] = field(default_factory=dict)
    start_fight: Callable[[TableView], BaseEvent] = lambda _: StartFight()
    playing: Callable[[TableView], list[Tool]] = lambda _: []
    preparing: Callable[[TableView], list[Tool]] = lambda _: []
    event_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def sides(self) -> dict[str, tuple[str, ...]]:
        """What each kind of its dice can show. The usual kind comes first."""
        return {kind.name: tuple(kind.sides) for kind in self.rules.dice.kinds}

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(self.rules.dice.kinds[0].sides)

"""Every figure at a glance, and what a tap on each does."""

from dataclasses import dataclass, replace

from device.game.characters import Character, FightView
from device.game.visibility import TableView
from device.web.play.card import MOST_PIPS, Gauge
from device.web.play.emblems import Emblem, emblems_of
from device.web.play.features import features_of
from device.web.play.party import Condition, card_of, conditions_of, health_of
from device.web.play.tools import Tool, sends
from device.web.play.turn import may_act
from rules.table import Aim, TakeTurn


@dataclass(frozen=True)
class Figure:
    """It is `up` on its turn, and `aimed` at by whoever is. `action` is theirs to tap.

    Its `gauges` are in numbers if they must be `brief`, and else in pips.
    """

    id: int
    name: str
    emblem: Emblem
    gauges: list[Gauge]
    brief: bool
    health: str
    hurt: bool
    fallen: bool
    conditions: list[Condition]
    up: bool = False
    aimed: bool = False
    action: Tool | None = None

    @property
    def name_and_number(self) -> tuple[str, str]:
        """A long name is cut short, but never the number that tells it from its like."""
        name, _, number = self.name.rpartition(" ")
        return (name, f" {number}") if name and number.isdigit() else (self.name, "")

    @property
    def style(self) -> str:
        states = {"monster": self.emblem.monster, "down": self.fallen, "hurt": self.hurt}
        states |= {"up": self.up, "aimed": self.aimed}
        return " ".join(name for name, holds in states.items() if holds)


def figures_of(view: TableView, acting: bool) -> list[Figure]:
    """In a fight, in the order of their turns. A screen that is not `acting` has no buttons."""
    emblems, fight = emblems_of(view.characters), view.fight
    if not fight:
        present = sorted((c for c in view.characters if c.present), key=lambda c: c.monster)
        return [_figure(each, emblems[each.id], view) for each in present]
    actions = _actions(view, fight) if acting and may_act(view) else {}
    return [
        replace(
            _figure(each, emblems[each.id], view),
            up=each is fight.actor,
            aimed=each is fight.target,
            action=actions.get(each.id),
        )
        for each in fight.everyone
    ]


def _figure(character: Character, emblem: Emblem, view: TableView) -> Figure:
    card, fallen = card_of(character, view.settings), character.health.fallen
    gauges = [each for each in card.gauges if each.vital] if card and not fallen else []
    return Figure(
        id=character.id,
        name=character.name,
        emblem=emblem,
        gauges=gauges,
        brief=bool(character.conditions) or sum(each.total for each in gauges) > MOST_PIPS,
        health=health_of(character, card, view.settings),
        hurt=character.can_heal,
        fallen=fallen,
        conditions=conditions_of(character),
    )


def _actions(view: TableView, fight: FightView) -> dict[int, Tool]:
    actor, attack, prompt = fight.actor, features_of(view).attack_word, view.next_up()
    assert actor
    actions = {
        each.id: sends("next", "", TakeTurn(each.id)).styled("", f"Move {each.name} first")
        for each in fight.may_go_early
    }
    stopped = any(each.takes_the_turn for each in actor.terms.values())
    if stopped or (prompt and prompt.request != fight.ready_id):
        return actions
    # With only one side at the table, its characters are fighting each other.
    feud = not fight.exploring and len({each.monster for each in fight.everyone}) == 1
    # A second tap lets the target go, unless each tap is to be an attack.
    toggles = not (actor.monster and view.settings.monsters_roll)
    for each in fight.order:
        if each is not actor and (feud or each.monster != actor.monster or each is fight.target):
            aim = Aim(actor.id, None if toggles and each is fight.target else each.id)
            actions[each.id] = sends("attack", "", aim).styled("", f"{attack} {each.name}")
    return actions

"""Whose turn it is and what they may do, or else how the fight ended."""

from dataclasses import dataclass

from device.game.characters import Character, FightView
from device.game.visibility import TableView
from device.web.play.emblems import Emblem, emblems_of
from device.web.play.party import Condition, card_of, carried, conditions_of
from device.web.play.tools import Tool, sends
from rules.table import EndFight, EndTurn


@dataclass(frozen=True)
class TurnCard:
    """`who` is the actor or the winner, and `news` tells of conditions that ended or took a turn.

    `over` says that a side is beaten. `tools` go beside the actor's name, and `own` there on each
    player's phone. The actor has `weapons` to choose among, a `stance`, and `further` tools.
    """

    who: Character | None
    emblem: Emblem | None
    heading: str
    words: str
    won: bool
    conditions: list[Condition]
    news: list[str]
    over: str
    ending: list[Tool]
    tools: list[Tool]
    own: dict[int, list[Tool]]
    weapons: bool
    stance: str
    further: list[Tool]


def may_act(view: TableView) -> bool:
    """Whether this viewer can pick the actor's target and end the turn."""
    actor = view.fight and view.fight.actor
    return bool(actor and view.allows(EndTurn(actor.id)))


def turn_card(view: TableView, acting: bool = True) -> TurnCard | None:
    """A screen that is not `acting` has no buttons."""
    if not (fight := view.fight):
        return None
    actor, who, over = fight.actor, fight.actor or fight.winner, _over(fight)
    card = card_of(actor, view.settings) if actor else None
    acts = acting and may_act(view)
    tools = []
    if actor and acts:
        end = sends("next", "End turn", EndTurn(actor.id, fight.round), key="end-turn")
        tools = [*(carried(actor, view) if view.master else ()), end]
    players = (c for c in view.characters if acting and not (view.master or c.monster))
    sheet = actor.sheet if actor and acts else None
    ending = sends("", "End the fight", EndFight()).styled("main")
    return TurnCard(
        who=who,
        emblem=emblems_of(view.characters)[who.id] if who else None,
        heading=f"Round {fight.round}" + (f" · moves {card.move}" if card and card.move else ""),
        words=turn_words(fight),
        won=fight.winner is not None,
        conditions=conditions_of(actor) if actor else [],
        news=turn_news(fight),
        over=over,
        ending=[ending] if view.master and (over or not actor) else [],
        tools=tools,
        own={each.id: carried(each, view) for each in players if each.in_play},
        weapons=bool(sheet and set(sheet.weapons) - {sheet.wields}),
        stance=card.stance if card and acts else "",
        further=card.turn_tools if card and acts else [],
    )


def turn_words(fight: FightView) -> str:
    if fight.winner:
        return f"{fight.winner.name} wins"
    return f"{fight.actor.name}’s turn" if fight.actor else "Nobody is left standing"


def turn_news(fight: FightView) -> list[str]:
    return [
        *(condition_ends(name, condition) for name, condition in fight.ended),
        *(f"{name} misses a turn: {condition}." for name, condition in fight.missed),
    ]


def condition_ends(name: str, condition: str) -> str:
    return f"“{condition}” ends for {name}."


def _over(fight: FightView) -> str:
    beaten = {each.monster for each in fight.everyone} - {each.monster for each in fight.order}
    if False in beaten and (fight.order or fight.exploring):
        return "The whole party has fallen."
    won = True in beaten and fight.order and not fight.exploring
    return "No monster is left standing." if won else ""

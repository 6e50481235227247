"""What the page shows of a fight, and offers to whoever's turn it is."""

from dataclasses import dataclass

from device.game.visibility import Character, FightView, TableView
from rules.table import Aim, EndTurn


@dataclass(frozen=True)
class TurnCard:
    """`then` are those whose turns follow. `over` says which side has nobody left standing.

    It `may_act` for a viewer who can pick a target and end the turn. `aiming` is false while
    something other than the ready attack waits for dice.
    """

    fight: FightView
    then: list[Character]
    targets: list[Character]
    over: str
    may_act: bool
    aiming: bool

    def aim_at(self, target: Character, rolls_at_once: bool) -> Aim:
        """A second tap lets the target go, unless each tap is to be an attack."""
        assert self.fight.actor
        again = target is self.fight.target and not rolls_at_once
        return Aim(self.fight.actor.id, None if again else target.id)


def turn_card(view: TableView) -> TurnCard | None:
    if not (fight := view.fight):
        return None
    actor, order = fight.actor, fight.order
    place = order.index(actor) if actor else 0
    sides = {each.monster for each in view.characters if each.present}
    standing = {each.monster for each in order}
    then = order[place + 1 :] + order[:place]
    foes = [c for c in order if actor and (c.monster != actor.monster or c is fight.target)]
    prompt = view.next_up()
    beaten = sides - standing - ({True} if fight.exploring else set())
    stopped = bool(actor and any(each.takes_the_turn for each in actor.terms.values()))
    return TurnCard(
        fight=fight,
        then=then,
        # With only one side at the table, its characters are fighting each other.
        targets=foes
        if len(sides) > 1 or fight.exploring
        else [each for each in order if each is not actor],
        over="monsters" if True in beaten else "heroes" if beaten else "",
        may_act=bool(actor and view.allows(EndTurn(actor.id))),
        aiming=not stopped and (prompt is None or prompt.request == fight.ready_id),
    )

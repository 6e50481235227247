"""How dice leave a hand."""

from dataclasses import replace

import numpy as np

from models.pixels import Floats
from models.scenes.paint import direction, pick
from models.scenes.play.hands import Grip
from models.scenes.play.reaches import Reach
from models.scenes.play.rolling import DiePath, Roll, random_roll
from models.scenes.play.script import Script
from models.scenes.play.tables import MIDDLE
from models.scenes.renderer import Pose, rotation


def toss_in(
    script: Script, count: int, reach: Reach, shown: bool, may_show_dice: bool = True
) -> list[Roll]:
    """Swing towards the tray and let go, just inside the view if `shown`, or else outside it."""
    rng, die = script.rng, script.table.die
    reach.move(reach.edge(rng.uniform(-2, 2) if shown else -9), rng.uniform(2, 4))
    on_palm = shown and may_show_dice and rng.random() < 0.35
    if on_palm:
        reach.grips.set(reach.start, Grip.CLAW)
        reach.shake(rng.uniform(0.2, 0.6))
    start, height = reach.time, float(reach.path.last[2])
    source = reach.place if shown else reach.edge(-3.5)
    aim, spread, rolls = script.somewhere(0.5), rng.uniform(1.2, 3.5), []
    for index in range(count):
        # Packed as seeds are in a sunflower.
        offset = direction(index * 2.4) * index**0.5 * die * (0.68 if on_palm else 0.35)
        route = _route(script, source + offset, script.free_place(aim, spread, source))
        path, roll = script.roll(route, start + (0 if on_palm else rng.uniform(0, 0.07)), height)
        rolls.append(_carry(script, reach, path, roll, offset) if on_palm else roll)
    reach.close_to(Grip.OPEN)
    reach.move(reach.place + direction(reach.heading) * die * shown, height, 0.12)
    return rolls


def _route(script: Script, source: Floats, place: Floats) -> tuple[Floats, ...]:
    """Straight there, or back off the far wall."""
    way = (place - source) / np.linalg.norm(place - source)
    beyond = place + np.outer(np.arange(1, 9) / 2, way * script.table.die)
    inside = script.table.holds(beyond)
    if script.table.outside is None or inside.all() or script.rng.random() < 0.4:
        return source, place
    return source, beyond[inside.argmin()] + (MIDDLE - place) * 0.03, place


def _carry(script: Script, reach: Reach, path: DiePath, roll: Roll, offset: Floats) -> Roll:
    """Show the die on the upturned palm until it rolls off."""
    turn = rotation(script.rng.normal(0, 2, 3))

    def carried(time: float) -> Pose:
        palm = reach.at(time)
        return replace(roll.rest, place=palm[:2] + offset, turn=turn, lift=2 * palm[2] + 1)

    roll = random_roll(script.rng, roll.rest, roll.route, roll.start, roll.height + 0.5, turn)
    path.states.set(reach.start, carried)
    path.move(roll.start, roll, roll.end, roll.rest)
    return roll


def fall_from(script: Script, reach: Reach, aim: Floats, spread: float, delay: float = 0) -> Roll:
    """One die drops out from under the hand."""
    source = reach.place + script.rng.uniform(-0.6, 0.6, 2) * script.table.die
    route = source, script.free_place(aim, spread, source)
    return script.roll(route, reach.time + delay, float(reach.path.last[2]) - 0.8)[1]


def shake_and_drop(script: Script, count: int, reach: Reach, hasty: bool = False) -> list[Roll]:
    """Shake a fist over the tray, as most do, and open it low down, where it stays a while.

    A `hasty` hand only lifts the dice where it is, and lets them go.
    """
    rng = script.rng
    if not hasty:
        reach.move(script.free_place(script.somewhere(0.5), 0.5), rng.uniform(2.5, 6))
        if rng.random() < 0.85:
            reach.shake(rng.uniform(0.25, 0.9))
    reach.move(reach.place, rng.uniform(1.6, 3.2), 0.12)
    aim = reach.place + direction(reach.heading) * script.table.die * rng.uniform(0, 2)
    spread = rng.uniform(0.9, 2.2)
    rolls = [fall_from(script, reach, aim, spread, rng.uniform(0.02, 0.1)) for _ in range(count)]
    reach.close_to(pick(rng, (Grip.OPEN, Grip.RELAXED)))
    reach.hold(0.12)
    return rolls

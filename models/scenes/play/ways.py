"""The ways of throwing. Each adds one throw of about `count` dice to a script."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from models.scenes.paint import direction, pick
from models.scenes.play import handling
from models.scenes.play.hands import CUP_RADIUS, LONGEST, Grip
from models.scenes.play.releases import fall_from, shake_and_drop, toss_in
from models.scenes.play.rolling import Roll, knocked_over, random_roll
from models.scenes.play.script import Script
from models.scenes.play.tables import MIDDLE, to_edge


def _tossed(script: Script, count: int, person: int | None = None) -> list[Roll]:
    reach = script.reach(Grip.FIST, person)
    rolls = toss_in(script, count, reach, shown=script.rng.random() < 0.6)
    reach.leave()
    return rolls


def toss(script: Script, count: int) -> None:
    script.record_rolls("toss", _tossed(script, count))


def drop(script: Script, count: int) -> None:
    """Scoop up the dice that lie there, if any, and drop them low, mostly after a shake."""
    rng, count = script.rng, len(script.lying) or count
    reach = script.reach(Grip.OPEN if script.lying else Grip.FIST)
    hasty = len(script.lying) > 1 and rng.random() < 0.25
    handling.scoop(script, reach, script.lying)
    rolls = shake_and_drop(script, count, reach, hasty)
    handling.drift(script, reach, 0.05 if hasty else rng.uniform(0.1, 1))
    if not hasty and rng.random() < 0.5:
        # Drawing back part of the way shows some dice well before the others.
        back = direction(reach.heading) * script.table.die * rng.uniform(2, 5)
        reach.move(reach.place - back, rng.uniform(2, 5))
        handling.drift(script, reach, rng.uniform(0.2, 0.9))
    reach.leave(pick(rng, (None, rng.uniform(0.6, 1.1))))
    script.record_rolls("drop", rolls)


def cup(script: Script, count: int) -> None:
    """Set a cup down over the dice, and lift it. The tray must be empty."""
    rng, die, reach = script.rng, script.table.die, script.reach(Grip.CUP)
    # One place in the middle and six round it are all that a cup has room for.
    angle = rng.uniform(0, 7)
    ring = [direction(angle + k * np.pi / 3) * die * rng.uniform(1.45, 1.7) for k in range(6)]
    spots = np.array([np.zeros(2), *ring])[rng.permutation(7)[:count]]
    spots += rng.uniform(-0.03, 0.03, spots.shape) * die
    away = direction(script.tower.heading) * die * CUP_RADIUS / 2 if script.tower else 0
    tries = (script.somewhere(0.6) + away for _ in range(50))
    middle = next((each for each in tries if script.has_room(each + spots)), MIDDLE + away)
    reach.move(middle + rng.normal(0, die, 2), rng.uniform(3.5, 6))
    if rng.random() < 0.5:
        reach.shake(rng.uniform(0.2, 0.7))
    reach.move(middle, 1, rng.uniform(0.1, 0.18))
    down = reach.time
    poses = [script.lay(middle + spot, down).pose for spot in spots]
    reach.hold(rng.uniform(0.25, 1))
    reach.move(middle - direction(reach.heading) * die, rng.uniform(3, 5), rng.uniform(0.15, 0.4))
    reach.leave()
    script.record("cup", poses, down, down)


def tower(script: Script, count: int) -> None:
    """The script must have a tower."""
    assert script.tower
    rng, die, chute, reach = script.rng, script.table.die, script.tower, script.reach(Grip.FIST)
    along = direction(chute.heading)
    reach.move(chute.top - along * die, 6)
    reach.close_to(Grip.RELAXED)
    start, rolls = reach.time + rng.uniform(0.3, 0.6), []
    reach.hold(0.2)
    reach.leave()
    for _ in range(count):
        mouth = chute.mouth + direction(chute.heading + np.pi / 2) * die * rng.uniform(-0.8, 0.8)
        place = script.free_place(mouth + along * die * rng.uniform(2, 6), 1.2, mouth)
        rolls.append(script.roll((mouth - along * die * 1.2, mouth, place), start, 0.3)[1])
        start += rng.uniform(0.02, 0.14)
    script.record_rolls("tower", rolls)


def dribble(script: Script, count: int) -> None:
    """Let the dice out of a fist one by one, so that some rest before others fall."""
    rng, reach, rolls = script.rng, script.reach(Grip.FIST), []
    reach.move(script.somewhere(), rng.uniform(2, 4))
    reach.close_to(Grip.CLAW)
    goal, gap = script.somewhere(), rng.uniform(0.15, 0.55)
    for _ in range(max(count, 2)):
        rolls.append(fall_from(script, reach, reach.place, 1.8))
        step = (goal - reach.place) * 0.25
        reach.move(reach.place + step, float(reach.path.last[2]), gap * rng.uniform(0.7, 1.3))
    reach.close_to(Grip.RELAXED)
    reach.leave()
    script.record_rolls("dribble", rolls)


def rethrow(script: Script, count: int) -> None:
    """Pick some dice up and throw them again beside the rest. At least two must lie there."""
    rng, reach = script.rng, script.reach(Grip.PINCH)
    count = int(rng.integers(1, min(len(script.lying) - 1, count, 3) + 1))
    chosen = [script.lying[index] for index in rng.permutation(len(script.lying))[:count]]
    handling.pick_up(script, reach, chosen)
    if rng.random() < 0.6:
        rolls = shake_and_drop(script, count, reach)
        handling.drift(script, reach, rng.uniform(0.1, 0.7))
    else:
        reach.move(reach.edge(-6), 3)
        rolls = toss_in(script, count, reach, shown=rng.random() < 0.5, may_show_dice=False)
    reach.leave()
    script.record_rolls("rethrow", rolls)


def knock(script: Script, count: int) -> None:
    """One thrown die turns over a die that lay there, and glances off. A die must lie there."""
    rng, die, reach = script.rng, script.table.die, script.reach(Grip.FIST)
    source = reach.edge(-3.5)
    struck = min(script.lying, key=lambda each: float(np.linalg.norm(each.pose.place - source)))
    before = struck.pose
    along = (before.place - source) / np.linalg.norm(before.place - source)
    moved = script.free_place(before.place + along * die * rng.uniform(1, 2), 0.3, but=struck)
    script.obstacles.append((moved, 1.4 * die))
    rolls = toss_in(script, min(count, 3) - 1, reach, shown=False)
    start, contact = reach.time - 0.1, before.place - along * die
    striker = script.roll((source, contact, script.free_place(contact, 1.5)), start, 1.5)[1]
    script.obstacles.pop()
    times = np.linspace(start, start + striker.seconds, 40)
    hit = min(times, key=lambda time: float(np.linalg.norm(striker(time).place - contact)))
    fall = knocked_over(rng, before, moved, float(hit))
    struck.move(fall.start, fall, fall.end, fall.rest)
    reach.leave()
    script.record_rolls("knock", [*rolls, striker, fall], doubt=True)


def hover(script: Script, count: int) -> None:
    """The hand follows the dice in, and hangs over the tray."""
    rng, reach = script.rng, script.reach(Grip.FIST)
    rolls = toss_in(script, count, reach, shown=True)
    reach.move(reach.edge(rng.uniform(-3, 4)), rng.uniform(2, 6.5), 0.3)
    handling.drift(script, reach, rng.uniform(1, 2.5))
    reach.leave()
    script.record_rolls("hover", rolls)


def rim(script: Script, count: int) -> None:
    """Someone's fingers lie on the rim before, during and long after the throw."""
    rng, person = script.rng, int(script.rng.integers(2))
    resting = script.reach(pick(rng, (Grip.OPEN, Grip.RELAXED)), person)
    handling.lay_on_rim(script, resting)
    script.now = resting.time + rng.uniform(0, 0.5)
    script.obstacles.append((resting.place, (LONGEST - 0.2) * resting.unit(1) + script.table.die))
    rolls = _tossed(script, count, 1 - person)
    script.obstacles.pop()
    resting.path.hold_until(max(roll.end for roll in rolls) + rng.uniform(1, 2))
    resting.leave()
    script.record_rolls("rim", rolls)


def two_hands(script: Script, count: int) -> None:
    """Two people toss at once, which is one throw; or one reaches in while the other throws."""
    rng, person = script.rng, int(script.rng.integers(2))
    if count > 1 and rng.random() < 0.5:
        rolls = _tossed(script, count // 2, person)
        script.now += rng.uniform(0, 0.15)
        rolls += _tossed(script, count - count // 2, 1 - person)
    else:
        rolls = _tossed(script, count, person)
        script.now += rng.uniform(0, 0.6)
        handling.hover(script, 1 - person)
    script.record_rolls("two-hands", rolls)


def hurried(script: Script, count: int) -> None:
    """A hand is at the dice, to collect them, within half a second of their stopping."""
    rng, die, thrower = script.rng, script.table.die, script.reach(Grip.FIST, 0)
    rolls = toss_in(script, count, thrower, shown=False)
    thrower.leave()
    arrival = max(roll.end for roll in rolls) + rng.uniform(0.25, 0.45)
    reach = script.reach(Grip.OPEN, start=arrival - 0.3)
    along = direction(reach.heading)
    nearest = min(float((each.pose.place - MIDDLE) @ along) for each in script.lying)
    reach.move(MIDDLE + along * (nearest - die - LONGEST * reach.unit(2)), 2, 0.3)
    script.record_rolls("hurried", rolls)
    handling.collect(script, reach=reach)


def lamp(script: Script, count: int) -> None:
    """The light changes while the dice roll, or just as they stop."""
    rolls = _tossed(script, count)
    handling.change_light(script, max(roll.end for roll in rolls) + script.rng.uniform(-0.5, 0.2))
    script.record_rolls("lamp", rolls)


def jerk(script: Script, count: int) -> None:
    """A held tray is jerked, so that all its dice jump, with no hand in view. It must have some."""
    rng, rolls = script.rng, []
    along = handling.jolt(script, rng.uniform(5, 8)) * script.table.die
    for die in script.lying:
        before = die.pose
        place = script.free_place(before.place + along * rng.uniform(0.5, 3), 1.5, but=die)
        rest = script.fair_pose(place, before.solid)
        start = script.now + rng.uniform(0.04, 0.1)
        roll = random_roll(rng, rest, (before.place, place), start, 0, before.turn)
        rolls.append(replace(roll, hop=rng.uniform(1, 4)))
        die.move(start, rolls[-1], roll.end, rest)
    script.record_rolls("jerk", rolls)


def bounce(script: Script, count: int) -> None:
    """One die rolls out of the far side of the view, and comes back off something there."""
    rng, die, reach = script.rng, script.table.die, script.reach(Grip.FIST)
    rolls = toss_in(script, count - 1, reach, shown=False)
    source, along = reach.edge(-3.5), direction(reach.heading)
    wall = MIDDLE + along * (to_edge(reach.heading) + die * rng.uniform(1.5, 4))
    place = script.free_place(wall - along * die * rng.uniform(4, 7), 1, wall)
    rolls.append(script.roll((source, wall, place), reach.time - 0.1, 2)[1])
    reach.leave()
    script.record_rolls("bounce", rolls)


def linger(script: Script, count: int) -> None:
    """After a low drop, the hand rests on its wrist for seconds."""
    reach = script.reach(Grip.FIST)
    rolls = shake_and_drop(script, count, reach)
    reach.hold(script.rng.uniform(1, 3))
    reach.leave()
    script.record_rolls("linger", rolls)


def pour(script: Script, count: int) -> None:
    """A cup is shaken and tipped, and the dice roll out from under it."""
    rng, die, reach = script.rng, script.table.die, script.reach(Grip.CUP)
    reach.move(reach.edge(rng.uniform(0, 3)), rng.uniform(2, 4))
    reach.shake(rng.uniform(0.2, 0.6))
    aim = reach.place + direction(reach.heading) * die * rng.uniform(4, 7)
    rolls = [fall_from(script, reach, aim, 1.5, rng.uniform(0, 0.3)) for _ in range(count)]
    handling.drift(script, reach, rng.uniform(0.3, 0.9))
    reach.leave()
    script.record_rolls("pour", rolls)


def spin(script: Script, count: int) -> None:
    """One die spins on for long after the others have stopped."""
    *rolls, last = _tossed(script, count)
    seconds = script.rng.uniform(1, 2.2)
    spun = replace(last, settling=seconds, spin=seconds * script.rng.uniform(10, 20))
    script.lying[-1].move(spun.start, spun, spun.end, spun.rest)
    script.record_rolls("spin", [*rolls, spun])


HELD_OUT_WAYS = "pour", "spin"
"""Nothing may be fitted or tuned on these."""
WAYS: dict[str, Callable[[Script, int], None]] = {
    way.__name__.replace("_", "-"): way
    for way in (
        toss,
        drop,
        cup,
        tower,
        dribble,
        rethrow,
        knock,
        hover,
        rim,
        two_hands,
        hurried,
        lamp,
        jerk,
        bounce,
        linger,
        pour,
        spin,
    )
}

"""What happens between throws. None of it is a throw."""

from collections.abc import Callable, Sequence

import numpy as np

from models.pixels import Floats
from models.scenes.paint import direction, pick
from models.scenes.play.hands import FINGERTIP, LONGEST, PINCH, Grip
from models.scenes.play.reaches import Reach
from models.scenes.play.rolling import DiePath, slide
from models.scenes.play.script import Script


def scoop(script: Script, reach: Reach, dice: Sequence[DiePath]) -> None:
    """Grab the dice a few at a time, each time those within the span of the fingers."""
    left, span = list(dice), 3.2 * reach.unit(1)
    while left:
        first = min(left, key=lambda die: float(np.linalg.norm(die.pose.place - reach.place)))
        group = [die for die in left if np.linalg.norm(die.pose.place - first.pose.place) < span]
        reach.touch(np.mean([die.pose.place for die in group], axis=0), np.array([1.8, 0]), 1.3)
        seconds = script.rng.uniform(0.12, 0.22)
        reach.close_to(Grip.FIST, seconds)
        for die in group:
            _take(script, reach, die, seconds)
            left.remove(die)
        reach.hold(seconds)
        if left:
            reach.close_to(Grip.CLAW)


def pick_up(script: Script, reach: Reach, dice: Sequence[DiePath]) -> None:
    """Pinch the dice one by one, and tuck each into the palm."""
    for die in dice:
        reach.close_to(Grip.PINCH)
        reach.touch(die.pose.place, PINCH)
        reach.hold(script.rng.uniform(0.04, 0.12))
        _take(script, reach, die, 0.14)
        reach.move(reach.place, 1.8, 0.14)
    reach.close_to(Grip.FIST)


def _take(script: Script, reach: Reach, die: DiePath, seconds: float) -> None:
    start, end = reach.time, reach.time + seconds
    die.move(start, slide(die.pose, reach.place, script.rng.normal(0, 0.6), start, end), end, None)
    script.lying.remove(die)


def _shift(
    script: Script, reach: Reach, die: DiePath, place: Floats, angle: float, lift: float
) -> None:
    reach.hold(0.05)
    start = reach.time
    seconds = script.rng.uniform(0.2, 0.4) + float(np.linalg.norm(place - die.pose.place)) / 900
    reach.move(reach.place + place - die.pose.place, 1, seconds)
    motion = slide(die.pose, place, angle, start, reach.time, lift)
    die.move(start, motion, reach.time, motion(reach.time))
    reach.hold(0.05)


def collect(script: Script, keep: int = 0, reach: Reach | None = None) -> None:
    """Take away all the dice but the first `keep`."""
    if taken := script.lying[keep:]:
        reach = reach or script.reach(pick(script.rng, (Grip.OPEN, Grip.RELAXED)))
        (pick_up if keep and len(taken) < 3 else scoop)(script, reach, taken)
        reach.leave()
        script.wait_for_hands()


def nudge(script: Script) -> None:
    """Push one die a little way with a finger."""
    die, reach = pick(script.rng, script.lying), script.reach(Grip.POINT)
    push = direction(reach.heading + script.rng.normal(0, 0.7)) * script.table.die
    place = script.free_place(die.pose.place + push * script.rng.uniform(0.5, 3), 0.2, but=die)
    reach.touch(die.pose.place - push * script.rng.uniform(0.3, 0.9), FINGERTIP)
    # A finger may dwell on the die, before or after, for as long as a whole throw takes.
    dwells = script.rng.uniform(0.1, 0.9, 2) * (script.rng.random(2) < 0.3)
    reach.hold(dwells[0])
    _shift(script, reach, die, place, script.rng.normal(0, 0.3), 0)
    reach.hold(dwells[1])
    reach.leave()


def sort(script: Script) -> None:
    """Set up to three dice in a row and square them up, each with the same side up."""
    rng, reach = script.rng, script.reach(Grip.PINCH)
    first, angle, lift = script.somewhere(), reach.heading + np.pi / 2, pick(rng, (0, 1.5))
    for index, die in enumerate(script.lying[: rng.integers(2, 4)]):
        spot = first + direction(angle) * script.table.die * 1.45 * (index - 1)
        edge = die.pose.turn[:2, np.abs(die.pose.turn[2]).argmin()]
        twist = (angle - np.arctan2(edge[1], edge[0]) + np.pi / 4) % (np.pi / 2) - np.pi / 4
        reach.touch(die.pose.place, PINCH)
        _shift(script, reach, die, script.free_place(spot, 0.03, but=die), twist, lift)
    reach.leave()


def drift(script: Script, reach: Reach, seconds: float) -> None:
    """Let a hand hang where it is, never quite still."""
    for _ in range(steps := max(1, round(seconds / 0.45))):
        height = np.clip(reach.path.last[2] + script.rng.normal(0, 0.3), 1.3, 7)
        step = script.rng.normal(0, script.table.die * pick(script.rng, (0.05, 0.4)), 2)
        reach.move(reach.place + step, float(height), seconds / steps)


def hover(script: Script, person: int | None = None) -> Reach:
    """Hold a hand over the tray, at any height, and touch nothing."""
    reach = script.reach(pick(script.rng, (Grip.OPEN, Grip.RELAXED, Grip.POINT, Grip.FIST)), person)
    reach.touch(script.somewhere(), np.array([2.0, 0]), script.rng.uniform(1.5, 6.5))
    drift(script, reach, script.rng.uniform(0.1, 1.4))
    reach.leave()
    return reach


def lay_on_rim(script: Script, reach: Reach) -> None:
    """Only the fingers are in view."""
    reach.move(reach.edge(script.rng.uniform(2, 3.5) - LONGEST * reach.hand.size), 1)


def rest_on_rim(script: Script) -> None:
    reach = script.reach(pick(script.rng, (Grip.OPEN, Grip.RELAXED)))
    lay_on_rim(script, reach)
    reach.hold(script.rng.uniform(0.6, 2))
    reach.leave()


def cast_shadow(script: Script) -> None:
    hover(script).unseen = True


def change_light(script: Script, start: float | None = None) -> None:
    """Switch a lamp, or dim it slowly."""
    rng, light = script.rng, script.light
    level = rng.uniform(0.45, 0.7) if light.last[0] > 0.8 else rng.uniform(0.9, 1.1)
    light.hold_until(script.now if start is None else start)
    if rng.random() < 0.6:
        light.add(0.03, np.array([level, rng.uniform(0.4, 1) * (level < 0.8)]))
    else:
        light.add(rng.uniform(0.3, 1.2), np.array([level, light.last[1]]))
    if start is None:
        script.now = light.end


def jolt(script: Script, pixels: float) -> Floats:
    """Move the tray sharply and let it swing back. Gives the direction."""
    along = direction(script.rng.uniform(0, 2 * np.pi))
    script.jolts.hold_until(script.now)
    for share in (1, -0.4, 0):
        script.jolts.add(script.rng.uniform(0.06, 0.11), along * pixels * share)
    return along


def bump(script: Script) -> None:
    """Knock against the table, so that all the dice slip a little."""
    rng = script.rng
    slip = jolt(script, rng.uniform(2, 6)) * script.table.die * rng.uniform(0.03, 0.2)
    for die in script.lying:
        end = script.now + 0.12
        place = die.pose.place - slip * rng.uniform(0.7, 1)
        motion = slide(die.pose, place, rng.normal(0, 0.06), script.now, end)
        die.move(script.now, motion, end, motion(end))
    script.now = script.jolts.end


NON_THROWS: dict[str, Callable[[Script], object]] = {
    "nudge": nudge,
    "sort": sort,
    "hover": hover,
    "rim": rest_on_rim,
    "shadow": cast_shadow,
    "lamp": change_light,
    "bump": bump,
}
"""`nudge` and `sort` need a die in the tray."""

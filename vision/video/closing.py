"""Says whether a throw is over: its dice are still, and no more are on their way or hidden."""

from collections.abc import Sequence
from enum import Enum, auto

from vision.video import settings
from vision.video.tracker import Tracker
from vision.video.tracks import State, Track


class Hold(Enum):
    """What keeps a throw open."""

    ROLLING = auto()
    COVERED = auto()
    SETTLING = auto()
    """Nothing is amiss, but it is too soon to be sure."""


def hold_on(tracker: Tracker, dice: Sequence[Track]) -> Hold | None:
    now, last = tracker.now, max(track.rested for track in dice)
    if _may_be_covered(tracker, dice):
        return Hold.COVERED
    movers = _movers(tracker, dice, now.time - settings.REST_AFTER_EXIT)
    if (movers and movers[0][0] == now.time) or _unread(tracker):
        return Hold.ROLLING
    waits = [settings.REST]
    if movers:
        time, place, at_edge = movers[0]
        last = max(last, time)
        went_out = at_edge and not any(track.apart(place) < 1 for track in dice)
        if went_out and tracker.history.trail(place, tracker.die, time) >= settings.FLIGHT:
            waits.append(settings.REST_AFTER_EXIT)
    if tracker.unsettled or not all(t.plain and t.clear and not t.disturbed for t in dice):
        waits.append(settings.REST_IF_UNSURE)
    if _thrower_in_view(tracker, dice):
        waits.append(settings.REST_BESIDE_ARM)
    if len(dice) < now.expected:
        waits.append(settings.REST_IF_SHORT)
    if now.time - last < max(waits):
        return Hold.SETTLING
    # A die that may have left is waited for until there is a reading of its place.
    unchecked = [t for t in dice if t.disturbed and t.state is not State.RESTING]
    return Hold.SETTLING if any(not tracker.touched(t.place) for t in unchecked) else None


def cut_short(tracker: Tracker, dice: Sequence[Track], covered_at: float) -> bool:
    """Whether a die was still rolling when a hand came down on the others."""
    movers = _movers(tracker, dice, covered_at - settings.LEAST_REST)
    return any(
        time <= covered_at
        and not at_edge
        and not any(track.apart(place) < 1 for track in tracker.tracks)
        for time, place, at_edge in movers
    )


def _movers(
    tracker: Tracker, dice: Sequence[Track], since: float
) -> list[tuple[float, complex, bool]]:
    """Less whatever was moving long before the throw, such as a screen or a candle."""
    die, first = tracker.die, min(track.rested for track in dice)
    if not (movers := tracker.history.movers(since, die)):
        return []
    before = tracker.history.movers(first - 3.0, die)
    restless = [place for time, place, _ in before if time < first - 2.0]
    return [
        (time, place, at_edge)
        for time, place, at_edge in movers
        if sum(abs(place - other) < die / 2 for other in restless) < 5
        and (
            tracker.unsettled
            or not any(
                t.rested < time <= t.read_at and t.apart(place) < 0.7 for t in tracker.tracks
            )
        )
    ]


def _unread(tracker: Tracker) -> bool:
    """Whether something of a die's size has not been read since it stopped."""
    die = tracker.die
    return any(
        not (region.bare or region.learned or region.attached or region.ghost)
        and region not in tracker.arms
        and region.area > settings.LEAST_MOVER * die**2
        and region.thickness > settings.DIE_THICKNESS * die
        and not region.moving
        and tracker.history.rested(region.centre, die) >= tracker.read_at
        for region in tracker.now.regions
    )


def _may_be_covered(tracker: Tracker, dice: Sequence[Track]) -> bool:
    """Whether a place where one of these dice may lie has been out of sight since they stopped."""
    if not tracker.arms:
        return False
    cover, die = tracker.cover, tracker.die
    first, last = min(track.rested for track in dice), max(track.rested for track in dice)
    unseen = cover.covered_since(last, die)
    if not unseen.any():
        return False
    parked = cover.covered_since(first - settings.PARKED, die)
    if cover.reaches_in(unseen, die) and parked.sum() < 0.7 * unseen.sum():
        return True
    if not any(track.trail >= settings.FLIGHT for track in dice) and cover.reaches_in(unseen, die):
        return True
    passed = [place for _, place, edge in tracker.history.movers(first - 1.0, die) if not edge]
    places = [track.place for track in dice] + passed
    deep = cover.reaches_in(unseen, die)
    return cover.is_near(unseen, places if deep else places[: len(dice)], settings.NEAR_ARM * die)


def _thrower_in_view(tracker: Tracker, dice: Sequence[Track]) -> bool:
    """Whether an arm has been in view ever since the last die stopped, and is not just resting."""
    first, last = min(track.rested for track in dice), max(track.rested for track in dice)
    if not tracker.arms or tracker.history.free_of_arms(last, tracker.die):
        return False
    cover, die = tracker.cover, tracker.die
    present = cover.covered_since(tracker.now.time, die).sum()
    return bool(cover.covered_since(first - settings.PARKED, die).sum() < 0.7 * present)

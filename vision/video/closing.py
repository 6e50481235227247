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
    if _unaccounted(tracker, dice) or any(track.state is State.MOVING for track in dice):
        return Hold.ROLLING
    wait = settings.REST
    if movers:
        time, place, at_edge = movers[0]
        last = max(last, time)
        if at_edge and not any(track.apart(place) < 1 for track in dice):
            wait = settings.REST_AFTER_EXIT
    if not all(track.plain and track.clear for track in dice):
        wait = max(
            wait, settings.REST_IF_UNSURE * any(not t.die.sure or not t.clear for t in dice), 0.2
        )
    if _thrower_in_view(tracker, dice):
        wait = settings.REST_BESIDE_ARM
    if len(dice) < now.expected:
        wait = settings.REST_IF_SHORT
    if now.time - last < wait:
        return Hold.ROLLING if movers and movers[0][0] == now.time else Hold.SETTLING
    return None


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
        and not any(t.rested < time <= t.read_at and t.apart(place) < 0.7 for t in tracker.tracks)
    ]


def _unaccounted(tracker: Tracker, dice: Sequence[Track]) -> bool:
    """Whether something of a die's size has stopped, but is not yet read."""
    die = tracker.die
    return any(
        not (region.bare or region.learned or region.moving or region.attached)
        and region not in tracker.arms
        and region.area > settings.LEAST_MOVER * die**2
        and region.thickness > settings.THINNEST_MOVER * die
        and not any(region.near(track.place) and not track.disturbed for track in dice)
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
    passed = [place for _, place, _ in tracker.history.movers(first - 1.0, die)]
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

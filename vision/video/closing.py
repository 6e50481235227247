"""Says whether a throw is over: its dice are still, and no more are on their way or hidden."""

from collections.abc import Sequence
from enum import Enum, auto

from models.pixels import Image
from vision.video import settings
from vision.video.arms import could_hold_a_die, is_wide_ghost
from vision.video.tracker import Tracker
from vision.video.tracks import Track, TrackState


class Hold(Enum):
    """What keeps a throw open."""

    ROLLING = auto()
    COVERED = auto()
    THROWER = auto()
    """The thrower's hand is over the tray. As it drifts, it may never show a whole die."""
    SETTLING = auto()
    """Nothing is amiss, but it is too soon to be sure."""


def hold_on(tracker: Tracker, dice: Sequence[Track]) -> Hold | None:
    now, die, last = tracker.now, tracker.die, max(track.rested for track in dice)
    if _may_be_covered(tracker, dice) or _rolled_under_an_arm(tracker, dice):
        return Hold.COVERED
    movers = _movers(tracker, dice, now.time - settings.REST_AFTER_EXIT)
    if (movers and movers[0][0] == now.time) or _unread(tracker):
        return Hold.ROLLING
    waits = [settings.REST]
    if movers:
        time, place, at_edge = movers[0]
        last = max(last, time)
        went_out = at_edge and not any(track.apart(place) < 1 for track in dice)
        if went_out and tracker.history.trail(place, die, time) >= settings.FLIGHT:
            waits.append(settings.REST_AFTER_EXIT)
    if tracker.unsettled or not all(t.plain and t.clear and not t.disturbed for t in dice):
        waits.append(settings.REST_IF_UNSURE)
    if _thrower_in_view(tracker, dice):
        if tracker.cover.reaches_in(tracker.cover.covered_since(now.time, die), die):
            return Hold.THROWER
        waits.append(settings.REST_BESIDE_ARM)
    in_hand = tracker.arms and len(tracker.departures) > len(dice)
    if len(dice) < now.expected or (in_hand and not any(t.flew for t in dice)):
        waits.append(settings.REST_IF_SHORT)
    if now.time - last < max(waits):
        return Hold.SETTLING
    # A die that may have left is waited for until there is a reading of its place.
    unchecked = [t for t in dice if t.disturbed and t.state is not TrackState.RESTING]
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
    """`History.movers`, without what moved long before the throw, such as a screen or a candle."""
    die, first = tracker.die, min(track.rested for track in dice)
    if not (movers := tracker.history.movers(since, die)):
        return []
    before = tracker.history.movers(first - settings.RESTLESS[0], die)
    restless = [place for time, place, _ in before if time < first - settings.RESTLESS[1]]
    late = max(track.rested for track in dice) + settings.LATE_AT_EDGE
    if len(dice) >= tracker.now.expected:
        movers = [
            (time, place, at_edge) for time, place, at_edge in movers if not at_edge or time < late
        ]
    return [
        (time, place, at_edge)
        for time, place, at_edge in movers
        if sum(abs(place - other) < die / 2 for other in restless) < settings.RESTLESS_FRAMES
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
    if tracker.unread or any(is_wide_ghost(r, die) and not r.learned for r in tracker.now.regions):
        return True
    return any(
        not (region.bare or region.learned or region.attached or region.ghost)
        and region not in tracker.arms
        and could_hold_a_die(region, die)
        and not region.moving
        and tracker.history.rested(region.centre, die) >= tracker.read_at
        for region in tracker.now.regions
    )


def _may_be_covered(tracker: Tracker, dice: Sequence[Track]) -> bool:
    """Whether a place where one of these dice may lie has been out of sight since they stopped."""
    if not tracker.arms:
        return False
    cover, die = tracker.cover, tracker.die
    unseen = cover.covered_since(max(track.rested for track in dice), die)
    places, deep = [track.place for track in dice], cover.reaches_in(unseen, die)
    if not any(track.flew for track in dice):
        return deep or cover.is_near(unseen, places, settings.DROPPED_NEAR_ARM * die)
    rolled = [place for _, place in _rolls(tracker, dice)]
    if deep and not _is_parked(tracker, dice, unseen):
        return True
    if deep and cover.is_near(unseen, rolled, settings.ROLLED_NEAR_ARM * die):
        return True
    return cover.is_near(unseen, places, settings.NEAR_ARM * die)


def _rolled_under_an_arm(tracker: Tracker, dice: Sequence[Track]) -> bool:
    """Whether a die that was still rolling after these had stopped was covered before a reading."""
    cover, die = tracker.cover, tracker.die
    movers = (
        tracker.history.movers(max(track.rested for track in dice), die) if tracker.arms else []
    )
    return any(
        not at_edge
        and not any(track.apart(place) < 1 for track in dice)
        and cover.is_near(cover.covered_since(time + settings.REST, die), [place], die / 2)
        and tracker.history.trail(place, die, time) >= settings.FLIGHT
        for time, place, at_edge in movers
    )


def _thrower_in_view(tracker: Tracker, dice: Sequence[Track]) -> bool:
    """Whether an arm has been in view ever since the last die stopped, and is not just resting."""
    last = max(track.rested for track in dice)
    if not tracker.arms or tracker.history.free_of_arms(last, tracker.die):
        return False
    return not _is_parked(tracker, dice, tracker.cover.covered_since(tracker.now.time, tracker.die))


def _rolls(tracker: Tracker, dice: Sequence[Track]) -> list[tuple[float, complex]]:
    since = min(track.rested for track in dice) - settings.LONGEST_ROLL
    movers = tracker.history.movers(since, tracker.die)
    return [(time, place) for time, place, at_edge in movers if not at_edge]


def _is_parked(tracker: Tracker, dice: Sequence[Track], cells: Image) -> bool:
    """Whether an arm lay on those cells before the dice came, and they did not come from it."""
    if not (rolls := _rolls(tracker, dice)):
        return False
    (onset, origin), cover, die = rolls[-1], tracker.cover, tracker.die
    if cover.is_near(cells, [origin], settings.ROLLED_NEAR_ARM * die):
        return False
    return bool(
        (cover.covered_since(onset - settings.PARKED_FOR, die) & cells).sum()
        >= settings.PARKED * cells.sum()
    )

"""Which kept pictures are worth reading, and which part of them. Reading is the slow step."""

from enum import Enum, auto

from vision.video import settings
from vision.video.arms import is_arm, is_loose, is_wide_ghost
from vision.video.detections import remains
from vision.video.observation import Box, Observation, Region, place_of
from vision.video.observe import Keep
from vision.video.tracker import Tracker
from vision.video.tracks import Track, TrackState


class Need(Enum):
    NONE = auto()
    LATER = auto()
    """Dice are still rolling, so a later picture will do, unless a hand gets there first."""
    NOW = auto()


class Schedule:
    """`things` have come to rest since the last reading: dice, or places where dice were."""

    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self.things: list[Region] = []
        self._active: Box | None = None
        self._stopped: Box | None = None
        self._last_read: list[complex] = []

    def note(self, seen: Observation) -> None:
        die = self._smallest_die
        solid = [r for r in seen.regions if r.thickness > settings.THINNEST_MOVER * die]
        left = [r for r in solid if r.bare or is_loose(r, die)]
        self.things = [t for t in self.things if not any(r.near(t.centre) for r in left)]
        self.things += self._new_things(seen)
        for region in solid:
            self._active = _around(region.box, self._active)
        for region in seen.regions:
            if region.learned and not region.at_edge:
                self._stopped = _around(region.box, self._stopped)

    def need(self, seen: Observation, keep: Keep | None) -> Need:
        """Whether to read the picture of `seen`. Call it before `note`."""
        tracker, die = self._tracker, self._tracker.die
        things = [thing for thing in self.things + self._new_things(seen) if not self._known(thing)]
        arms = any(is_arm(region, die) for region in seen.regions)
        if seen.count or keep is Keep.HEAP:
            return Need.NOW
        if arms:
            # Whatever is no die can wait until the arm has gone.
            least = settings.LEAST_MOVER * die**2
            things = [thing for thing in things if not thing.ghost and thing.area > least]
        unchecked = any(_unchecked(t) for t in tracker.tracks) and (tracker.arrivals or not arms)
        wanted = things or unchecked or tracker.unsettled or any(map(_unsure, tracker.arrivals))
        if not (wanted or self._lost_from_sight() or (arms and self._rolled_to_an_arm(seen.time))):
            return Need.NONE
        rolling = any(is_loose(r, die) and not self._sways(r, seen) for r in seen.regions)
        return Need.LATER if rolling else Need.NOW

    def box(self, size: float, whole: Box) -> Box:
        """Around all that has happened since the last reading, and the dice that need another."""
        tracker, box = self._tracker, self._active
        history, die = tracker.history, tracker.die
        rests = ((t.centre, history.rested(t.centre, die)) for t in self.things[-8:])
        trails = [track.trail for track in tracker.arrivals]
        trails += [history.trail(place, die, rested) for place, rested in rests]
        if max(trails, default=0) >= settings.FLIGHT:
            # Tossed dice lie where something stopped, so the way that they came can be left out.
            box = self._stopped
            for region in *self.things, *tracker.now.regions:
                # A die against the edge looks like an arm, but an arm does not become background.
                no_arm = region.learned or not is_arm(region, die)
                if is_wide_ghost(region, die) or (no_arm and not region.ghost):
                    box = _around(region.box, box)
        doubted = (t for t in tracker.tracks if _unchecked(t) or (not t.counted and _unsure(t)))
        for place in *(track.place for track in doubted), *self._lost_from_sight():
            x, y = round(place.real), round(place.imag)
            box = _around((x, y, x, y), box)
        if not box:
            return whole
        margin = round(settings.CROP_MARGIN * size)
        left, top = (max(0, side - margin) for side in box[:2])
        right, bottom = min(whole[2], box[2] + margin), min(whole[3], box[3] + margin)
        area = max(0, right - left) * max(0, bottom - top)
        worth_it = size**2 < area < settings.WORTH_CROPPING * whole[2] * whole[3]
        return (left, top, right, bottom) if worth_it else whole

    def was_read(self, seen: Observation) -> None:
        self.things, self._active, self._stopped = [], None, None
        dice = seen.detections.dice if seen.detections else ()
        self._last_read = [place_of(each.die) for each in dice if each.die.sure]
        for region in seen.regions:
            if (
                not region.learned
                and region.thickness > settings.THINNEST_MOVER * self._tracker.die
            ):
                self._active = _around(region.box, self._active)

    def _lost_from_sight(self) -> list[complex]:
        """Where the last reading of an open throw had a die that has no track now."""
        tracker = self._tracker
        if not tracker.arrivals or tracker.read_at <= tracker.settled_at:
            return []
        return [p for p in self._last_read if not any(t.apart(p) < 1 for t in tracker.tracks)]

    @property
    def _smallest_die(self) -> float:
        """Until a die has been read, it may be half the guessed size."""
        return self._tracker.die if self._tracker.known_size else self._tracker.die / 2

    def _new_things(self, seen: Observation) -> list[Region]:
        die = self._smallest_die
        return [
            region
            for region in seen.regions
            if region.learned
            and not region.bare
            and region.area > settings.WORTH_READING * die**2
            and region.thickness > settings.THINNEST_MOVER * die
            and not (
                region.at_edge and region.thickness < settings.DIE_THICKNESS * self._tracker.die
            )
        ]

    def _known(self, thing: Region) -> bool:
        """Whether it was read, as dice and nothing else, after it had stopped."""
        tracker = self._tracker
        if is_wide_ghost(thing, tracker.die):
            return False
        lying = [t.place for t in tracker.arrivals if not t.disturbed and thing.near(t.place)]
        stopped = lying and tracker.history.rested(thing.centre, tracker.die) < tracker.read_at
        return bool(stopped and not thing.moving and not remains(thing, lying, tracker.die))

    def _sways(self, mover: Region, seen: Observation) -> bool:
        """In a swaying view, only a reading tells a resting die from a rolling one."""
        small = mover.area < settings.DIE_AREA[1] * self._tracker.die**2
        near = any(t.apart(mover.centre) < settings.SHIFTED for t in self._tracker.arrivals)
        return small and near

    def _rolled_to_an_arm(self, time: float) -> bool:
        """Whether a die has just rolled while an arm is in view, which may take it unread."""
        tracker, history = self._tracker, self._tracker.history
        since = max(time - settings.AFTER_FLIGHT, tracker.settled_at, tracker.read_at - 0.4)
        return any(
            history.trail(place, tracker.die, when) >= settings.FLIGHT
            for when, place, _ in history.movers(since, tracker.die)[:8]
        )


def _unchecked(track: Track) -> bool:
    return track.disturbed and track.state is TrackState.COUNTED


def _unsure(track: Track) -> bool:
    if track.state is TrackState.HIDDEN and (track.clear or len(track.votes) > 2):
        return False
    return not track.plain or not track.clear or track.disturbed


def _around(box: Box, other: Box | None) -> Box:
    left, top, right, bottom = other or box
    return min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])

"""Gives each die that lies in the tray an identity, and keeps its state from frame to frame.

A die is not followed through a tumble. One track ends where it left, and another begins where it
stops.
"""

from collections.abc import Iterable
from itertools import count
from math import inf
from statistics import median

from vision.tray import Tray
from vision.video import settings
from vision.video.arms import Cover, could_hold_a_die, is_arm, is_loose
from vision.video.history import History
from vision.video.observation import Detection, Detections, Observation, Region, place_of
from vision.video.tracks import Track, TrackState


class Tracker:
    """`tray` is in pixels of the picture. Its `die_size` is 0 if that is not known yet."""

    def __init__(self, tray: Tray) -> None:
        self.tracks: list[Track] = []
        self.history, self.cover = History(), Cover(tray)
        self.known_size = tray.die_size
        self.arms: list[Region] = []
        self.now = Observation(-inf)
        self.busy_at = self.blind_at = self.settled_at = -inf
        """When an arm or a die last moved, when sight was last lost, and the last decision."""
        self.read_at, self.unsettled = -inf, False
        """The last reading, and whether it had a die that was moving and so got no track."""
        self.unread = False
        """Something of a die's size has come to rest, where no die is, since the last reading."""
        self._guessed_size = settings.GUESSED_DIE_SHARE * (tray.width * tray.height) ** 0.5
        self._ids = count(1)

    @property
    def die(self) -> float:
        return self.known_size or self._guessed_size

    @property
    def arrivals(self) -> list[Track]:
        """The dice that are in no throw yet."""
        return [track for track in self.tracks if not track.counted]

    @property
    def departures(self) -> list[Track]:
        """The counted dice that have left their places, and may yet turn up at others."""
        return [
            t for t in self.tracks if t.counted and t.state is TrackState.GONE and not t.taken_away
        ]

    def update(self, seen: Observation) -> None:
        seconds, self.now = min(seen.time - self.now.time, settings.SURE_CONTACT * 0.7), seen
        self.history.add(seen)
        for track in self.tracks:
            track.place = seen.shift(track.place)
        lying = [
            track.place
            for track in self.tracks
            if track.clear and not track.learned and track.state is not TrackState.GONE
        ]
        self._learn_size(seen.initial)
        if seen.detections:
            self._learn_size(seen.detections.dice)
            lying = [place_of(each.die) for each in seen.detections.dice if each.read]
        self.arms = [r for r in seen.regions if is_arm(r, self.die, () if r.moving else lying)]
        self.cover.update(seen.time, self.arms)
        if self.arms or any(is_loose(region, self.die) for region in seen.regions):
            self.busy_at = seen.time
        if seen.blind:
            self.blind_at = seen.time
        for track in self.tracks:
            self._watch(track, seconds)
        for track in self.add_counted(seen.initial, seen.time):
            self._backdate(track)
        self.unread = not seen.detections and (
            self.unread or any(map(self._needs_reading, seen.regions))
        )
        if seen.detections:
            self._match(seen.detections)
        for track in self.tracks:
            if track.state is not TrackState.GONE:
                track.learned |= any(r.learned and r.near(track.place) for r in seen.regions)

    def add_counted(self, dice: Iterable[Detection], seen: float) -> list[Track]:
        tracks = [self._new(each, -inf, counted=True, clear=True) for each in dice]
        for track in tracks:
            track.seen = seen
        return tracks

    def touched(self, place: complex, within: float = settings.TOUCH) -> bool:
        fingers = (r for r in self.now.regions if r.attached and r.moving and not r.bare)
        return any(each.near(place, within * self.die) for each in (*self.arms, *fingers))

    def seen_to_come(self, track: Track) -> bool:
        """Whether the pixels confirm that it is new since the last decision."""
        came = track.flew or not track.learned
        return track.rested > self.settled_at and (
            came or self._changed(track.place, self.settled_at)
        )

    def _needs_reading(self, region: Region) -> bool:
        lying = (track.place for track in self.arrivals if track.state is not TrackState.GONE)
        return (
            region.learned
            and not (region.bare or region.ghost)
            and could_hold_a_die(region, self.die)
            and not any(map(region.near, lying))
        )

    def _learn_size(self, dice: tuple[Detection, ...]) -> None:
        if not (sizes := [each.die.size for each in dice if each.die.sure]):
            return
        if not self.known_size:
            # A change that was taken for a die at a guessed size may now prove far too large.
            largest = settings.LARGEST_GUESS * median(sizes)
            self.tracks = [each for each in self.tracks if each.read or each.size <= largest]
        self.known_size = median(sizes)

    def _watch(self, track: Track, seconds: float) -> None:
        """Updates a track from the regions at its place. Only a reading can clear `disturbed`."""
        near = [r for r in self.now.regions if r.near(track.place, 0.5 * track.size)]
        if track.state is TrackState.GONE and not track.learned:
            track.emptied |= not (near or (self.arms and track.handled))
            return
        least = settings.LEAST_MOVER * track.size**2
        there = [r for r in near if r.area > least and r.near(track.place, 0.1 * track.size)]
        track.disturbed |= any(track.learned or r.moving for r in near)
        track.disturbed |= not (there or track.learned)
        if near and track.state is not TrackState.MOVING and self.touched(track.place):
            track.contact += seconds
            large = any(arm.area > settings.SURE_ARM * self.die**2 for arm in self.arms)
            track.handled |= large or track.contact >= settings.SURE_CONTACT
        covered = any(r in self.arms or (r.attached and r.moving) for r in there)
        bare = any(r.bare and r.thickness > settings.DIE_THICKNESS * track.size for r in there)
        # Skin can match the table, so a bare place within an arm's outline may be the arm.
        if bare and (not covered or track.counted):
            track.state, track.vacated = TrackState.GONE, True
        elif not there and track.learned:
            track.show(self.now.time)
            track.vacated = False
            if not near:
                track.handled, track.contact = False, 0
        elif not there and not track.clear:
            track.state = TrackState.GONE
        elif track.state is TrackState.GONE or not there:
            pass
        elif covered:
            track.state = TrackState.HIDDEN
        elif any(r.moving for r in there):
            track.state = TrackState.MOVING
        elif not track.disturbed:
            track.show(self.now.time)
        if track.state is TrackState.GONE and any(r.learned for r in near):
            track.learned = False

    def _match(self, found: Detections) -> None:
        pairs = sorted(
            ((track.apart(place_of(each.die)), track.id, index), track)
            for track in self.tracks
            for index, each in enumerate(found.dice)
            if track.apart(place_of(each.die)) < settings.OVERLAP
        )
        unseen, unmatched = set(self.tracks), dict(enumerate(found.dice))
        for (apart, _, index), track in pairs:
            if (
                track in unseen
                and index in unmatched
                and self._same(track, unmatched[index], apart)
            ):
                self._vote(track, unmatched.pop(index))
                unseen.remove(track)
        self.read_at = self.now.time
        self.unsettled = any(
            each.die.sure and self._moving_at(place_of(each.die)) for each in unmatched.values()
        )
        for each in unmatched.values():
            self._arrive(each)
        left, top, right, bottom = found.box
        for track in unseen:
            if left <= track.place.real <= right and top <= track.place.imag <= bottom:
                self._miss(track, [place_of(each.die) for each in unmatched.values()])

    def _backdate(self, track: Track) -> None:
        """A die of the first frame is read late, so its past is taken from the history."""
        track.seen, track.handled = self.history.first_covered(track.place, self.die)
        track.disturbed, track.learned = track.seen < self.now.time, True

    def _same(self, track: Track, found: Detection, apart: float) -> bool:
        """Whether this is the track's die, still lying with the same side up."""
        if track.clear and not track.disturbed:
            return track.state is not TrackState.GONE
        die, place = track.die, place_of(found.die)
        if die.sure and not found.read:
            return False
        left = track.state is TrackState.GONE and not track.learned
        was_sure = any(vote.die.sure and vote.die.mark == die.mark for vote in track.votes)
        if was_sure and (found.die.sure or left) and die.mark != found.die.mark:
            return False
        if left:
            rested = self.history.rested(place, self.die)
            flew = self.history.trail(place, self.die, rested) >= settings.FLIGHT
            unturned = (track.turned(found.angle) or 0) < settings.EXACT_TURN
            slack = settings.EXACT_PLACE if self.now.steady else settings.SAME_PLACE
            return apart < slack and unturned and not (flew and track.emptied)
        if not found.die.sure and self.touched(place):
            return apart < settings.SHIFTED
        straight = (track.turned(found.angle) or 0) < settings.SHIFTED_TURN
        if track.learned and not self._changed(place, track.read_at):
            return apart < (settings.SHIFTED if straight else settings.SAME_PLACE)
        if apart < settings.EXACT_PLACE:
            return straight or not track.handled
        return apart < settings.SHIFTED and straight and not track.vacated

    def _changed(self, place: complex, since: float) -> bool:
        return self.history.changed(place, self.die, since + 1e-6)

    def _vote(self, track: Track, found: Detection) -> None:
        place = place_of(found.die)
        seconds, turn = self.now.time - track.read_at, track.turned(found.angle) or 0
        swayed = track.apart(place) < settings.SWAY_SPEED * seconds and turn < settings.SWAY_TURN
        if track.disturbed and not (track.counted or track.handled or (swayed and found.die.sure)):
            track.rested = max(track.rested, self.history.rested(place, self.die))
        if track.assumed_old and self._is_new(found):
            track.counted = track.assumed_old = False
            track.rested = self.history.rested(place, self.die)
        if track.state is TrackState.GONE or not track.learned:
            track.learned = self._is_background(place)
        covered = self.touched(place, 0.1)
        if track.counted and self._moving_at(place):
            return
        if not covered or found.die.sure:
            track.vote(found, self.now.time, not covered)

    def _arrive(self, found: Detection) -> None:
        place, die = place_of(found.die), self.die
        covered = self.touched(place, 0.1)
        if self._moving_at(place) or (covered and not found.die.sure):
            return
        rested = self.history.rested(place, die)
        trail = self.history.trail(place, die, rested)
        new = self._is_new(found)
        if not found.read and not (self.now.steady or trail >= settings.FLIGHT):
            return
        track = self._new(found, rested, counted=not new, clear=not covered)
        track.trail, track.assumed_old = trail, not new

    def _is_new(self, found: Detection) -> bool:
        """A doubtful spot must show as a change. A faint die may not, but the reader is sure."""
        place = place_of(found.die)
        if found.die.sure:
            return self.history.passed_over(place, self.die, self.settled_at)
        return not self._is_background(place) or self._changed(place, self.settled_at)

    def _new(self, found: Detection, rested: float, counted: bool, clear: bool) -> Track:
        place, time = place_of(found.die), self.now.time
        track = Track(next(self._ids), place, found.die.size, rested, time, counted=counted)
        track.vote(found, time, clear)
        track.learned = self._is_background(place)
        self.tracks.append(track)
        return track

    def _miss(self, track: Track, others: list[complex]) -> None:
        """A die that the reader overlooks is still there, unless its place has changed."""
        if not any(track.apart(other) < settings.OVERLAP for other in others):
            reach = 0.3 if track.counted else settings.TOUCH
            if self.touched(track.place, reach) or self._moving_at(track.place):
                return
            track.misses += 1
            track.emptied = True
            least = settings.LEAST_MOVER * track.size**2
            changed = self.history.changed(track.place, 0, track.read_at + 1e-6, least)
            shows = track.learned or not self._is_background(track.place)
            gone = track.disturbed and (track.die.sure or changed or not shows)
            if track.clear and not gone and track.state is not TrackState.GONE:
                track.disturbed = track.emptied = False
                track.show(self.now.time)
                return
        elif track.counted:
            track.emptied = True
        else:
            # A new track replaces it at the same place, so no hand took it.
            track.clear = track.handled = False
            track.first_read_at = track.read_at
            track.state, track.learned = TrackState.GONE, False
        if track.state in (TrackState.COUNTED, TrackState.RESTING):
            # Its going did not show in the pixels.
            track.seen, track.handled = self.history.first_covered(
                track.place, self.die, track.read_at
            )
        track.state, track.learned = TrackState.GONE, False

    def _is_background(self, place: complex) -> bool:
        return not any(not r.bare and not r.learned and r.near(place) for r in self.now.regions)

    def _moving_at(self, place: complex) -> bool:
        return any(is_loose(r, self.die) and r.near(place) for r in self.now.regions)

"""Turns regions and readings into the events of each track.

A die is not followed through a tumble: one track ends where it left, and another begins where it
stops. A die is known by its place and the angle of its edges, never by its mark.
"""

from collections.abc import Iterable
from math import inf
from statistics import median

from vision.reading import Doubt
from vision.tray import Tray
from vision.video.observation import Detection, Detections, Observation, Region, place_of
from vision.video.tracks.arms import Cover, could_be_a_die, is_arm, is_hand, is_loose
from vision.video.tracks.history import History
from vision.video.tracks.settings import READING, TRACKS
from vision.video.tracks.track import IN_VIEW, UNCHECKED, Event, State, Track


class Tracker:
    """`tray` is in pixels of the picture. Its `die_size` is 0 if that is not known yet."""

    def __init__(self, tray: Tray) -> None:
        guess = READING.guessed_die * (tray.width * tray.height) ** 0.5
        self.history, self.cover = History(tray.die_size or guess), Cover(tray)
        self.tracks: list[Track] = []
        self.arms: list[Region] = []
        self.parked: list[Region] = []
        self.now, self.known_size = Observation(-inf), tray.die_size
        self.read_at = self.decided_at = self.blind_at = self.upset_at = -inf
        """The last reading, decision, loss of sight, and move of the camera."""
        self.unread_at = self.arm_moved_at = -inf
        """When something of a die's size was last waiting to be read, and an arm last moved."""

    def having(self, *states: State) -> list[Track]:
        return [track for track in self.tracks if track.state in states]

    @property
    def departed(self) -> list[Track]:
        """The old dice whose places are empty, or have changed and have not been read since."""
        unchecked = self.having(State.STIRRED, State.COVERED)
        return self.having(State.GONE) + [t for t in unchecked if t.had(Event.CHANGE, t.read_at)]

    def add(self, dice: Iterable[Detection], state: State, time: float) -> list[Track]:
        tracks = []
        for found in dice:
            tracks.append(Track(state, place_of(found.die), -inf, time))
            tracks[-1].vote(found, time)
        self.tracks += tracks
        return tracks

    def update(self, seen: Observation) -> None:
        self.now, found = seen, seen.detections.dice if seen.detections else ()
        self.history.add(seen)
        sizes = [each.die.size for each in (*found, *seen.initial) if each.die.sure]
        if sizes and abs(self.known_size / median(sizes) - 1) > READING.other_size:
            self.known_size = median(sizes)
            self.history.resize(self.known_size)
        for track in self.tracks:
            track.place = seen.shift(track.place)
        die, lying = self.history.die, [place_of(each.die) for each in found if each.read]
        lying = lying or [track.place for track in self.having(*IN_VIEW)]
        self.arms = [r for r in seen.regions if is_arm(r, die, () if r.moving else lying)]
        self.cover.update(seen, self.arms)
        self.parked = [arm for arm in self.arms if self.cover.is_parked(arm, seen.time)]
        self.arm_moved_at = seen.time if any(a.moving for a in self.arms) else self.arm_moved_at
        self.blind_at = seen.time if seen.blind else self.blind_at
        self.upset_at = seen.time if seen.moved else self.upset_at
        self.add(seen.initial, State.COUNTED, seen.time)
        for track in self.tracks:
            if track.state is not State.FORMER:
                self._watch(track)
            elif track.seen < seen.time - TRACKS.history:
                track.on(Event.DISMISSED, seen.time)
        if seen.detections:
            self._match(seen.detections)
        elif any(map(self._needs_reading, seen.regions)):
            self.unread_at = seen.time
        self.tracks = [track for track in self.tracks if track.state is not State.ENDED]

    def changed(self, place: complex, since: float) -> bool:
        """Whether something new lies there, or has come to rest there."""
        there = self.history.at(place, TRACKS.on_top, since)
        return any(region.learned or time == self.now.time for time, region in there)

    def _needs_reading(self, region: Region) -> bool:
        return (
            could_be_a_die(region, self.history.die)
            and not (region.moving or region.attached)
            and not any(arm.near(region.centre) for arm in self.arms)
            and region not in self.arms
            and not (region.ghost and not region.at_edge)
            and not any(region.near(track.place) for track in self.having(State.RESTING))
            and self.history.rested(region.centre, self.decided_at) >= self.read_at
        )

    def covered(self, place: complex, within: float = TRACKS.touch) -> bool:
        fingers = (r for r in self.now.regions if r.attached and r.moving)
        return any(r.near(place, within * self.history.die) for r in (*self.arms, *fingers))

    def _rolling(self, place: complex) -> bool:
        return any(r.near(place) and is_loose(r, self.history.die) for r in self.now.regions)

    def _watch(self, track: Track) -> None:
        time, size = self.now.time, track.die.size
        near = [r for r in self.now.regions if r.near(track.place, TRACKS.touch * size)]
        on_it = [r for r in near if r.near(track.place, TRACKS.on_top * size)]
        if near and self.covered(track.place):
            track.on(Event.COVER, time)
            if is_hand([arm for arm in self.arms if arm not in self.parked], size):
                track.on(Event.HANDLE, time)
        elif self.now.moved or any(region.moving for region in near):
            track.on(Event.STIR, time)
        if self.now.moved or (on_it and all(region.learned for region in on_it)):
            track.on(Event.CHANGE, time)
        unchanged = track.state in UNCHECKED and not track.had(Event.CHANGE, track.read_at)
        if track.state in IN_VIEW or (unchanged and track.in_background and not on_it):
            track.seen = time

    def _match(self, found: Detections) -> None:
        time, (left, top, right, bottom) = self.now.time, found.box
        dice = [each for each in found.dice if self._credible(each)]
        passed_over = [place_of(each.die) for each in found.dice if each not in dice]
        unseen = self.having(State.GLIMPSED, State.GONE, *IN_VIEW, *UNCHECKED)
        pairs = [(track, each) for track in unseen for each in dice]
        for track, each in sorted(pairs, key=lambda pair: pair[0].apart(place_of(pair[1].die))):
            if track in unseen and each in dice and self._same(track, each):
                self._vote(track, each)
                unseen.remove(track)
                dice.remove(each)
        for track in unseen:
            in_box = left <= track.place.real <= right and top <= track.place.imag <= bottom
            in_box |= track.state is State.GLIMPSED
            if in_box and not any(track.apart(place) < TRACKS.slid for place in passed_over):
                self._miss(track, any(track.apart(place_of(d.die)) < TRACKS.overlap for d in dice))
        for each in dice:
            self._arrive(each)
        # A thing that came long before the dice, and not as a die does, is none of them.
        first = min((t.rested for t in self.having(State.RESTING) if t.read), default=-inf)
        for track in self.having(State.RESTING):
            if not (track.read or track.flew) and track.rested < first - TRACKS.trail_seconds:
                track.on(Event.DISMISSED, time)
        self.read_at = time
        for track in (each for each in self.tracks if each.read_at == time):
            track.in_background = all(r.learned for r in self.now.regions if r.near(track.place))
        if any(each.die.sure and self._rolling(place_of(each.die)) for each in found.dice):
            self.unread_at = time

    def _credible(self, found: Detection) -> bool:
        place = place_of(found.die)
        spot = found.die.doubt is Doubt.MAYBE_NOT_A_DIE and self.covered(place, TRACKS.on_top)
        return not (spot or self._rolling(place))

    def lies_as_before(self, track: Track, found: Detection) -> bool:
        slack = TRACKS.same_place if self.now.steady else TRACKS.same_if_shaky
        turn = track.turned(found.angle) or 0
        return track.apart(place_of(found.die)) < slack and turn < TRACKS.same_turn

    def _same(self, track: Track, found: Detection) -> bool:
        place, history = place_of(found.die), self.history
        if (apart := track.apart(place)) > TRACKS.overlap:
            return False
        if track.state in IN_VIEW:
            return True
        long_gone = track.state is State.GONE and track.had(Event.MISSED, track.seen + TRACKS.gone)
        if long_gone or (track.die.sure and not found.read):
            return False
        sure = track.state is State.GONE or (found.die.sure and track.die.sure)
        half_seen = track.state is State.HIDDEN and not track.in_background
        if half_seen or (not sure and self.covered(place)):
            return apart < TRACKS.slid
        if track.state is State.WOBBLING:
            return True
        rested = history.rested(place, track.read_at)
        away = track.state is State.GLIMPSED or rested - track.seen > TRACKS.slid_seconds
        if track.state is State.GONE or (away and track.had(Event.CHANGE, track.read_at)):
            thrown_back = history.flight(place, rested) >= TRACKS.flight
            return self.lies_as_before(track, found) and not thrown_back
        if away and self.changed(place, track.read_at):
            return self.lies_as_before(track, found)
        straight = (track.turned(found.angle) or 0) < TRACKS.slid_turn
        return apart < (TRACKS.slid if straight else TRACKS.same_place)

    def _vote(self, track: Track, found: Detection) -> None:
        time, place = self.now.time, place_of(found.die)
        covered = self.covered(place, TRACKS.on_top)
        if track.state in (State.WOBBLING, State.GLIMPSED):
            if not self.lies_as_before(track, found):
                track.votes.clear()
                track.rested = max(track.rested, self.history.rested(place, track.read_at))
                track.flight = max(track.flight, self.history.flight(place, track.rested))
            elif time - track.rested >= TRACKS.lay_in_cover:
                track.on(Event.LAY_STILL, time)
        if found.die.sure or not self.covered(place) or not track.votes:
            track.vote(found, time)
        if not covered:
            track.on(Event.READ, time)

    def _miss(self, track: Track, replaced: bool) -> None:
        """A die that the reader overlooks is still there, unless its place has changed."""
        time, place = self.now.time, track.place
        out_of_sight = self.covered(place) or self._rolling(place)
        if out_of_sight and not (replaced or track.state is State.GLIMPSED):
            return
        track.misses += 1
        left = replaced or track.die.sure or track.had(Event.CHANGE, track.read_at)
        overlooked = track.flew and not left and track.state is not State.GLIMPSED
        track.on(Event.READ if overlooked else Event.MISSED, time)
        # A doubtful spot that comes and goes was a finger, or a die's side or shadow.
        flickers = not track.die.sure and track.misses >= len(track.votes)
        beside = any(t.die.sure and t.apart(place) < 1 for t in self.having(*IN_VIEW))
        in_cover = Event.LAY_STILL in track.events and Event.READ not in track.events
        least = TRACKS.least_in_cover if in_cover else TRACKS.least_rest
        never_landed = not track.flew and (flickers or track.seen - track.rested < least)
        if (flickers and beside) or (track.state is State.TAKEN and never_landed):
            track.on(Event.DISMISSED, time)

    def _arrive(self, found: Detection) -> None:
        place, history = place_of(found.die), self.history
        rested = history.rested(place, self.decided_at)
        flight = history.flight(place, rested)
        # What is left of a change, once the dice are cut out, is often where one of them lay.
        vacated = any(old.apart(place) < TRACKS.overlap for old in self.departed)
        if not (found.read or (self.now.steady and not vacated) or flight >= TRACKS.flight):
            return
        # A doubtful spot must show as a change. A faint die may not, but the reader is sure.
        passed = found.die.sure and any(history.at(place, TRACKS.touch, self.decided_at))
        state = State.RESTING if passed or self.changed(place, self.decided_at) else State.COUNTED
        if self.covered(place, TRACKS.on_top):
            state, rested = State.GLIMPSED, self.now.time
        elif state is State.COUNTED and not found.die.sure:
            return  # It may be a new die that is too faint to show, which a later reading tells.
        (track,) = self.add([found], state, self.now.time)
        track.rested, track.flight = rested, flight

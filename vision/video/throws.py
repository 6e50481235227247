"""Decides what the dice that came to rest together are: a throw, no throw, or a question."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from math import inf

from vision.detect.tilt_history import TiltHistory
from vision.reading import Die, Doubt
from vision.tray import Tray
from vision.video import settings
from vision.video.closing import Hold, cut_short, hold_on
from vision.video.evidence import Evidence, paired
from vision.video.observation import Observation
from vision.video.reasons import Code, Decision, DecisionKind, Reason
from vision.video.tracker import Tracker
from vision.video.tracks import Track, TrackState, doubted

_IN_VIEW = TrackState.RESTING, TrackState.COUNTED


class Throws:
    """Fed observations in order, it gives a decision whenever something is over."""

    def __init__(self, tray: Tray) -> None:
        self.tracker, self.tilts = Tracker(tray), TiltHistory()
        self._shape = tray.height, tray.width
        self._stirred = self._glimpsed = self._incomplete = False
        self._covered_at = self._doubted_at = -inf

    @property
    def idle(self) -> bool:
        """Whether nothing is in progress, so that the counted dice are the whole state."""
        tracker = self.tracker
        return not (self._stirred or tracker.arrivals or tracker.departures or tracker.now.regions)

    def feed(self, seen: Observation) -> Decision | None:
        tracker = self.tracker
        tracker.update(seen)
        self._stirred |= tracker.busy_at == seen.time
        if seen.count and seen.detections:
            return self._count()
        gone = [t for t in tracker.arrivals if t.state is TrackState.GONE and not _collected(t)]
        # Only a reading can say that a die which no hand touched is really not there.
        tracker.unsettled |= any(t.die.sure and not (t.handled or t.misses) for t in gone)
        self._forget(gone)
        if taken := [track for track in tracker.arrivals if _collected(track)]:
            covered_at = min(track.seen for track in taken)
            dice = [track for track in tracker.arrivals if track.rested <= covered_at]
            hold = hold_on(tracker, dice)
            # Dice under the thrower's hand may only be hidden, and not taken.
            if hold is not Hold.COVERED or any(track.emptied for track in taken):
                return self._collected(dice, hold, covered_at)
        if not (dice := tracker.arrivals):
            return self._nothing_arrived()
        hold = hold_on(tracker, dice)
        if hold in (Hold.COVERED, Hold.THROWER):
            self._covered_at = seen.time
        # What a hand has just uncovered is not read yet.
        elif seen.time - self._covered_at < settings.REST:
            return None
        if hold and seen.time - max(track.rested for track in dice) < settings.HIDDEN_WAIT:
            return None
        return self._decide(dice, hold)

    def finish(self) -> Decision | None:
        """For when the frames end."""
        dice = [
            track for track in self.tracker.arrivals if track.clear or track.trail or track.plain
        ]
        return self._decide(dice, hold_on(self.tracker, dice)) if dice else None

    def _forget(self, tracks: Sequence[Track]) -> None:
        self._glimpsed |= any(not track.counted for track in tracks)
        self.tracker.tracks = [track for track in self.tracker.tracks if track not in tracks]

    def _collected(
        self, dice: list[Track], hold: Hold | None, covered_at: float
    ) -> Decision | None:
        """A hand has taken dice of an open throw, which is therefore over."""
        if hold is not Hold.COVERED:
            hold = Hold.ROLLING if cut_short(self.tracker, dice, covered_at) else None
        return self._decide(dice, hold, Reason(Code.COLLECTED))

    def _nothing_arrived(self) -> Decision | None:
        tracker = self.tracker
        if tracker.now.time - tracker.busy_at < settings.TAKEN_AWAY:
            return None
        if any(not region.learned for region in tracker.now.regions):
            return None
        if not (left := tracker.departures) and not self._stirred:
            return None
        for track in left:
            track.taken_away = True
        reason = Reason(Code.NEVER_RESTED if self._glimpsed else Code.NOTHING_NEW)
        self._stirred = self._glimpsed = self._incomplete = False
        why = Reason(Code.TAKEN_AWAY, {"left": len(left)}) if left else reason
        return Decision(tracker.now.time, DecisionKind.NO_THROW, (why,))

    def _count(self) -> Decision:
        tracker = self.tracker
        lying = [
            t for t in tracker.tracks if t.state in _IN_VIEW and _is_a_die(t, tracker.now.time)
        ]
        dice = tuple(track.die for track in lying)
        if hidden := tracker.arms:
            dice = tuple(doubted(die, Doubt.HIDDEN) for die in dice)
        self._settle(tracker.arrivals, tracker.departures)
        why = Reason(Code.COUNTED), *([Reason(Code.STILL_COVERED)] if hidden else [])
        return Decision(tracker.now.time, DecisionKind.THROW, why, dice, (), tracker.now.time)

    def _decide(self, arrivals: list[Track], hold: Hold | None, *more: Reason) -> Decision | None:
        tracker = self.tracker
        dice = [track for track in arrivals if _credible(track, tracker.tracks)]
        sources = [
            t for t in tracker.departures if t.die.doubt is not Doubt.MAYBE_NOT_A_DIE or not t.read
        ]
        if not dice:
            self._settle(arrivals, [])
            return None
        time = max(track.rested for track in dice)
        if not any(track.flew for track in dice):
            hidden = (t for t in tracker.tracks if t.counted and t.state not in _IN_VIEW)
            found_at = min(track.first_read_at for track in dice)
            sources += [
                t for t in hidden if t.state is not TrackState.GONE and t.read_at < found_at
            ]
        verdict, reason = self._verdict(dice, sources)
        why = [reason, *more]
        flights = sorted(track.rested for track in dice if track.flew)
        soon = min(track.rested for track in dice) - self._doubted_at < settings.LONGEST_PAUSE
        the_rest = (self._incomplete and not flights) or (soon and 2 * len(flights) < len(dice))
        if verdict is DecisionKind.THROW and the_rest:
            verdict, why = DecisionKind.ASK, [*why, Reason(Code.FOUND_LATE)]
        if verdict is DecisionKind.THROW and any(
            b - a > settings.LONGEST_PAUSE for a, b in pairwise(flights)
        ):
            verdict, why = DecisionKind.ASK, [*why, Reason(Code.TWO_THROWS)]
        self._incomplete = hold is Hold.COVERED
        stayed = self._stayed(dice, sources) if verdict is DecisionKind.THROW else []
        found = {track: track.die for track in dice + stayed}
        if verdict is DecisionKind.NO_THROW:
            self._settle(arrivals, [old for _, old in paired(dice, sources)])
            return Decision(time, verdict, tuple(why), tuple(found.values()))
        doubts = dict.fromkeys(self._knocked(dice, sources) + stayed, Doubt.KNOCKED)
        why += [Reason(Code.KNOCKED, {"dice": len(doubts)})] if doubts else []
        if things := sum(not track.read for track in dice):
            why.append(Reason(Code.UNEXPLAINED, {"things": things}))
        cocked = self.tilts.cocked(list(found.values()), self._shape)
        for track, die in found.items():
            if die in cocked:
                doubts.setdefault(track, Doubt.COCKED)
            elif track.seen - track.rested < settings.LEAST_REST:
                doubts.setdefault(track, Doubt.MOVING)
            elif not track.clear:
                doubts.setdefault(track, Doubt.HIDDEN)
        if hold in (Hold.COVERED, Hold.ROLLING):
            covered = hold is Hold.COVERED
            why.append(Reason(Code.STILL_COVERED if covered else Code.STILL_MOVING))
            doubts = dict.fromkeys(dice, Doubt.HIDDEN if covered else Doubt.MOVING) | doubts
        thrown = [doubted(die, doubts[t]) if t in doubts else die for t, die in found.items()]
        if not all(die.sure for die in thrown):
            self._doubted_at = tracker.now.time
        if verdict is DecisionKind.ASK:
            thrown = _in_question(thrown)
        leftovers = tuple(die for die in self._leftovers() if die not in found.values())
        gone = [t for t in tracker.tracks if t.counted and t.state is TrackState.GONE]
        if tracker.arms and not flights:
            # The rest may still be in that hand, to be put down next.
            gone = [old for _, old in paired(dice, sources) if old.state is TrackState.GONE]
        self._settle(arrivals, gone)
        read_at = max(track.read_at for track in dice)
        thrown.sort(key=lambda die: die.y)
        return Decision(time, verdict, tuple(why), tuple(thrown), leftovers, read_at)

    def _verdict(self, dice: list[Track], sources: list[Track]) -> tuple[DecisionKind, Reason]:
        tracker = self.tracker
        surplus = len(dice) - len(sources)
        flew = any(track.flew for track in dice)
        if surplus > 0 and (flew or not any(old.handled for old in sources)):
            first = min(track.rested for track in dice)
            if not flew and not tracker.history.had_arms(
                first - settings.LONGEST_AWAY, tracker.die
            ):
                return DecisionKind.ASK, Reason(Code.UNTOUCHED)
            if not any(map(tracker.seen_to_come, dice)):
                return DecisionKind.ASK, Reason(Code.FOUND_LATE)
            return DecisionKind.THROW, Reason(
                Code.CAME_IN, {"arrived": len(dice), "left": len(sources)}
            )
        evidence = Evidence.of(dice, sources, tracker.history)
        score = evidence.score
        scored = Reason(Code.SCORED, {"score": score} | asdict(evidence))
        blind = tracker.blind_at > min(old.seen for _, old in paired(dice, sources))
        stayed = evidence.distance < settings.EXACT_PLACE and evidence.away < settings.TAKEN_AWAY
        if not evidence.handled and (stayed or not flew):
            far = blind or evidence.distance > settings.JOLT
            tumbled = (far and evidence.turn > settings.SHIFTED_TURN) or (
                not blind and evidence.away > settings.JOLT_SECONDS
            )
            if evidence.rearranged < settings.JOLT and not tumbled:
                return DecisionKind.NO_THROW, Reason(Code.JOLTED, {"distance": evidence.rearranged})
            return DecisionKind.ASK, Reason(Code.BLIND if blind else Code.UNTOUCHED)
        tossed = evidence.trail >= settings.LONG_FLIGHT or not evidence.handled
        if score >= settings.SURELY_THROWN or tossed:
            return DecisionKind.THROW, scored
        # One push moves several dice alike, and a lone one not far.
        scattered = evidence.lifted > 1 and evidence.rearranged > settings.JOLT
        scattered |= len(dice) == 1 and evidence.distance > settings.LONGEST_PUSH
        if score > settings.SURELY_MOVED or surplus > 0 or scattered:
            return DecisionKind.ASK, scored
        return (DecisionKind.ASK, Reason(Code.BLIND)) if blind else (DecisionKind.NO_THROW, scored)

    def _knocked(self, dice: list[Track], sources: list[Track]) -> list[Track]:
        """The dice that may be earlier ones, which left their places with no hand on them."""
        first = min(track.rested for track in dice)
        flew = any(track.flew for track in dice)
        # Blurred dice can pass for a hand.
        late = first - settings.KNOCK_ROLL if flew else inf
        gone = (track for track in sources if track.state is TrackState.GONE)
        struck = [track for track in gone if not track.handled or track.seen > late]
        movers = self.tracker.history.movers(first - settings.HISTORY, self.tracker.die)
        struck = [
            track
            for track in struck
            if any(
                abs(time - track.seen) < settings.KNOCK_GAP and track.apart(at) < 2
                for time, at, _ in movers
            )
        ]
        if sum(not track.handled for track in struck) >= len(dice):
            # No die came in to strike them: the tray was jerked.
            return []
        earlier = sources + [
            t
            for t in self.tracker.tracks
            if t.taken_away and first - t.seen < settings.LONGEST_AWAY
        ]
        extra = len(dice) > len(sources)
        jostled = [new for new, old in paired(dice, earlier) if _jostled(new, old, extra)]
        return [new for new, _ in paired(dice, struck)] + jostled

    def _stayed(self, dice: list[Track], sources: list[Track]) -> list[Track]:
        """In a jerked tray, the dice that seem unmoved. They may have landed as they lay before."""
        if len(sources) < len(dice) or any(
            t.handled or t.state is not TrackState.GONE for t in sources
        ):
            return []
        lying = [t for t in self.tracker.tracks if t.counted and t.state is not TrackState.GONE]
        return [track for track in lying if track.die.sure] if len(dice) > 1 else []

    def _leftovers(self) -> tuple[Die, ...]:
        lying = (t.die for t in self.tracker.tracks if t.counted and t.state is not TrackState.GONE)
        return tuple(die for die in lying if die.doubt is not Doubt.MAYBE_NOT_A_DIE)

    def _settle(self, arrivals: Sequence[Track], replaced: Sequence[Track]) -> None:
        tracker = self.tracker
        # A die whose place was not confirmed empty is kept for one more throw, in case it stayed.
        self._forget([track for track in replaced if track.emptied or track.taken_away])
        for track in replaced:
            track.taken_away = True
        for track in arrivals:
            track.counted = True
            if track.state is TrackState.RESTING:
                track.state = TrackState.COUNTED
        for track in tracker.tracks:
            track.assumed_old = False
        tracker.settled_at = tracker.now.time
        self._stirred = self._glimpsed = False


def _in_question(dice: list[Die]) -> list[Die]:
    """Marks the sure dice `MAYBE_NOT_THROWN`, or if none is sure, the most confident one.

    The others keep their own doubts, which confirming the throw does not settle.
    """
    marked = [die for die in dice if die.sure] or [max(dice, key=lambda die: die.confidence)]
    return [replace(die, doubt=Doubt.MAYBE_NOT_THROWN) if die in marked else die for die in dice]


def _jostled(new: Track, old: Track, extra: bool) -> bool:
    """Whether `new` may be `old`, hardly moved. With `extra` dice, one that stayed is likelier."""
    if new.flew or old.die.mark != new.die.mark:
        return False
    straight = (old.turned(new.angle) or 0) < settings.EXACT_TURN
    stayed = extra and not (old.vacated or old.taken_away)
    return old.apart(new.place) < settings.SHIFTED and (straight or stayed)


def _collected(track: Track) -> bool:
    rested = track.seen - track.rested >= settings.BRIEFLY
    rested &= track.clear or track.read_at - track.first_read_at >= settings.LAY_IN_COVER
    return (
        track.state is TrackState.GONE
        and track.handled
        and rested
        and (track.die.sure or track.flew)
    )


def _is_a_die(track: Track, time: float) -> bool:
    return track.read_at == time or track.die.doubt is not Doubt.MAYBE_NOT_A_DIE or not track.read


def _credible(track: Track, tracks: Sequence[Track]) -> bool:
    """False for a doubtful, often missed spot beside a sure die: that is its side or shadow."""
    if track.die.sure or len(track.votes) > track.misses:
        return True
    return not any(
        other.die.sure and other.state is not TrackState.GONE and other.apart(track.place) < 1
        for other in tracks
    )

"""Waits until new dice are probably the whole of what was done, and then says what it was.

The evidence is weighed twice: for whether dice were thrown, and for whether these are all of them
and no others. `calibration.fitting.throws` fits both sets of weights.
"""

from dataclasses import dataclass, replace
from math import inf

from vision.detect.tilt_history import TiltHistory
from vision.reading import Die, Doubt
from vision.tray import Tray
from vision.video.deciding.evidence import Arrival
from vision.video.deciding.reasons import Code, Decision, DecisionKind, Evidence, Reason, Weighing
from vision.video.deciding.settings import DECISION
from vision.video.observation import Observation
from vision.video.tracks.arms import could_be_a_die
from vision.video.tracks.track import IN_VIEW, NEW, OLD, Event, State, Track, doubted
from vision.video.tracks.tracker import Tracker

THROWN, WHOLE = Weighing.THROWN, Weighing.WHOLE
_COVER = Code.STILL_COVERED, Code.COVERED_NEAR, Code.DROPPED, Code.HELD_BACK


@dataclass(frozen=True)
class Candidate:
    """New dice at the time when they were likeliest to be whole. `score` is that log chance."""

    score: float
    arrival: Arrival
    thrown: Evidence
    whole: Evidence
    leftovers: tuple[Die, ...]


class Decider:
    """Fed observations in order, it gives a decision whenever something is over."""

    def __init__(self, tray: Tray) -> None:
        self.tray, self.tracker, self.tilts = tray, Tracker(tray), TiltHistory()
        self._busy_at = self._rest_until = -inf
        self._candidates: dict[frozenset[Track], Candidate] = {}
        self._calm, self._thrower = 0.0, False

    @property
    def idle(self) -> bool:
        """Whether nothing is in progress, so that the counted dice are the whole state."""
        tracker = self.tracker
        stirred = self._busy_at > tracker.decided_at or tracker.now.regions
        return not (stirred or tracker.having(*NEW, State.GONE))

    def feed(self, seen: Observation) -> Decision | None:
        tracker = self.tracker
        tracker.update(seen)
        if any(r.moving and could_be_a_die(r, tracker.history.die) for r in seen.regions):
            self._busy_at = seen.time
        self._thrower &= bool(tracker.arms)
        self._rest_until = seen.time + DECISION.the_rest if self._thrower else self._rest_until
        if seen.count and seen.detections:
            return self._count()
        if not (dice := tracker.having(*NEW)):
            return self._nothing_arrived()
        if taken := tracker.having(State.TAKEN):
            until = min(track.seen for track in taken)
            dice = [track for track in dice if track.rested <= until] or taken
            return self._decide(self._candidates.get(frozenset(dice)) or self._consider(dice)[0])
        if seen.time - max(track.rested for track in dice) < DECISION.least_rest:
            return None
        best, now = self._consider(dice)
        return self._decide(best) if self._is_over(best, now) else None

    def finish(self) -> Decision | None:
        """For when the frames end."""
        dice = self.tracker.having(*NEW)
        return self._decide(self._consider(dice)[0]) if dice else None

    def weigh(self, weighing: Weighing, evidence: Evidence, arrival: Arrival) -> float:
        """The fitting puts the truth in place of this."""
        return weighing.score(evidence)

    def _consider(self, dice: list[Track]) -> tuple[Candidate, Candidate]:
        """These dice at their best, and as they are now."""
        arrival, best = Arrival(self.tracker, dice), self._candidates.get(frozenset(dice))
        chance = self.weigh(WHOLE, whole := arrival.whole(self._rest_until), arrival)
        if best and chance < best.score:
            return best, replace(best, score=chance, arrival=arrival, whole=whole)
        lying = self.tracker.having(*OLD)
        leftovers = tuple(t.placed for t in lying if t not in arrival.sources and t.is_a_die)
        now = Candidate(chance, arrival, arrival.thrown(), whole, leftovers)
        self._candidates[frozenset(dice)] = now
        return now, now

    def _is_over(self, best: Candidate, now: Candidate) -> bool:
        seen, dice = self.tracker.now, now.arrival.dice
        waited, was_calm = seen.time - now.arrival.last, self._calm
        # A hand that is still may yet be hiding dice, but is no reason to hold back a sure throw.
        in_sight = now.score >= DECISION.whole or not any(now.whole[code] for code in _COVER)
        self._calm = in_sight * min(now.arrival.quiet, seen.time - self._busy_at)
        # Once the next thing has begun, waiting would only lose them.
        disturbed = any(track.state is not State.RESTING for track in dice)
        # Dice in a palm, or blurred in a frozen picture, also seem to rest, but are not sure.
        lay = any(t.die.sure for t in dice) and (self._is_ripe(best) or was_calm >= DECISION.lay)
        jerked = waited >= DECISION.calm and all(t.state is State.WOBBLING for t in dice)
        if jerked or (disturbed and lay):
            return True
        if len(dice) < seen.expected and waited < DECISION.fewer_dice:
            return False
        if self._is_ripe(now):
            return waited >= DECISION.more_votes or all(track.plain for track in dice)
        still = min(seen.time - self._busy_at, DECISION.stillness)
        return self._calm >= DECISION.calm or waited + still >= DECISION.longest_wait

    def _is_ripe(self, candidate: Candidate) -> bool:
        """Whether little speaks against it that waiting might end."""
        passing = {code: x for code, x in candidate.whole.items() if code.doubt is Doubt.HIDDEN}
        risk = WHOLE.score({}) - WHOLE.score(passing)
        return risk <= DECISION.prompt and not candidate.whole[Code.STILL_MOVING]

    def _decide(self, best: Candidate) -> Decision:
        arrival, evidence, whole = best.arrival, best.whole, best.score
        thrown = self.weigh(THROWN, best.thrown, arrival)
        if whole < DECISION.whole and len(arrival.dice) == self.tracker.now.expected:
            # All the dice that are due are in sight, so it matters little what is not.
            evidence = {code: x * (code.doubt is not Doubt.HIDDEN) for code, x in evidence.items()}
            whole = WHOLE.score(evidence)
        # Other dice that have left may still be in the hand, to be set down next.
        self._close(arrival.dice, list(arrival.pairs.values()))
        if thrown >= DECISION.thrown or (thrown >= DECISION.moved and whole < DECISION.whole):
            self._rest_until = self.tracker.now.time + DECISION.the_rest
            self._thrower = whole < DECISION.whole and any(evidence[code] for code in _COVER)
        return self._explained(replace(best, score=whole, whole=evidence), thrown)

    def _explained(self, best: Candidate, thrown: float) -> Decision:
        arrival, dice = best.arrival, {track: track.placed for track in best.arrival.dice}
        why = [THROWN.weightiest(best.thrown, 1 if thrown >= DECISION.thrown else -1)]
        if thrown < DECISION.moved:
            return Decision(arrival.last, DecisionKind.NO_THROW, tuple(why), tuple(dice.values()))
        cocked = self.tilts.cocked(list(dice.values()), (self.tray.height, self.tray.width))
        dice = {t: doubted(die, Doubt.COCKED) if die in cocked else die for t, die in dice.items()}
        if best.score < DECISION.whole:
            why.append(reason := WHOLE.weightiest(best.whole, -1))
            suspects = arrival.suspects(reason.code) or arrival.dice
            dice |= {track: doubted(dice[track], reason.code.doubt) for track in suspects}
        if not all(track.read for track in dice):
            why.append(Reason(Code.UNEXPLAINED))
        kind = DecisionKind.THROW if thrown >= DECISION.thrown else DecisionKind.ASK
        found = sorted(dice.values(), key=lambda die: die.y)
        read_at = max(track.read_at for track in dice)
        found = _in_question(found) if kind is DecisionKind.ASK else found
        return Decision(arrival.last, kind, tuple(why), tuple(found), best.leftovers, read_at)

    def _nothing_arrived(self) -> Decision | None:
        tracker, left, self._calm = self.tracker, self.tracker.departed, 0
        calm = tracker.now.time - max(self._busy_at, tracker.upset_at) >= DECISION.taken_away
        # Dice may leave while a mug stands there, but a hand that only hovers is not over yet.
        calm &= len(tracker.now.regions) == len(tracker.parked if left else ())
        if not (calm and (left or self._busy_at > tracker.decided_at)):
            return None
        self._close([], left)
        reason = Reason(Code.TAKEN_AWAY if left else Code.NOTHING_NEW)
        return Decision(tracker.now.time, DecisionKind.NO_THROW, (reason,))

    def _count(self) -> Decision:
        tracker, time = self.tracker, self.tracker.now.time
        lying = tracker.having(*IN_VIEW)
        dice = tuple(t.placed for t in lying if t.read_at == time or t.is_a_die or not t.read)
        why = [Reason(Code.COUNTED)]
        if tracker.arms:
            dice = tuple(doubted(die, Doubt.HIDDEN) for die in dice)
            why.append(Reason(Code.STILL_COVERED))
        self._close(tracker.having(*NEW), tracker.departed)
        return Decision(time, DecisionKind.THROW, tuple(why), dice, (), time)

    def _close(self, dice: list[Track], sources: list[Track]) -> None:
        tracker, self._calm = self.tracker, 0
        # A source that is only covered may yet be there.
        for track in *dice, *(old for old in tracker.departed if old in sources):
            track.on(Event.DECIDED, tracker.now.time)
        tracker.decided_at, self._candidates = tracker.now.time, {}


def _in_question(dice: list[Die]) -> list[Die]:
    """Marks the sure dice `MAYBE_NOT_THROWN`, or if none is sure, the most confident one.

    The others keep their own doubts, which confirming the throw does not settle.
    """
    marked = [die for die in dice if die.sure] or [max(dice, key=lambda die: die.confidence)]
    return [replace(die, doubt=Doubt.MAYBE_NOT_THROWN) if die in marked else die for die in dice]

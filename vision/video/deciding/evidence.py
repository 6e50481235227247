"""Measures the evidence about new dice. It never looks at their marks."""

from cmath import phase
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from math import degrees, inf
from statistics import mean, median

import numpy as np

from models.pixels import Image
from vision.video.deciding.reasons import Code, Evidence
from vision.video.deciding.settings import EVIDENCE
from vision.video.tracks.history import Mover
from vision.video.tracks.settings import TRACKS
from vision.video.tracks.track import OLD, UNCHECKED, Event, State, Track
from vision.video.tracks.tracker import Tracker


def _share(amount: float, full: float) -> float:
    return min(max(amount / full, 0), 1)


def _paired(dice: Sequence[Track], sources: Sequence[Track]) -> dict[Track, Track]:
    """Each die with the source that it would be, had the dice moved as little as they can."""
    pairs: dict[Track, Track] = {}
    options = ((new, old) for new in dice for old in sources)
    for new, old in sorted(options, key=lambda pair: pair[1].apart(pair[0].place)):
        if new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def _same_pattern(these: Sequence[Track], those: Sequence[Track]) -> bool:
    """Whether turning, moving and scaling the view would lay each of `those` as one of `these`."""
    a, b = max(combinations(these, 2), key=lambda pair: pair[0].apart(pair[1].place))
    scale = median(t.die.size for t in these) / median(t.die.size for t in those)

    def lies_on_one(old: Track, origin: Track, turn: complex) -> bool:
        place = a.place + (old.place - origin.place) * turn
        angle = None if old.angle is None else old.angle + degrees(phase(turn))
        near = (new for new in these if new.apart(place) < EVIDENCE.same_place)
        return any((new.turned(angle) or 0) < TRACKS.slid_turn for new in near)

    for first, second in permutations(those, 2):
        turn = (b.place - a.place) / (second.place - first.place or 1)
        to_scale = abs(abs(turn) / scale - 1) < EVIDENCE.same_scale
        if to_scale and all(lies_on_one(old, first, turn) for old in those):
            return True
    return False


def _square(one: Track, angle: float | None, turn: float = EVIDENCE.square) -> bool:
    turned = one.turned(angle)
    return turned is not None and turned < turn


def _in_a_row(one: Track, other: Track) -> bool:
    along = _square(one, degrees(phase(other.place - one.place)), TRACKS.slid_turn)
    return 0 < one.apart(other.place) < EVIDENCE.row and along and _square(one, other.angle)


class Arrival:
    """New `dice` as they are now, and the `sources`: old dice that they may be."""

    def __init__(self, tracker: Tracker, dice: list[Track]) -> None:
        self._tracker, self._history, self.dice = tracker, tracker.history, dice
        self.first, self.last = min(t.rested for t in dice), max(t.rested for t in dice)
        self._flew, self._began = any(t.flew for t in dice), self.first - EVIDENCE.longest_roll
        covered = [t for t in tracker.having(State.COVERED) if t.seen < self.first]
        old = tracker.departed + ([] if self._flew else covered)
        self.sources = [track for track in dict.fromkeys(old) if track.is_a_die]
        # Dice that lie just as some did before were only out of sight.
        recently = self.first - EVIDENCE.returns
        hidden = [t for t in tracker.having(State.FORMER) if not t.handled or t.seen > recently]
        former = _paired(dice, hidden)
        self._returned = not (self._flew or self.sources) and all(
            new in former and tracker.lies_as_before(former[new], new.votes[-1]) for new in dice
        )
        self.pairs = former if self._returned else _paired(dice, self.sources)
        # With no die left over to strike them, dice that no hand moved were jerked in their tray.
        self._jerked = sum(not old.handled for old in self.sources) >= len(dice)
        self._movers = self._loose_things()
        self.quiet = tracker.now.time - max([self.last, *(each.time for each in self._movers)])
        """For how many seconds nothing has rolled."""

    def thrown(self) -> Evidence:
        """Only a die with a source, and no plain flight, may just have been moved."""
        tracker, dice = self._tracker, self.dice
        upset = max(tracker.upset_at, tracker.blind_at) > max(self._began, tracker.decided_at)
        # No throw keeps a pattern of several dice, so it is the view that moved. One die may then
        # lie where another did, and pass for it.
        kept = [t for t in tracker.having(*OLD) if t.read_at >= self.first]
        latest = [old for old in self.sources if old.seen >= tracker.decided_at and old not in kept]
        brief = upset or any(old.seen > self.first - EVIDENCE.knock_roll for old in latest)
        enough = len(dice) == len(latest) > max(len(kept), EVIDENCE.pattern - 1 - upset)
        moved = not (brief and enough and _same_pattern(dice + kept, latest + kept))
        # Pieces of a hand can pass for a short flight, and so can a view that turns. With neither,
        # what made one die jump made them all.
        jumped = moved and self._jerked and self._flew and not upset
        pairs = [(a, b) for a, b in self.pairs.items() if a.flight * moved < EVIDENCE.flight]
        pairs = [] if jumped else pairs
        # A thing that was neither read nor seen to roll counts only while dice are due.
        due = bool(tracker.now.expected)
        outside = sum(t.flew or t.is_a_die or due for t in dice if t not in dict(pairs))
        left = median([old.seen for _, old in pairs] or [self.first])
        spells = [(b.seen, a.rested) for a, b in pairs if a.rested - b.seen > TRACKS.slid_seconds]
        lifted = [sum(up <= time < down for up, down in spells) for time, _ in spells]
        turns = [EVIDENCE.turn / 2 if (t := b.turned(a.angle)) is None else t for a, b in pairs]
        lying = [*dice, *tracker.having(State.COUNTED)]
        away = [new.rested - old.seen for new, old in pairs if not self._returned]
        in_rows = sum(any(_in_a_row(new, other) for other in lying) for new, _ in pairs)
        square = all(_square(new, dice[0].angle) for new, _ in pairs)

        def overall(amounts: Iterable[float], full: float = 1) -> float:
            return sum(_share(each, full) for each in amounts) / len(dice)

        return {
            Code.CAME_IN: outside / len(dice),
            Code.ROLLED: moved * _share(max(track.flight for track in dice), EVIDENCE.flight),
            Code.FAR: moved * overall((b.apart(a.place) for a, b in pairs), EVIDENCE.distance),
            Code.TURNED: moved * overall(turns, EVIDENCE.turn),
            Code.LIFTED: moved * _share(max(lifted, default=0) - 1, EVIDENCE.lifted),
            Code.AWAY: overall(away, EVIDENCE.away),
            Code.SHAKEN: _share(self._history.shakes(left, self.first), EVIDENCE.shakes),
            Code.UNDER_PALM: overall(self._under_palm(*pair) for pair in pairs),
            Code.TIDY: in_rows / max(len(dice), 2),
            Code.SQUARE: moved and square and len(pairs) >= EVIDENCE.pattern,
            Code.UNCHANGED: mean(map(self._unchanged, dice)),
            Code.NO_SURE_DIE: not any(track.is_a_die or track.flew for track in dice),
        }

    def whole(self, rest_until: float) -> Evidence:
        """Dice that turn up before `rest_until` may be the rest of the last throw."""
        tracker, dice, now = self._tracker, self.dice, self._tracker.now.time
        until = max((track.rested for track in dice if track.flew), default=self.first)
        pause = self._history.pause(self.first, until)
        since = min([self.first - EVIDENCE.knock_roll, *(old.seen for old in self.sources)])
        unchecked = (track for track in tracker.having(*UNCHECKED) if track.seen < now)
        disturbed = [max(t.events.values()) for t in unchecked if not tracker.covered(t.place)]
        doubt = Event.STIR if self._jerked else Event.MISSED
        just = tracker.decided_at - TRACKS.trail_gap
        taken_since = sum(old.seen > just or old.had(Event.DECIDED, just) for old in self.sources)
        rest = len(dice) > max(taken_since, 2 * sum(t.flight >= EVIDENCE.flight for t in dice))
        unseen = not (self._flew or any(self._history.arms(self._began)))
        unread = tracker.unread_at >= tracker.read_at or tracker.having(State.GLIMPSED)
        kept = [old for old in tracker.having(State.COUNTED) if any(v.die.sure for v in old.votes)]

        def altered(old: Track) -> bool:
            return old.had(Event.CHANGE, since) or not old.in_background

        return self._hidden() | {
            Code.STILL_MOVING: self.quiet < EVIDENCE.rolling,
            Code.ROLLED_OUT: self._rolled_out(),
            Code.UNREAD: bool(unread),
            Code.UNCHECKED: max(disturbed, default=-inf) > tracker.read_at,
            Code.KNOCKED: bool(self.suspects(Code.KNOCKED)),
            Code.JOSTLED: bool(self.suspects(Code.JOSTLED)),
            Code.UNCHANGED: any(map(self._unchanged, dice)),
            Code.STAYED: any(old.had(doubt, since) for old in kept),
            Code.ALTERED: len(kept) <= len(self.pairs) and any(map(altered, kept)),
            Code.TWO_THROWS: _share(pause - EVIDENCE.pause, EVIDENCE.pause),
            Code.FOUND_LATE: rest and self.first < rest_until,
            Code.BLIND: unseen and tracker.blind_at > since,
            Code.CAMERA_MOVED: tracker.upset_at > since,
        }

    def suspects(self, code: Code) -> list[Track]:
        """The dice that some evidence against a whole throw is about."""
        if code is Code.KNOCKED:
            struck = [old for old in self.sources if not self._jerked and self._was_struck(old)]
            return list(_paired(self.dice, struck))
        if code is Code.JOSTLED:
            kept = len(self.dice) > len(self.pairs) or self._tracker.having(State.COUNTED)
            # Of many dice that are thrown again, one often lands near where another lay.
            few = len(self.dice) <= EVIDENCE.pattern
            reach = TRACKS.slid if kept else TRACKS.same_if_shaky * few
            return [
                new
                for new, old in self.pairs.items()
                if new.flight < EVIDENCE.flight
                and old.misses <= len(new.votes)
                and old.apart(new.place) < reach
                and (old.turned(new.angle) or 0) < TRACKS.slid_turn
            ]
        return self.dice

    def _hidden(self) -> dict[Code, float]:
        """An arm that lay in place before the throw began hides only what rolled up to it."""
        tracker, cover, die = self._tracker, self._tracker.cover, self._history.die
        rolls = [each for each in self._movers if not each.at_edge]
        until = max([self.last, *(each.time + TRACKS.trail_gap for each in rolls)])
        unseen, fresh = cover.unseen_since(until, die), cover.since > self._began
        # A die may have rolled up to it, until a reading shows what lies there.
        fresh |= tracker.read_at <= min(tracker.arm_moved_at, until + EVIDENCE.rolling)
        tossed = all(track.flight >= EVIDENCE.flight for track in self.dice)
        beside = any(track.state is not State.RESTING and not track.flew for track in self.dice)
        places = [each.place for each in self.dice] + [each.place for each in rolls]
        hand = (unseen & fresh).any() and all(self._history.arms(self.last))
        deep = (cover.depth[unseen & fresh] > EVIDENCE.rim * die).sum() * (cover.cell / die) ** 2

        def nearness(cells: Image, near: float = EVIDENCE.near) -> float:
            nearest = np.abs(cover.places[cells][:, None] - places).min(initial=inf) / die
            return _share(2 * (near - nearest), near)

        return {
            Code.STILL_COVERED: _share(deep, EVIDENCE.hidden_area),
            Code.COVERED_NEAR: nearness(unseen & fresh),
            Code.PARKED_NEAR: beside * nearness(unseen & ~fresh),
            Code.DROPPED: (not self._flew) * nearness(unseen & fresh, EVIDENCE.dropped_near),
            Code.HELD_BACK: bool(hand) and not tossed and len(self.sources) > len(self.dice),
        }

    def _loose_things(self) -> list[Mover]:
        """Without what moved long before, such as a candle, or only swayed before it was read."""
        history, (earliest, latest) = self._history, EVIDENCE.restless
        since = min(self._tracker.now.time - EVIDENCE.knock_roll, self.last)
        before = [each.place for each in history.movers(self.first - earliest, self.first - latest)]
        return [
            Mover(time, place, at_edge)
            for time, place, at_edge in history.movers(since)
            if sum(abs(place - each) < history.die / 2 for each in before)
            < EVIDENCE.restless_frames
            and not any(
                track.rested < time <= track.read_at and track.apart(place) < TRACKS.overlap
                for track in self._tracker.tracks
            )
        ]

    def _rolled_out(self) -> bool:
        since = self._tracker.now.time - EVIDENCE.rolled_out
        for time, place, at_edge in self._movers:
            if at_edge and not any(track.apart(place) < TRACKS.trail_start for track in self.dice):
                return time > since and self._history.flight(place, time) >= EVIDENCE.flight
        return False

    def _under_palm(self, new: Track, old: Track) -> float:
        """A die that is pushed or set down stays at the fingertips."""
        there = self._history.at(new.place, -EVIDENCE.palm, old.seen)
        times = [time for time, _ in there if time <= new.rested]
        return (times[0] - times[-1]) / EVIDENCE.palm_seconds if times else 0

    def _unchanged(self, new: Track) -> bool:
        return not (new.flew or self._tracker.changed(new.place, self._tracker.decided_at))

    def _was_struck(self, old: Track) -> bool:
        before = self.first - old.seen
        rolled_on = self._history.pause(old.seen, self.first) < EVIDENCE.knock_pause
        if not rolled_on or (old.handled and before > EVIDENCE.knock_roll):
            return False
        joined = len(self.dice) > len(self.sources)
        if (joined and before < EVIDENCE.too_soon) or (not old.handled and (joined or self._flew)):
            return True
        if old.handled and not self._flew:
            return False
        movers = self._history.movers(old.seen - EVIDENCE.knock_gap, old.seen + EVIDENCE.knock_gap)
        return any(old.apart(each.place) < EVIDENCE.knock_reach for each in movers)

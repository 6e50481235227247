"""Measures the evidence about new dice. It never looks at their marks."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import inf
from statistics import mean, median

import numpy as np

from models.pixels import Image
from vision.video.deciding.reasons import Code, Evidence
from vision.video.deciding.settings import EVIDENCE
from vision.video.tracks.history import Mover
from vision.video.tracks.settings import TRACKS
from vision.video.tracks.track import UNCHECKED, Event, State, Track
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


def _spacings(tracks: Sequence[Track]) -> list[float]:
    size = median(track.die.size for track in tracks)
    return sorted(abs(a.place - b.place) / size for a, b in combinations(tracks, 2))


def _aligned(one: Track, other: Track, gap: float, turn: float) -> bool:
    square = (one.turned(other.angle) or 0) < turn
    return other is not one and square and one.apart(other.place) < gap


class Arrival:
    """New `dice` as they are now, and the `sources`: old dice that they may be."""

    def __init__(self, tracker: Tracker, dice: list[Track]) -> None:
        self._tracker, self._history, self.dice = tracker, tracker.history, dice
        self.first, self.last = min(t.rested for t in dice), max(t.rested for t in dice)
        self._flew, self._began = any(t.flew for t in dice), self.first - EVIDENCE.longest_roll
        hidden = [
            t for t in tracker.having(State.COVERED) if t.seen < self.first and not self._flew
        ]
        self.sources = [old for old in dict.fromkeys(tracker.departed + hidden) if old.is_a_die]
        self.pairs = _paired(dice, self.sources)
        # With no die left over to strike them, dice that no hand moved were jerked in their tray.
        self._jerked = sum(not old.handled for old in self.sources) >= len(dice)
        self._movers = self._loose_things()
        self.quiet = tracker.now.time - max([self.last, *(each.time for each in self._movers)])
        """For how many seconds nothing has rolled."""

    def thrown(self) -> Evidence:
        """Only a die with a source, and no plain flight, may just have been moved."""
        tracker, dice = self._tracker, self.dice
        latest = [old for old in self.sources if old.seen >= tracker.decided_at]
        rigid = len(dice) == len(latest) > 1 and np.allclose(
            _spacings(dice), _spacings(latest), EVIDENCE.rigid_share, EVIDENCE.rigid
        )
        upset = max(tracker.upset_at, tracker.blind_at) > max(self._began, tracker.decided_at)
        # No throw keeps a pattern of several dice, so it is the view that moved.
        moved = not (rigid and len(dice) >= EVIDENCE.pattern - upset and (upset or self._jerked))
        # Pieces of a hand can pass for a short flight, and so can a view that turns.
        least = TRACKS.flight if self._jerked and not upset else EVIDENCE.flight
        pairs = [(new, old) for new, old in self.pairs.items() if new.flight * moved < least]
        # A thing that was neither read nor seen to roll counts only while dice are due.
        due = bool(tracker.now.expected)
        outside = sum(t.flew or t.is_a_die or due for t in dice if t not in dict(pairs))
        left = median([old.seen for _, old in pairs] or [self.first])
        lifted = [sum(b.seen <= old.seen < a.rested for a, b in pairs) for _, old in pairs]
        turns = [old.turned(new.angle) for new, old in pairs]
        lying, tidy = [*dice, *tracker.having(State.COUNTED)], EVIDENCE.tidy

        def overall(amounts: Iterable[float], full: float = 1) -> float:
            return sum(_share(each, full) for each in amounts) / len(dice)

        return {
            Code.CAME_IN: outside / len(dice),
            Code.ROLLED: moved * _share(max(track.flight for track in dice), EVIDENCE.flight),
            Code.FAR: moved * overall((b.apart(a.place) for a, b in pairs), EVIDENCE.distance),
            Code.TURNED: moved * overall((inf if t is None else t for t in turns), EVIDENCE.turn),
            Code.LIFTED: moved * _share(max(lifted, default=0) - 1, EVIDENCE.lifted),
            Code.AWAY: overall((a.rested - b.seen for a, b in pairs), EVIDENCE.away),
            Code.SHAKEN: _share(self._history.shakes(left, self.first), EVIDENCE.shakes),
            Code.UNDER_PALM: overall(self._under_palm(*pair) for pair in pairs),
            Code.TIDY: overall(any(_aligned(a, b, *tidy) for b in lying) for a, _ in pairs),
            Code.UNCHANGED: mean(map(self._unchanged, dice)),
            Code.NO_SURE_DIE: not any(track.is_a_die or track.flew for track in dice),
        }

    def whole(self, rest_until: float) -> Evidence:
        """Dice that turn up before `rest_until` may be the rest of the last throw."""
        tracker, dice, now = self._tracker, self.dice, self._tracker.now.time
        until = max((track.rested for track in dice if track.flew), default=self.first)
        times = [*(each.time for each in self._history.movers(self.first, until)), self.first]
        pause = max((later - earlier for later, earlier in pairwise(times)), default=0)
        since = min([self.first - EVIDENCE.knock_roll, *(old.seen for old in self.sources)])
        disturbed = [max(t.events.values()) for t in tracker.having(*UNCHECKED) if t.seen < now]
        doubt = Event.STIR if self._jerked else Event.MISSED
        just = tracker.decided_at - TRACKS.trail_gap
        taken_since = sum(old.seen > just or old.had(Event.DECIDED, just) for old in self.sources)
        rest = len(dice) > max(taken_since, 2 * sum(track.flew for track in dice))
        unseen = not (self._flew or any(arm for _, arm in self._history.arms(self._began)))
        unread = tracker.unread_at >= tracker.read_at or tracker.having(State.GLIMPSED)
        return self._hidden() | {
            Code.STILL_MOVING: self.quiet < EVIDENCE.rolling,
            Code.ROLLED_OUT: self._rolled_out(),
            Code.UNREAD: bool(unread),
            Code.UNCHECKED: max(disturbed, default=-inf) > tracker.read_at,
            Code.KNOCKED: bool(self.suspects(Code.KNOCKED)),
            Code.JOSTLED: bool(self.suspects(Code.JOSTLED)),
            Code.UNCHANGED: any(map(self._unchanged, dice)),
            Code.STAYED: any(old.had(doubt, since) for old in tracker.having(State.COUNTED)),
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
            unflown = ((new, old) for new, old in self.pairs.items() if kept and not new.flew)
            return [a for a, b in unflown if _aligned(a, b, TRACKS.slid, TRACKS.slid_turn)]
        return self.dice

    def _hidden(self) -> dict[Code, float]:
        """An arm that lay in place before the throw began hides only what rolled up to it."""
        cover, die = self._tracker.cover, self._history.die
        rolls = [each for each in self._movers if not each.at_edge]
        until = max([self.last, *(each.time + TRACKS.trail_gap for each in rolls)])
        unseen, fresh = cover.unseen_since(until, die), cover.since > self._began
        places = [each.place for each in self.dice] + [each.place for each in rolls]
        hand = (cover.since[fresh] < inf).any() and all(a for _, a in self._history.arms(self.last))
        deep = (cover.depth[unseen & fresh] > EVIDENCE.rim * die).sum() * (cover.cell / die) ** 2

        def nearness(cells: Image, near: float = EVIDENCE.near) -> float:
            nearest = np.abs(cover.places[cells][:, None] - places).min(initial=inf) / die
            return _share(2 * (near - nearest), near)

        return {
            Code.STILL_COVERED: _share(deep, EVIDENCE.hidden_area),
            Code.COVERED_NEAR: nearness(unseen & fresh),
            Code.PARKED_NEAR: nearness(unseen & ~fresh),
            Code.DROPPED: (not self._flew) * nearness(unseen & fresh, EVIDENCE.dropped_near),
            Code.THROWER: bool(hand),
            Code.HELD_BACK: bool(hand) and len(self.sources) > len(self.dice),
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
        return not (new.flew or self._tracker.changed(new.place, new.rested - TRACKS.trail_gap))

    def _was_struck(self, old: Track) -> bool:
        longest = EVIDENCE.knock_roll if old.handled else EVIDENCE.knocked_for
        if old.seen < self.first - longest or (old.handled and not self._flew):
            return False
        movers = self._history.movers(old.seen - EVIDENCE.knock_gap, old.seen + EVIDENCE.knock_gap)
        return any(old.apart(each.place) < EVIDENCE.knock_reach for each in movers)

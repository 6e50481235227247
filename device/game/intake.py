"""Turns what the camera or a phone's photo shows into throws of the game."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import rules
from device.data_folder import StorageError
from device.game.completion import with_faces
from device.game.faces import can_show, die_seen
from device.game.game import Game
from device.game.pip_dice import as_pip_dice, doubting_pips
from device.game.routing import (
    ThrowContext,
    miscounted,
    owed,
    pips_are_totals,
    routed,
    thrown_again,
)
from device.game.shots import keep_shot, was_counted
from device.game.sides import guess_sides
from device.readers import Readers
from models import BUILT_IN_SETS, DiceSet
from rules.faces import PIP_FACES
from rules.numbered import SHAPES
from rules.table import Attach, BaseEvent, Evening, Table, Throw, next_pending, progress
from vision import PhotoError, Reading, SeenThrow, decode_photo

# The longest that one side's dice may follow the other's, and be taken as thrown with them.
_A_MOMENT_SECONDS = 8.0


class Intake:
    """While `demo_after` is an event's id, the demo is a player's, begun after that event."""

    def __init__(self, game: Game, readers: Readers) -> None:
        self._game, self.readers = game, readers
        self.demo_after: int | None = None
        self.clock: Callable[[], float] = time.monotonic
        self._one_photo = threading.Lock()
        self._last_seen: tuple[int | None, float] = None, 0
        self._wanted: tuple[object, int] = None, 0

    def take_photo(
        self,
        key: str,
        fetch: Callable[[], tuple[bytes, str]],
        check: Callable[[Evening[Table]], None] = lambda _: None,
    ) -> int:
        """Fetches one photo and its name at a time, since a big one fills a small Pi's memory.

        `check` may refuse it, on seeing the evening that it would land in.
        """
        with self._one_photo:
            if earlier := self._game.journal.event_with(key):
                return earlier
            photo, name = fetch()
            pixels = decode_photo(photo, name).pixels
            reading = self.readers.free.read(pixels)
            if not reading.dice:
                raise PhotoError(f"No dice were found in {name}. Try from closer, straight above.")
            return self._play(SeenThrow(0, pixels, reading), "photo", key, check)

    def can_show(self, marks: str) -> bool:
        table = self._game.now.table
        return can_show(self.readers.dice_set.marks, table.games.kinds[marks], table)

    def take_throw(self, seen: SeenThrow, demo: bool) -> None:
        if not seen.reading.dice:
            if was_counted(seen):
                self._game.warn("The tray was counted, and no dice were found in it.")
            return
        try:
            # The game tells the table of a storage fault itself.
            with suppress(StorageError):
                self._play(seen, "camera", demo=demo)
        except rules.RuleError as error:
            refusal = self._game.now.view(False).refusal(error)
            self._game.warn(f"The last throw was not counted. {refusal}")

    def _play(
        self,
        seen: SeenThrow,
        source: Literal["camera", "photo"],
        key: str | None = None,
        check: Callable[[Evening[Table]], None] = lambda _: None,
        demo: bool = False,
    ) -> int:
        game, picture, landed_at = self._game, seen.picture, self.clock()
        own_set = self.readers.dice_set
        reading, dice_set = self._with_pips_known(seen, own_set)
        tray = self.readers.tray if source == "camera" and not demo else None
        shot = keep_shot(game.pictures, replace(seen, reading=reading), dice_set, tray, demo)
        last, last_at = self._last_seen

        size, guesses = (picture.shape[1], picture.shape[0]), []
        # The demo's dice are of any colour, and land anywhere.
        if (sides := game.now.table.settings.sides) and not demo:
            guesses = guess_sides(reading.dice, sides, size, hand_held=source == "photo")
        just_after = last if landed_at - last_at <= _A_MOMENT_SECONDS else None
        context = ThrowContext(guesses, just_after, not _has_pips(own_set), only_the_next=demo)

        def before(evening: Evening[Table]) -> list[Attach]:
            check(evening)
            recount = was_counted(seen) and (not demo or self._demo_answers(evening.table))
            return miscounted(evening, context) if recount else []

        def decide(evening: Evening[Table]) -> BaseEvent:
            plain = demo and not self._demo_answers(evening.table)
            throw = Throw(tuple(map(die_seen, reading.dice)), source, plain=plain)
            return routed(with_faces(throw, own_set.marks, evening.table), evening, context)

        id = game.play(key, decide, shot, before)
        self._last_seen = id, landed_at
        return id

    def _with_pips_known(self, seen: SeenThrow, own: DiceSet) -> tuple[Reading, DiceSet]:
        """The reading, and the set that made it."""
        every = BUILT_IN_SETS["auto"]
        if not _has_pips(own):
            pips = as_pip_dice(
                seen.reading, own, lambda: self.readers.new_reader(every, None).read(seen.picture)
            )
            return (pips, every) if pips else (doubting_pips(seen.reading), own)
        apart = pips_are_totals(self._game.now.evening)
        return doubting_pips(seen.reading) if apart else seen.reading, own

    def _demo_answers(self, table: Table) -> bool:
        """A player's demo answers only what was set up to try it: later, and with no sheets."""
        after, pending = self.demo_after, next_pending(table)
        if after is None or pending is None:
            return after is None
        trial, step = (
            pending.id > after and not pending.request.sheets,
            progress(table, pending).step,
        )
        return trial and (bool(step.shapes) or self.can_show(step.kind.name))

    def dice_wanted(self, demo: bool) -> int:
        """Worked out only when something has changed, as it is asked at every frame."""
        state, (asked_at, wanted) = (self._game.changes.count, demo), self._wanted
        if state != asked_at:
            wanted = self._dice_lacking(self._game.now.evening, demo)
            self._wanted = state, wanted
        return wanted

    def shapes_wanted(self) -> tuple[str, ...]:
        """Of the numbered dice that the next throw should hold."""
        table = self._game.now.evening.table
        shapes = progress(table, pending).shapes if (pending := next_pending(table)) else ()
        return tuple(shape for shape in shapes if shape in SHAPES)

    def _dice_lacking(self, evening: Evening[Table], demo: bool) -> int:
        table, again = evening.table, None if demo else thrown_again(evening)
        if again:
            return owed(again, evening)
        if not (pending := next_pending(table)) or (demo and not self._demo_answers(table)):
            return 0
        reached = progress(table, pending)
        if reached.shapes:
            # Every set reads numbered dice.
            return 0 if {*reached.shapes} - {*SHAPES} else len(reached.shapes)
        if reached.state != "throw" or not self.can_show(reached.step.kind.name):
            return 0
        both = reached.shared_by if table.settings.sides and not demo else None
        return sum(map(reached.play.lacking, both or [reached.step]))


def _has_pips(dice_set: DiceSet) -> bool:
    return any(mark.name in PIP_FACES for mark in dice_set.marks)

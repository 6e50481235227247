"""Turns what the camera or a phone's photo shows into throws of the game."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, Protocol

import rules
from device.cameras import Camera, DemoCamera
from device.data_folder import StorageError
from device.game.faces import as_counted, die_seen, with_face
from device.game.game import Game
from device.game.permissions import CameraOrder, Order, players_may
from device.game.shots import keep_shot
from device.settling import Settling
from device.watcher import Watcher
from models import DiceSet
from models.pixels import Image
from rules.table import AddDie, Ask, Attach, Correct, Evening, Table, Throw, next_prompt
from rules.table.engine.events import BaseEvent
from rules.table.engine.prompting import next_pending, progress
from vision import PhotoError, Reading, SeenThrow, Tray, decode_photo
from vision.video.reasons import Code

_CHECK_SECONDS = 2.0


class Reads(Protocol):
    def read(self, image: Image, /) -> Reading: ...

    def relearn(self, dice_set: DiceSet, /) -> None: ...


@dataclass(frozen=True)
class Readers:
    """The readers in use. A tray describes the fixed camera's view, so only `fixed` has it."""

    dice_set: DiceSet
    tray: Tray | None
    fixed: Reads
    free: Reads


class Intake:
    """`pick_camera` is handed the demo camera, which it may choose."""

    def __init__(
        self,
        game: Game,
        pick_camera: Callable[[Camera], Camera],
        dice_set: DiceSet,
        tray: Tray | None,
        new_reader: Callable[[DiceSet, Tray | None], Reads],
        new_settler: Callable[[Any], Settling],
    ) -> None:
        self._game, self._new_reader, self._new_settler = game, new_reader, new_settler
        self._one_photo = threading.Lock()
        self.inspect_throw: Callable[[SeenThrow], None] = lambda _: None
        self._orders: deque[str] = deque(maxlen=50)
        self._wanted: tuple[Table | None, int] = None, 0
        self.demo = DemoCamera(dice_set, self._dice_wanted)
        self._home = self._camera = pick_camera(self.demo)
        self.watcher = Watcher(
            self._home, self._settler, self._take_throw, lambda _: game.changes.announce()
        )
        self.watcher.dice_wanted = self._dice_wanted
        self.use(dice_set, tray)

    def use(self, dice_set: DiceSet, tray: Tray | None) -> None:
        """Read with these from now on."""
        free = self._new_reader(dice_set, None)
        self.readers = Readers(
            dice_set, tray, self._new_reader(dice_set, tray) if tray else free, free
        )
        self.demo.dice_set, self._wanted = dice_set, (None, 0)
        self.watcher.read_with(self._settler)
        self._game.changes.announce()

    def refine(self, dice_set: DiceSet) -> None:
        """The same marks with other examples. Unlike `use`, it loses no throw in progress."""
        self.readers.free.relearn(dice_set)
        self.readers.fixed.relearn(dice_set)
        self.readers = replace(self.readers, dice_set=dice_set)

    @property
    def eyes(self) -> Readers:
        """The name under which `readers` was released."""
        return self.readers

    @property
    def demo_can_stop(self) -> bool:
        return self._home is not self.demo

    def players_may(self, order: Order) -> bool:
        return players_may(CameraOrder(order, self.watcher.status), self._game.now.evening)

    def order(self, order: Order, key: str) -> None:
        if key in self._orders:
            return
        if order == "count-tray":
            self.watcher.count_tray()
        self._orders.append(key)
        if order == "pause":
            self.watcher.pause()
        elif order == "resume":
            self.watcher.resume()
        elif order in ("start-demo", "stop-demo"):
            self._camera = self.demo if order == "start-demo" else self._home
            self.watcher.switch(self._camera)
        # Whoever starts the demo wants to see dice.
        if order in ("start-demo", "throw-demo") and self._camera is self.demo:
            self.demo.throw()

    def take_photo(self, key: str, fetch: Callable[[], tuple[bytes, str]]) -> int:
        """Fetches one photo and its name at a time, since a big one fills a small Pi's memory."""
        with self._one_photo:
            if earlier := self._game.journal.event_with(key):
                return earlier
            photo, name = fetch()
            pixels = decode_photo(photo, name).pixels
            reading = self.readers.free.read(pixels)
            if not reading.dice:
                raise PhotoError(f"No dice were found in {name}. Try from closer, straight above.")
            throw = _throw_of(reading, "photo")
            seen = keep_shot(
                self._game.pictures, pixels, reading.dice, dice_set=self.readers.dice_set
            )
            return self._game.play(key, partial(self.as_meant, throw), seen)

    def stand_by(self, stopping: threading.Event) -> None:
        """Until `stopping`. A camera thread that is stuck in a driver cannot say so itself."""
        responsive = True
        while not stopping.wait(_CHECK_SECONDS):
            if responsive != self.watcher.responsive:
                responsive = not responsive
                self._game.changes.announce()

    def can_show(self, marks: str) -> bool:
        """Whether the dice set has the kind of dice, such as "pips", that a request needs."""
        table = self._game.now.table
        own = as_counted(self.readers.dice_set.marks, table)
        return any(table.games.kinds[marks].fit(rules.Die(mark.face, mark.name)) for mark in own)

    def as_meant(self, event: BaseEvent, evening: Evening[Table]) -> BaseEvent:
        """`event` with what it leaves unsaid filled in, so that it is stored and replayed so."""
        marks, table = self.readers.dice_set.marks, evening.table
        match event:
            case Throw():
                seen = event.source in ("camera", "photo")
                dice = (with_face(die, marks, table, lenient=seen) for die in event.dice)
                return replace(event, dice=tuple(dice), hides_follow_ups=True)
            case Correct() | AddDie():
                die = with_face(rules.Die(event.face, event.mark), marks, table)
                return replace(event, face=die.face, mark=die.mark)
            case Ask(throw=int(throw)) if evening.throw(throw).secret:
                return replace(event, secret=True)
        return event

    def _settler(self) -> Settling:
        return self._new_settler(self.readers.free if self._camera.demo else self.readers.fixed)

    def _take_throw(self, seen: SeenThrow, demo: bool) -> None:
        counted = any(reason.code is Code.COUNTED for reason in seen.why)
        if not seen.reading.dice:
            if counted:
                self._game.warn("The tray was counted, and no dice were found in it.")
            return
        game, tray = self._game, None if demo else self.readers.tray
        shot = keep_shot(
            game.pictures,
            seen.picture,
            seen.reading.dice,
            seen.leftovers,
            tray,
            demo,
            dice_set=self.readers.dice_set,
        )
        if not demo:
            self.inspect_throw(seen)
        try:
            # The game tells the table of a storage fault itself.
            with suppress(StorageError):
                decide = partial(self.as_meant, _throw_of(seen.reading, "camera"))
                game.play(None, decide, shot, _miscounted if counted else lambda _: ())
        except rules.RuleError as error:
            game.warn(f"The last throw was not counted. {game.now.view(False).refusal(error)}")

    def _dice_wanted(self) -> int:
        """Worked out once for each state of the table, as it is asked at every frame."""
        table, (asked_at, wanted) = self._game.now.table, self._wanted
        if table is not asked_at:
            prompt, wanted = next_prompt(table), 0
            if prompt and prompt.state == "throw" and self.can_show(prompt.marks):
                wanted = prompt.dice - prompt.seen
            self._wanted = table, wanted
        return wanted


def _miscounted(evening: Evening[Table]) -> list[BaseEvent]:
    """Takes back dice that the camera counted short, or over, and is about to count again."""
    if not (pending := next_pending(evening.table)):
        return []
    step = progress(evening.table, pending).step
    landed = (each.id for each in pending.throws if each.step == step.key)
    return [Attach(id) for id in landed if evening.throw(id).source == "camera"]


def _throw_of(reading: Reading, source: Literal["camera", "photo"]) -> Throw:
    return Throw(tuple(map(die_seen, reading.dice)), source)

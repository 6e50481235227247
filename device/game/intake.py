"""Turns what the camera or a phone's photo shows into throws of the game."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol

import rules
from device.cameras import Camera, DemoCamera
from device.data_folder import StorageError
from device.game.edits import named_apart
from device.game.faces import as_counted, die_seen, with_face
from device.game.game import Game
from device.game.permissions import CameraOrder, Order, players_may
from device.game.pip_dice import as_pip_dice, doubting_pips
from device.game.routing import Sighting, joining, miscounted, pips_are_totals, routed
from device.game.shots import keep_shot
from device.game.sides import guess_sides
from device.settling import Settling
from device.watcher import Watcher
from models import BUILT_IN_SETS, DiceSet
from models.pixels import Image
from rules.faces import PIP_FACES
from rules.table import AddDie, Ask, Attach, Correct, Discard, Evening, Table, Throw
from rules.table.engine.events import BaseEvent
from rules.table.engine.prompting import next_pending, progress
from vision import PhotoError, Reading, SeenThrow, Tray, decode_photo
from vision.video.reasons import Code

_CHECK_SECONDS = 2.0
# The longest that one side's dice may follow the other's, and be taken as thrown with them.
_A_MOMENT_SECONDS = 8.0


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
        self.demo_plays, self._demo_since = self._home is self.demo, 0
        self.clock: Callable[[], float] = time.monotonic
        self._last_seen: tuple[int | None, float] = None, 0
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

    @property
    def home_camera(self) -> Camera:
        return self._home

    def use_camera(self, camera: Camera) -> None:
        """Make `camera` the table's own, which also stops the demo."""
        self._home = self._camera = camera
        self.demo_plays, self._wanted = camera is self.demo, (None, 0)
        self.watcher.make_home(camera)
        self._game.changes.announce()

    def players_may(self, order: Order) -> bool:
        return players_may(CameraOrder(order, self.watcher.status), self._game.now.evening)

    def order(self, order: Order, key: str, master: bool = True) -> None:
        """The demo plays in the game only once the game `master` has started it."""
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
            if self._camera is not self.demo:
                self.demo_plays, self._demo_since = False, self._game.now.evening.last_id
            self.demo_plays |= master and order == "start-demo"
            self._camera = self.demo if order == "start-demo" else self._home
            self._wanted = None, 0
            self._game.changes.announce()
            self.watcher.switch(self._camera)
        # Whoever starts the demo wants to see dice.
        if order in ("start-demo", "throw-demo") and self._camera is self.demo:
            self.demo.throw()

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
                throw, waiting = self._with_faces(event, table), next_pending(table, event.secret)
                alone = event.plain or (event.request is None and waiting is None)
                return joining(throw, evening) if alone else throw
            case Discard(cocked=True):
                return replace(event, again=True)
            case Correct() | AddDie():
                die = with_face(rules.Die(event.face, event.mark), marks, table)
                return replace(event, face=die.face, mark=die.mark)
            case Ask(throw=int(throw)) if evening.throw(throw).secret:
                return replace(event, secret=True)
        return named_apart(event, table)

    def _settler(self) -> Settling:
        return self._new_settler(self.readers.free if self._camera.demo else self.readers.fixed)

    def _take_throw(self, seen: SeenThrow, demo: bool) -> None:
        if not seen.reading.dice:
            if _was_counted(seen):
                self._game.warn("The tray was counted, and no dice were found in it.")
            return
        if not demo:
            self.inspect_throw(seen)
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
        shot = keep_shot(
            game.pictures, picture, reading.dice, seen.leftovers, tray, demo, dice_set=dice_set
        )
        last, last_at = self._last_seen

        size, guesses = (picture.shape[1], picture.shape[0]), []
        # The demo's dice are of any colour, and land anywhere.
        if (sides := game.now.table.settings.sides) and not demo:
            guesses = guess_sides(reading.dice, sides, size, hand_held=source == "photo")
        just_after = last if landed_at - last_at <= _A_MOMENT_SECONDS else None
        sighting = Sighting(guesses, just_after, no_pips=dice_set is not own_set)

        def before(evening: Evening[Table]) -> list[Attach]:
            check(evening)
            recount = _was_counted(seen) and (not demo or self._demo_answers(evening.table))
            return miscounted(evening, sighting) if recount else []

        def decide(evening: Evening[Table]) -> BaseEvent:
            plain = demo and not self._demo_answers(evening.table)
            throw = Throw(tuple(map(die_seen, reading.dice)), source, plain=plain)
            return routed(self._with_faces(throw, evening.table), evening, sighting)

        id = game.play(key, decide, shot, before)
        self._last_seen = id, landed_at
        return id

    def _with_pips_known(self, seen: SeenThrow, own: DiceSet) -> tuple[Reading, DiceSet]:
        """The reading, and the set that made it."""
        every = BUILT_IN_SETS["auto"]
        if not any(mark.name in PIP_FACES for mark in own.marks):
            pips = as_pip_dice(
                seen.reading, own, lambda: self._new_reader(every, None).read(seen.picture)
            )
            return (pips, every) if pips else (seen.reading, own)
        apart = pips_are_totals(self._game.now.evening)
        return doubting_pips(seen.reading) if apart else seen.reading, own

    def _with_faces(self, throw: Throw, table: Table) -> Throw:
        marks, seen = self.readers.dice_set.marks, throw.source in ("camera", "photo")
        dice = tuple(with_face(die, marks, table, lenient=seen) for die in throw.dice)
        return replace(throw, dice=dice, hides_follow_ups=True)

    def _demo_answers(self, table: Table) -> bool:
        """A player's demo answers only what was set up to try it: later, and with no sheets."""
        pending = next_pending(table)
        if self.demo_plays or pending is None:
            return self.demo_plays
        trial = pending.id > self._demo_since and not pending.request.sheets
        return trial and self.can_show(progress(table, pending).step.kind.name)

    def _dice_wanted(self) -> int:
        """Worked out once for each state of the table, as it is asked at every frame."""
        table, (asked_at, wanted) = self._game.now.table, self._wanted
        if table is not asked_at:
            wanted = self._dice_lacking(table)
            self._wanted = table, wanted
        return wanted

    def _dice_lacking(self, table: Table) -> int:
        demo = self._camera.demo
        if not (pending := next_pending(table)) or (demo and not self._demo_answers(table)):
            return 0
        reached = progress(table, pending)
        if reached.state != "throw" or not self.can_show(reached.step.kind.name):
            return 0
        both = reached.shared_by if table.settings.sides and not demo else None
        return sum(map(reached.play.lacking, both or [reached.step]))


def _was_counted(seen: SeenThrow) -> bool:
    return any(reason.code is Code.COUNTED for reason in seen.why)

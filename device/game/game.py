"""The open evening, kept in step with the journal."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import islice, pairwise
from random import Random, SystemRandom

from device.data_folder import DataFolder, StorageError
from device.game.batch import Batch
from device.game.changes import Changes
from device.game.entries import SealedEntry, Stamp
from device.game.forecasts import Forecasts
from device.game.old_choice import move_into_campaign
from device.game.replay import dumps, open_journal, replay, snapshot_of
from device.game.shots import Shot
from device.game.visibility import TableView
from device.journal import Journal, Pictures
from device.journal.journal import Campaign, Switch
from rules.table import BaseEvent, Evening, Result, Table, snapshot_to_json

_LONG_GAP = timedelta(hours=6)
_EVENTS_AFTER_A_GAP = 10


@dataclass(frozen=True)
class GameState:
    """The game as it stands. `stamps` only ever grows, so the states of an evening share it."""

    number: int
    evening: Evening[Table]
    stamps: dict[int, Stamp]
    trouble: str = ""
    campaign: Campaign = Campaign("", "")  # noqa: RUF009
    forecasts: Forecasts = field(default_factory=Forecasts, compare=False, repr=False)

    @property
    def table(self) -> Table:
        return self.evening.table

    def after_a_long_gap(self, now: datetime) -> bool:
        """Whether play stood still for hours, until `now` or until a few events ago."""
        latest = list(islice(reversed(self.stamps.values()), _EVENTS_AFTER_A_GAP))
        try:
            times = [now, *(datetime.fromisoformat(each.at) for each in latest)]
            return any(later - earlier > _LONG_GAP for later, earlier in pairwise(times))
        except (TypeError, ValueError):
            return False

    def view(self, master: bool) -> TableView:
        """The table as the game master, or anyone else, may know it."""
        return TableView(
            self.number, self.evening, self.stamps, master, self.forecasts, self.campaign.name
        )


class Game:
    """Writers take turns. Readers take `now`, which changes only once the journal has the event.

    The `listeners` are called after each change, with no lock held.
    """

    def __init__(self, folder: DataFolder) -> None:
        folder.recover()
        self.journal = open_journal(folder.journal)
        self.pictures = Pictures(folder.pictures)
        self.changes = Changes()
        self.rng: Random = SystemRandom()
        self._writing = threading.RLock()
        self.listeners: list[Callable[[], None]] = []
        try:
            move_into_campaign(folder.path / "choice.json", self.journal)
            self.now = GameState(*replay(self.journal), campaign=self.journal.campaigns()[0])
        except StorageError:
            self.journal.close()
            raise
        if kept := self.journal.kept_log:
            self.warn(
                "The last write before this start was cut short or is damaged, so check the latest "
                f"throw. The log that held it is kept as {kept.name} in the data folder."
            )

    def close(self) -> None:
        self.changes.close()
        with self._writing:
            self.journal.close()

    def play(
        self,
        key: str | None,
        decide: Callable[[Evening[Table]], BaseEvent],
        seen: Shot | None = None,
        before: Callable[[Evening[Table]], Iterable[BaseEvent]] = lambda _: (),
    ) -> int:
        """Records the event that `decide` makes of the evening, and returns its id.

        The events that `before` gives come first, and stand or fall with it, as do the dice
        that the computer then rolls. A `key` used before returns the id that it got then, and
        nothing happens.
        """
        with self._turn():
            if key is not None and (earlier := self.journal.event_with(key)):
                return earlier
            now = self.now
            batch = Batch(now.evening, self.journal.next_id())
            for event in before(now.evening):
                batch.add(event)
            id = batch.add(decide(batch.evening), key, seen)
            batch.finish_roll(self.rng)
            batch.roll_for_monsters(self.rng)
            at = self.journal.append(now.number, batch.rows)
            for row in batch.rows:
                now.stamps[row.id] = Stamp(at, seen if row.id == id else None)
            self._show(replace(now, evening=batch.evening, trouble=""))
            return id

    def begin_evening(
        self, key: str, elsewhere: Callable[[GameState], tuple[Campaign, Table]] | None = None
    ) -> int:
        """Seals the open evening and returns the number of the next.

        That goes on from this one, or is in the campaign and at the table that `elsewhere` gives.
        """
        with self._turn():
            if earlier := self.journal.evening_with(key):
                return earlier
            now = self.now
            campaign, opening = elsewhere(now) if elsewhere else (now.campaign, None)
            sealed, whole = now.evening.seal(), now.view(master=True)
            results = [each for each in sealed.history if isinstance(each, Result)]
            closing = {
                "table": snapshot_to_json(sealed.table),
                "outcomes": [whole.verdict(each).model_dump() for each in results],
            }
            public = {entry.id: entry for entry in now.view(master=False).entries()}
            throws = [
                (e.id, e.secret, SealedEntry(e, public.get(e.id, e)).to_json())
                for e in whole.entries()
            ]
            switch = Switch(campaign, snapshot_of(now.table.carried_over())) if elsewhere else None
            opening = opening or sealed.next_table()
            number = self.journal.seal(
                now.number, dumps(closing), throws, key, snapshot_of(opening), switch
            )
            self._show(GameState(number, Evening(opening), {}, campaign=campaign))
            return number

    def change_campaigns(self, change: Callable[[Journal], None]) -> None:
        """For a change of their names, or of those that are not open."""
        with self._turn():
            change(self.journal)
            self._show(replace(self.now, campaign=self.journal.campaigns()[0]))

    def warn(self, trouble: str) -> None:
        """Puts `trouble` on every screen until something is next saved."""
        with self._writing:
            self._show(replace(self.now, trouble=trouble))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._writing:
            try:
                yield
            except StorageError as error:
                self.warn(f"Not saved. {error}")
                raise
        for listener in self.listeners:
            listener()

    def _show(self, state: GameState) -> None:
        self.now = state
        self.changes.announce()

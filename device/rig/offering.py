"""Offers the game master to learn unknown marks from the throws already made."""

import secrets
from collections.abc import Mapping

from calibration.stored import CalibrationError
from device.data_folder import StorageError
from device.rig.lesson_files import Answer
from device.rig.offer import Offer, offer_from
from device.rig.rig import Rig
from device.rig.teaching import Teaching
from device.rig.unknown_marks import Thrown, unknown_run


class Offering:
    """`id` names the offer that was last shown, so that no other is accepted in its place."""

    def __init__(self, rig: Rig, teaching: Teaching) -> None:
        self._rig, self._teaching = rig, teaching
        self.id = ""
        self._offer: Offer | None = None
        self._made_from: object = None
        self._declined: set[tuple[int, str]] = set()

    @property
    def due(self) -> bool:
        """Quick enough for every change of the live page."""
        return bool(self._run())

    def current(self) -> Offer | None:
        with self._teaching.changing:
            rig, run = self._rig, self._run()
            hero = rig.game.now.table.settings.game != "stones"
            if (run, rig.dice, hero) != self._made_from:
                self._offer = offer_from(run, rig.game.pictures, rig.dice, hero) if run else None
                self._made_from, self.id = (run, rig.dice, hero), secrets.token_hex(4)
            return self._offer

    def take(self, id: str, groups: Mapping[int, Answer], save: bool) -> None:
        """Make it the open lesson, and `save` that. If saving is refused, the lesson says why."""
        teaching = self._teaching
        with teaching.changing:
            if id != self.id or (offer := self._offer) is None:
                raise CalibrationError("This offer has changed or was taken. Reload the page.")
            answers = offer.answers.changed(None, groups, offer.lesson)
            teaching.open(offer.lesson, answers, offer.editing)
            self._offer = self._made_from = None
            try:
                if save:
                    teaching.finish()
            except (CalibrationError, StorageError) as error:
                teaching.trouble = str(error)
        self._rig.game.changes.announce()

    def decline(self) -> None:
        """For the rest of the evening, with this set."""
        self._declined.add((self._rig.game.now.number, self._rig.dice.name))
        self._rig.game.changes.announce()

    def _run(self) -> list[Thrown]:
        now, dice = self._rig.game.now, self._rig.dice
        if self._teaching.lesson or (now.number, dice.name) in self._declined:
            return []
        return unknown_run(now, dice, self._teaching.saved_after)

"""Chooses the frames that are worth reading, which is the slow step."""

from enum import Enum, auto
from math import inf

from vision.video.scene.blobs import Blob
from vision.video.scene.settings import BACKGROUND, PICTURES


class Need(Enum):
    READ = auto()
    SPARE = auto()
    """To be read only if the last reading left a doubt."""


class PictureChoice:
    """It keeps the times of the last picture, arm or motion, motion, and rolling."""

    def __init__(self, time: float) -> None:
        self._taken, self._active, self._moved, self._rolled = time, -inf, -inf, -inf
        self._rested = inf
        """When the first thing stopped of which there is no picture yet."""
        self._spares: list[float] = []

    @property
    def waiting(self) -> bool:
        return bool(self._spares) or self._active >= self._taken or self._rested < inf

    def need(self, time: float, blobs: list[Blob]) -> Need | None:
        large = any(blob.large or blob.attached for blob in blobs)
        moving = [blob for blob in blobs if blob.moved_at == time]
        self._moved = time if moving else self._moved
        if moving or any(blob.large and not blob.learned for blob in blobs):
            self._active = time
        if large:
            blobs = [b for b in blobs if b.large or (b.pixels > PICTURES.least_die and not b.ghost)]
        if any(blob in moving and not (blob.large or blob.attached) for blob in blobs):
            self._rolled = time
        if any(blob.learned for blob in blobs):
            self._rested = min(self._rested, time)
        rolling, since = time - self._rolled < BACKGROUND.small_rest, time - self._taken
        # Dice that have stopped can wait for the others, unless a hand may take them first.
        rested = self._rested < inf and (
            large or not rolling or time - self._rested > PICTURES.longest_wait
        )
        # Faint dice may have changed without showing it.
        ended = self._active >= self._taken and time - self._active >= BACKGROUND.small_rest
        heap = self._moved >= self._taken and time - self._moved >= PICTURES.large_rest
        beside_arm = large and not rolling and since >= PICTURES.beside_arm
        beside_arm &= (
            self._taken - PICTURES.beside_arm < self._rolled > time - PICTURES.after_flight
        )
        if since >= PICTURES.between and (rested or ended or heap or beside_arm):
            self._taken, self._rested = time, inf
            self._spares = [time + after for after in PICTURES.spares]
            return Need.READ
        if self._spares and time >= self._spares[0]:
            self._spares = [due for due in self._spares if due > time]
            return None if rolling or (large and self._spares) else Need.SPARE
        return None

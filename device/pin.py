"""The game master's PIN: where it is kept, and how often it may be guessed."""

import hmac
import math
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from device.data_folder import StorageError, write_file

TRIES_PER_PHONE = 5
TRIES_IN_ALL = 25
TRY_WINDOW_SECONDS = 300


class WrongPinError(Exception):
    pass


class TooManyTriesError(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many wrong PINs. Try again in {seconds} seconds.")
        self.seconds = seconds


class PinFile(BaseModel):
    """`token` is what a phone keeps once it has given the PIN, so guessing it is hopeless."""

    version: Literal[1] = 1
    pin: str = Field(pattern=r"^[0-9]{6}$")
    token: str = Field(pattern=r"^[0-9a-f]{32}$")


def renew_pin(path: Path) -> PinFile:
    made = PinFile(pin=f"{secrets.randbelow(10**6):06}", token=secrets.token_hex(16))
    write_file(path, made.model_dump_json().encode())
    return made


def load_pin(path: Path) -> PinFile:
    """The PIN kept at `path`, made now if there is none."""
    try:
        return PinFile.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return renew_pin(path)
    except (OSError, ValidationError) as error:
        raise StorageError(
            f"Cannot read the PIN in {path}. Make a new one with 'skulltray pin --new'."
        ) from error


class PinLock:
    """Reads the file at each check, so that a new PIN signs everyone out with no restart."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = path
        self._clock = clock
        self._misses: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()
        load_pin(path)

    def unlock(self, guess: str, phone: str) -> str:
        """The token for a right guess from the address `phone`."""
        kept = load_pin(self._path)
        with self._lock:
            now = self._clock()
            self._refuse_if_spent(phone, now)
            if not same_secret(guess, kept.pin):
                self._misses.append((now, phone))
                raise WrongPinError("That is not the PIN. 'skulltray pin' shows it.")
        return kept.token

    def accepts(self, token: str | None) -> bool:
        return token is not None and same_secret(token, load_pin(self._path).token)

    def _refuse_if_spent(self, phone: str, now: float) -> None:
        while self._misses and self._misses[0][0] <= now - TRY_WINDOW_SECONDS:
            self._misses.popleft()
        everyone = [at for at, _ in self._misses]
        own = [at for at, who in self._misses if who == phone]
        for misses, allowed in ((own, TRIES_PER_PHONE), (everyone, TRIES_IN_ALL)):
            if len(misses) >= allowed:
                raise TooManyTriesError(math.ceil(misses[0] + TRY_WINDOW_SECONDS - now))


def same_secret(given: str, kept: str | None) -> bool:
    return kept is not None and hmac.compare_digest(given.encode(errors="replace"), kept.encode())

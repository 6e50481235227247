"""How often something may happen."""

import threading
from collections.abc import Callable


class RateLimit:
    """A token bucket: `per_second` on average, and up to `burst` at once."""

    def __init__(self, per_second: float, burst: float, now: Callable[[], float]) -> None:
        self._per_second, self._burst, self._now = per_second, burst, now
        self._tokens, self._counted_at = burst, now()
        self._counting = threading.Lock()

    def allows(self, amount: int = 1) -> bool:
        with self._counting:
            now = self._now()
            earned = (now - self._counted_at) * self._per_second
            self._tokens, self._counted_at = min(self._burst, self._tokens + earned), now
            if allowed := self._tokens >= amount:
                self._tokens -= amount
            return allowed

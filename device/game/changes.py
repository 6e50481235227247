"""How the threads that serve phones learn that there is something new to show."""

import threading


class Changes:
    """A counter to wait on. A slow phone skips to the newest state, so nothing queues up."""

    def __init__(self) -> None:
        self._condition = threading.Condition()
        self.count = 0
        self.closed = False

    def announce(self) -> None:
        with self._condition:
            self.count += 1
            self._condition.notify_all()

    def close(self) -> None:
        with self._condition:
            self.closed = True
            self._condition.notify_all()

    def wait(self, seen: int, timeout: float) -> None:
        with self._condition:
            self._condition.wait_for(lambda: self.count != seen or self.closed, timeout)

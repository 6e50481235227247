"""Kills a busy server again and again: `python -m tests.support.kills FOLDER TIMES`.

Prints the id that each key was given and the throws that the journal ends up with. Servers are
forked from here so that a hundred of them do not each spend a second on imports.
"""

import itertools
import json
import os
import random
import signal
import sys
import threading
from contextlib import contextmanager, suppress
from http.client import HTTPException

from device.cli.serve import serve
from tests.support.processes import PATIENCE, call, port_in, serve_options


@contextmanager
def doomed_server(folder):
    reading, writing = os.pipe()
    if not (pid := os.fork()):
        try:
            os.dup2(writing, sys.stdout.fileno())
            serve.main(serve_options(folder))
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as output:
        try:
            yield port_in(output.readline())
        finally:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)


class Phone:
    """Throws without pause. After a crash it repeats its last answered key, then the lost one."""

    def __init__(self, name, answers):
        self.keys = (f"{name}-{number}" for number in itertools.count())
        self.answers, self.recent = answers, []

    def send(self, port, key):
        thrown = call(port, "/api/v1/throws", {"key": key, "counts": {"skull": 1}})
        self.answers.setdefault(key, set()).add(thrown["id"])

    def catch_up(self, port):
        for key in self.recent:
            self.send(port, key)

    def throw(self, port, answered):
        with suppress(OSError, HTTPException):
            while True:
                self.recent = [*self.recent[-1:], next(self.keys)]
                self.send(port, self.recent[-1])
                answered.release()


def main(folder, times):
    rng, answers = random.Random(0), {}
    phones = [Phone(name, answers) for name in "abc"]
    lost = set()
    for round in range(times + 1):
        with doomed_server(folder) as port:
            kept = [each["id"] for each in call(port, "/api/v1/throws?limit=100000")["throws"]]
            lost |= set().union(*answers.values()) - set(kept)
            for phone in phones:
                phone.catch_up(port)
            if round == times:
                kept = [each["id"] for each in call(port, "/api/v1/throws?limit=100000")["throws"]]
                break
            answered = threading.Semaphore(0)
            threads = [threading.Thread(target=p.throw, args=(port, answered)) for p in phones]
            for thread in threads:
                thread.start()
            for _ in range(rng.randint(1, 5)):
                assert answered.acquire(timeout=PATIENCE)
        for thread in threads:
            thread.join()
    ids = {key: sorted(given) for key, given in answers.items()}
    print(json.dumps({"ids": ids, "kept": kept, "lost": sorted(lost)}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))

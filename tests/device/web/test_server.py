import threading

from flask import Flask
from waitress.trigger import trigger

from device.web.server import listen, serving
from tests.support.processes import PATIENCE


def test_the_server_stops_cleanly_when_a_phone_wakes_it_at_that_moment(monkeypatch):
    wake = trigger._physical_pull
    others = set(threading.enumerate())
    with listen("127.0.0.1", 0) as listener:
        with serving(Flask(__name__), listener):
            (loop,) = (each for each in set(threading.enumerate()) - others if each.name == "web")

            def wake_second(self):
                wake(self)
                if threading.current_thread() is not loop:
                    loop.join(PATIENCE)
                    wake(self)

            monkeypatch.setattr(trigger, "_physical_pull", wake_second)
        assert not loop.is_alive()
        assert listener.fileno() == -1

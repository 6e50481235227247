"""Settling for a live camera, whose thread must never wait for a network."""

import atexit
import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

import cv2
import numpy as np

from models.runtime import NETWORKS, shipped
from vision.frames import Frame, SeenThrow
from vision.photos import encode_jpeg
from vision.reader import Reader
from vision.video.recording.recorder import Recorder
from vision.video.settler import Job, Settler

_JPEG_QUALITY = 97
_BYTES_A_JOB = 2000
_SECONDS_AT_EXIT = 2
# Waiting pictures are kept as JPEGs beyond the first, and beyond the second it is a fault.
WAITING_BYTES, MOST_WAITING_BYTES = 96 * 2**20, 128 * 2**20


class LiveSettler(Settler):
    """A `Settler` whose pictures are read on a thread of its own. Call `close` when done.

    A slow reader makes a throw come from a later `feed`, and changes nothing else.
    """

    def __init__(self, reader: Reader, recorder: Recorder | None = None) -> None:
        super().__init__(reader, recorder)
        self._jobs: SimpleQueue[tuple[Job, int] | threading.Event | None] = SimpleQueue()
        # Each count is written by one thread only.
        self._bytes_sent = self._bytes_done = 0
        self._fault: Exception | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="reader", daemon=True)
        atexit.register(self._end)
        self._thread.start()

    def feed(self, frame: Frame) -> SeenThrow | None:
        """Raises whatever went wrong in the worker, once the throws before that are handed over."""
        if self._closed:
            raise ValueError("this settler is closed")
        if not self._fault and (job := self._job(frame)):
            self._send(job)
        return self._result()

    def finish(self) -> SeenThrow | None:
        """Waits for the worker. Several throws may be due, so call it until it gives None."""
        if not self._closed:
            caught_up = threading.Event()
            self._jobs.put(caught_up)
            caught_up.wait()
        return self._result() or (None if self._closed else super().finish())

    def close(self) -> None:
        """Ends the worker, without waiting for it."""
        self._closed = True
        self._jobs.put(None)

    def _end(self) -> None:
        """A thread that is still in OpenCV or a network when Python ends aborts the process."""
        self.close()
        self._thread.join(_SECONDS_AT_EXIT)

    def _result(self) -> SeenThrow | None:
        fault = self._fault
        throw = super()._result()
        if fault and not throw:
            raise fault
        return throw

    def _send(self, job: Job) -> None:
        size, waiting = _BYTES_A_JOB, self._bytes_sent - self._bytes_done
        if waiting > MOST_WAITING_BYTES:
            self._fault = RuntimeError("the reader has fallen too far behind the camera")
            return
        if job.picture and not job.tray:
            if waiting + self._picture_bytes > WAITING_BYTES:
                jpeg = np.frombuffer(encode_jpeg(job.picture(), quality=_JPEG_QUALITY), np.uint8)
                job = replace(job, picture=partial(cv2.imdecode, jpeg, cv2.IMREAD_COLOR))
                size += jpeg.nbytes
            else:
                size += self._picture_bytes
        self._bytes_sent += size
        self._jobs.put((job, size))

    def _run(self) -> None:
        # Loading them now keeps that out of the first throw's delay. They do not run.
        with suppress(Exception):
            for network in NETWORKS:
                shipped(network)
        while (order := self._jobs.get()) is not None:
            if isinstance(order, threading.Event):
                order.set()
            elif not (self._fault or self._closed):
                try:
                    self._work(order[0])
                except Exception as error:
                    self._fault = error
                self._bytes_done += order[1]
            del order
        atexit.unregister(self._end)

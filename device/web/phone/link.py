"""Pairing, the choice of camera and the HTTPS port, kept in step."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from flask import Flask
from werkzeug.exceptions import Conflict, Unauthorized

from device.cameras import CameraError
from device.cameras.phone import Absence
from device.data_folder import DataFolder
from device.rig.camera_choice import PHONE, CameraChoice, PickedCamera
from device.web.addresses import Addresses
from device.web.phone.pairing import Pairing
from device.web.server import ListenError, listen, serving

USUAL_PORT = 8443
MAX_REQUEST_BYTES = 4 * 2**20
UNPAIRED = (
    "This phone is not the table's camera: its code was used or withdrawn, or another phone took "
    "over. Scan a new code from the game master's Camera page."
)


class PhoneLink:
    """The port stays shut until a phone is paired or asked for."""

    def __init__(
        self,
        folder: DataFolder,
        cameras: CameraChoice,
        addresses: Addresses,
        new_app: Callable[["PhoneLink"], Flask],
    ) -> None:
        self.cameras, self.camera, self.addresses = cameras, cameras.phone, addresses
        self.pairing = Pairing(folder.camera / "pairing.json")
        self.port: int | None = None
        self._certificate, self._new_app = folder.camera / "certificate.pem", new_app
        self._running: ExitStack | None = None
        self._host = ""
        self._asked_port: int | None = None
        self._changing = threading.RLock()
        if self.pairing.paired:
            self.camera.end(Absence.AWAITED)

    @contextmanager
    def available(self, host: str, port: int | None = None) -> Iterator[None]:
        """With no `port` it takes the last one, or the usual one, or else any that is free."""
        self._host, self._asked_port = host, port
        with ExitStack() as self._running:
            try:
                if self.cameras.chosen.camera == PHONE and not self.pairing.paired:
                    self.offer()
                elif self.pairing.paired or self.pairing.kept.code:
                    self._open()
                yield
            finally:
                with self._changing:
                    self._running = self.port = None

    @property
    def invitation(self) -> str | None:
        """For the QR code. A browser does not send the part after the #."""
        code = self.pairing.kept.code
        return f"{self.addresses.by_number}camera#{code}" if code and self.port else None

    def offer(self) -> None:
        with self._changing:
            self._open()
            self.pairing.offer()

    def revoke(self) -> None:
        with self._changing:
            self.pairing.revoke()
            self.camera.end(Absence.UNPAIRED)
            self.cameras.drop_phone()

    def start(self, key: str, code: str) -> str:
        """Pairs the phone if its `code` is good, and begins a session of its pictures."""
        with self._changing:
            replaces = self.pairing.paired and not self.pairing.accepts(key)
            if self.pairing.claim(code, key):
                if replaces:
                    self.camera.end(Absence.REPLACED)
                self.cameras.choose(PickedCamera(camera=PHONE))
            self.admit(key)
            return self.camera.begin()

    def admit(self, key: str) -> None:
        if not self.pairing.accepts(key):
            raise Unauthorized(UNPAIRED)
        if not self.cameras.admit_phone():
            raise Conflict("The table is using another camera for now.")

    def _open(self) -> None:
        # These take a while to load, and most tables never need them.
        from device.web.phone.certificate import tls_context
        from device.web.phone.tls import MOST_CONNECTIONS, relaying

        if self.port:
            return
        if self._running is None:
            raise CameraError("This server has no port for a phone. Use 'skulltray serve'.")
        context = tls_context(self._certificate, self.addresses.names)
        with ExitStack() as opening:
            outer = opening.enter_context(self._listen())
            inner = opening.enter_context(listen("127.0.0.1", 0))
            self.pairing.keep_port(port := outer.getsockname()[1])
            sizes = {
                "threads": 4,
                "connection_limit": 2 * MOST_CONNECTIONS,
                "channel_timeout": 20,
                "cleanup_interval": 5,
                "max_request_header_size": 16 * 2**10,
                "max_request_body_size": MAX_REQUEST_BYTES,
                # Or each batch of pictures would pass through a file on a Pi's card.
                "inbuf_overflow": MAX_REQUEST_BYTES,
            }
            opening.enter_context(serving(self._new_app(self), inner, sizes))
            opening.enter_context(relaying(outer, context, inner.getsockname()[1]))
            self._running.push(opening.pop_all())
        self.port = port

    def _listen(self) -> socket.socket:
        try:
            if self._asked_port is None:
                with suppress(ListenError):
                    return listen(self._host, self.pairing.kept.port or USUAL_PORT)
            return listen(self._host, self._asked_port or 0, "--phone-port")
        except ListenError as error:
            raise CameraError(str(error)) from error

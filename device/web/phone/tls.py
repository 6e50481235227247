"""TLS in front of waitress, which has none. No connection can hold up another's handshake."""

import asyncio
import socket
import ssl
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

MOST_CONNECTIONS = 32
MOST_FROM_ONE_ADDRESS = 12
_HANDSHAKE_SECONDS = 10.0
_CHUNK_BYTES = 64 * 1024


@contextmanager
def relaying(listener: socket.socket, context: ssl.SSLContext, to_port: int) -> Iterator[None]:
    """Passes each connection on, decrypted, to a port of loopback, until the block ends."""
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop, stopping = runner.get_loop(), asyncio.Event()

    async def serve() -> None:
        accepting = loop.create_task(_Relay(context, to_port).accept(listener))
        await stopping.wait()
        accepting.cancel()

    def run() -> None:
        with runner:
            runner.run(serve())

    thread = threading.Thread(target=run, name="tls", daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stopping.set)
        thread.join(1.0)


class _Relay:
    def __init__(self, context: ssl.SSLContext, to_port: int) -> None:
        self._context, self._to_port = context, to_port
        self._connections: dict[asyncio.Task[None], str] = {}

    async def accept(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            try:
                line, (address, *_) = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:
                # The caller has hung up already, or for now there is no file to spare.
                await asyncio.sleep(0.1)
                continue
            held = Counter(self._connections.values())
            if held.total() >= MOST_CONNECTIONS or held[address] >= MOST_FROM_ONE_ADDRESS:
                line.close()
            else:
                task = asyncio.create_task(self._serve(line))
                self._connections[task] = address
                task.add_done_callback(self._connections.pop)

    async def _serve(self, line: socket.socket) -> None:
        """A browser that has not yet been told to trust us hangs up in the handshake."""
        with suppress(OSError):
            from_phone, to_phone = await self._shake_hands(line)
            try:
                from_app, to_app = await asyncio.open_connection("127.0.0.1", self._to_port)
                with closing(to_app):
                    await asyncio.gather(_pipe(from_phone, to_app), _pipe(from_app, to_phone))
            finally:
                to_phone.transport.abort()

    async def _shake_hands(
        self, line: socket.socket
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
        transport, protocol = await loop.connect_accepted_socket(
            lambda: asyncio.StreamReaderProtocol(reader),
            line,
            ssl=self._context,
            ssl_handshake_timeout=_HANDSHAKE_SECONDS,
            ssl_shutdown_timeout=1.0,
        )
        return reader, asyncio.StreamWriter(transport, protocol, reader, loop)


async def _pipe(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """When either end hangs up, so does the other. Waitress hangs up on an idle connection."""
    with suppress(OSError), closing(writer):
        while chunk := await reader.read(_CHUNK_BYTES):
            writer.write(chunk)
            await writer.drain()

"""Just enough of an RTSP camera, on loopback: MPEG-4 video in RTP, inside the TCP connection."""

import re
import struct
from contextlib import contextmanager, suppress
from http.client import parse_headers
from socketserver import StreamRequestHandler, ThreadingTCPServer

from tests.support.mjpeg_server import basic, in_real_time, listening

_SDP = "v=0\r\ns=tray\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 MP4V-ES/90000\r\n"
_FPS = 30


@contextmanager
def rtsp_server(m4v, login=None):
    """Plays each viewer of `url` the bytes of a raw MPEG-4 video in real time, and then hangs."""
    server = ThreadingTCPServer(("127.0.0.1", 0), _Viewer)
    server.daemon_threads = True
    server.pieces, server.login = re.split(b"(?=\0\0\1\xb6)", m4v), login
    server.url = f"rtsp://127.0.0.1:{server.server_address[1]}/video"
    with listening(server):
        yield server


class _Viewer(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            while line := self.rfile.readline().decode():
                method, url, _ = line.split()
                self._answer(method, url, parse_headers(self.rfile))

    def _answer(self, method, url, headers):
        status, extra, body = "200 OK", "Session: 1", ""
        if self.server.login and headers["Authorization"] != basic(self.server.login):
            status, extra = "401 Unauthorized", 'WWW-Authenticate: Basic realm="camera"'
        elif "/video" not in url:
            status = "404 Not Found"
        elif method == "DESCRIBE":
            extra, body = f"Content-Length: {len(_SDP)}", _SDP
        elif method == "SETUP" and "TCP" not in headers["Transport"]:
            status = "461 Unsupported Transport"
        elif method == "SETUP":
            extra += "\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1"
        head = f"RTSP/1.0 {status}\r\nCSeq: {headers['CSeq']}\r\n{extra}\r\n\r\n"
        self.wfile.write((head + body).encode())
        if method == "PLAY":
            pieces = in_real_time((n / _FPS, piece) for n, piece in enumerate(self.server.pieces))
            for number, piece in enumerate(pieces):
                packet = struct.pack(">BBHII", 0x80, 0x80 | 96, number, number * 3000, 1) + piece
                self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)

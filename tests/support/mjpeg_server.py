"""A network camera on loopback, as a phone's app serves one.

with mjpeg_server(lambda: in_real_time(jpegs_of(video_frames(path)))) as server:
    camera = choose_camera(server.url)
"""

import base64
import hashlib
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import parse_http_list, parse_keqv_list

from vision.photos import encode_jpeg


def jpegs_of(frames, change=lambda picture: picture):
    """Times and JPEGs, made beforehand so that serving them costs next to nothing."""
    return [(frame.time, encode_jpeg(change(frame.picture()))) for frame in frames]


def in_real_time(jpegs, on_send=lambda seconds: None):
    """Each JPEG when its time comes. `on_send` is told that time."""
    start = time.monotonic()
    for seconds, jpeg in jpegs:
        time.sleep(max(0, start + seconds - time.monotonic()))
        on_send(seconds)
        yield jpeg


@contextmanager
def listening(server):
    """Runs any `socketserver` server. Its `closing` is set when the test is done with it."""
    server.closing = threading.Event()
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    try:
        yield server
    finally:
        server.closing.set()
        server.shutdown()
        server.server_close()
        thread.join()


@contextmanager
def mjpeg_server(jpegs, login=None, digest=(), stall=False, tls=None):
    """Sends each viewer of `url` what `jpegs()` yields, and then hangs up, or with `stall` hangs.

    `login` is "user:password", `digest` the algorithms on offer, and `tls` an `ssl.SSLContext`.
    """
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Viewer)
    server.jpegs, server.login, server.digest, server.stall = jpegs, login, digest, stall
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}/video"
    with listening(server):
        yield server


def basic(login):
    return f"Basic {base64.b64encode(login.encode()).decode()}"


class _Viewer(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.server.login and not self._logged_in():
            kinds = [f'Digest nonce="1", qop="auth", algorithm={a},' for a in self.server.digest]
            offers = (f'{kind} realm="camera"' for kind in kinds or ["Basic"])
            self._begin(401, "WWW-Authenticate", *offers)
        elif self.path.partition("?")[0] == "/video":
            self._begin(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
            with suppress(OSError):
                self._stream()
        else:
            self.send_error(404)

    def log_message(self, *_):
        """Quiet, since a request's path may hold a password."""

    def _begin(self, status, header, *values):
        self.send_response(status)
        for value in values:
            self.send_header(header, value)
        self.end_headers()

    def _stream(self):
        head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
        for jpeg in self.server.jpegs():
            self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")
            if self.server.closing.is_set():
                return
        if self.server.stall:
            self.server.closing.wait()

    def _logged_in(self):
        given = self.headers.get("Authorization", "")
        if not self.server.digest or not given.startswith("Digest "):
            return not self.server.digest and given == basic(self.server.login)
        fields = parse_keqv_list(parse_http_list(given.removeprefix("Digest ")))
        algorithm = {"MD5": hashlib.md5, "SHA-256": hashlib.sha256}[fields["algorithm"]]

        def digest(text):
            return algorithm(text.encode()).hexdigest()

        who = digest(self.server.login.replace(":", ":camera:", 1))
        what = digest(f"GET:{self.path}")
        return fields["response"] == digest(
            f"{who}:1:{fields['nc']}:{fields['cnonce']}:auth:{what}"
        )

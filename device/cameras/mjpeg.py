"""MJPEG over HTTP. OpenCV can read it too, but decodes every picture whole and names no cause."""

import hashlib
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib import request
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit

from device.cameras import network_errors
from device.cameras.address import Address
from device.cameras.camera import CameraError, Undecoded
from device.cameras.jpeg_stream import JpegSplitter, jpeg_frame

_MOST_BYTES_A_PICTURE = 8_000_000
_CHUNK_BYTES = 256 * 1024
# FFmpeg's own server does not say what it sends.
_UNNAMED_TYPE = "application/octet-stream"
_DIGESTS = {"MD5": "md5", "SHA": "sha1", "SHA-256": "sha256"}


def receive(address: Address, timeout: float, stopping: threading.Event) -> Iterator[Undecoded]:
    """Each picture as it arrives, until the stream ends, stalls or is told to stop."""
    splitter = JpegSplitter()
    with _connect(address, timeout) as response, suppress(OSError, HTTPException):
        kind = response.headers.get_content_type()
        if not kind.startswith("multipart/") and kind != _UNNAMED_TYPE:
            raise _refusal_of(address, response)
        while not stopping.is_set() and (chunk := response.read1(_CHUNK_BYTES)):
            for jpeg in splitter.feed(chunk):
                yield partial(jpeg_frame, jpeg, partial(network_errors.check_size, address))
            if splitter.pending > _MOST_BYTES_A_PICTURE:
                raise network_errors.too_large(address)


def _refusal_of(address: Address, response: HTTPResponse) -> CameraError:
    """DroidCam answers a second viewer with a web page, and no error."""
    with suppress(OSError, HTTPException):
        if (
            response.headers.get_content_maintype() == "text"
            and b"busy" in response.read(4096).lower()
        ):
            return network_errors.fault(address, "is busy. Close its other viewer.")
    return network_errors.not_a_stream(address)


def _connect(address: Address, timeout: float) -> HTTPResponse:
    handlers: list[request.BaseHandler] = [request.ProxyHandler({}), _SameHostRedirects()]
    if address.login:
        passwords = request.HTTPPasswordMgrWithDefaultRealm()
        passwords.add_password(None, f"{address.scheme}://{address}/", *address.login)
        handlers += (
            _DigestLogin(passwords),
            request.HTTPBasicAuthHandler(passwords),
        )
    try:
        response: HTTPResponse = request.build_opener(*handlers).open(address.url(), None, timeout)
    except HTTPError as error:
        error.close()
        raise network_errors.refused(address, error.code) from None
    except OSError as error:
        cause = error.reason if isinstance(error, URLError) else error
        raise network_errors.unreachable(address, cause) from None
    except HTTPException:
        raise network_errors.not_a_stream(address) from None
    except ValueError:
        words = "asks for a kind of login that fails here. Use Basic or Digest, in ASCII."
        raise network_errors.fault(address, words) from None
    return response


class _DigestLogin(request.HTTPDigestAuthHandler):
    """urllib reads only the first login that is offered, and before Python 3.14 lacks SHA-256."""

    def http_error_auth_reqed(
        self, name: str, host: str, req: request.Request, headers: Any
    ) -> Any:
        for offer in headers.get_all(name, ()):
            algorithm = re.search(r'algorithm="?([\w-]+)', offer)
            if offer.lower().startswith("digest") and (not algorithm or algorithm[1] in _DIGESTS):
                only: Any = {name: offer}
                return super().http_error_auth_reqed(name, host, req, only)
        return None

    def get_algorithm_impls(self, algorithm: str) -> Any:
        def digest(text: str) -> str:
            return hashlib.new(_DIGESTS[algorithm], text.encode("ascii")).hexdigest()

        return digest, lambda secret, data: digest(f"{secret}:{data}")


class _SameHostRedirects(request.HTTPRedirectHandler):
    """Skulltray talks to no machine but the one it was given."""

    def redirect_request(self, req: request.Request, *answer: Any) -> request.Request | None:
        target = urlsplit(answer[-1])
        same = target.hostname == urlsplit(req.full_url).hostname
        if same and target.scheme in (req.type, "https"):
            return super().redirect_request(req, *answer)
        return None

"""MJPEG over HTTP. OpenCV can read it too, but decodes every picture whole and names no cause."""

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
from device.cameras.camera import Undecoded
from device.cameras.jpeg_stream import JpegSplitter, jpeg_frame

_MOST_BYTES_A_PICTURE = 8_000_000
_CHUNK_BYTES = 256 * 1024


def receive(address: Address, timeout: float, stopping: threading.Event) -> Iterator[Undecoded]:
    """Each picture as it arrives, until the stream ends, stalls or is told to stop."""
    splitter = JpegSplitter()
    with _connect(address, timeout) as response, suppress(OSError, HTTPException):
        if response.headers.get_content_maintype() != "multipart":
            raise network_errors.not_a_stream(address)
        while not stopping.is_set() and (chunk := response.read1(_CHUNK_BYTES)):
            for jpeg in splitter.feed(chunk):
                yield partial(jpeg_frame, jpeg, partial(network_errors.check_size, address))
            if splitter.pending > _MOST_BYTES_A_PICTURE:
                raise network_errors.too_large(address)


def _connect(address: Address, timeout: float) -> HTTPResponse:
    handlers: list[request.BaseHandler] = [request.ProxyHandler({}), _SameHostRedirects()]
    if address.login:
        passwords = request.HTTPPasswordMgrWithDefaultRealm()
        passwords.add_password(None, f"{address.scheme}://{address}/", *address.login)
        handlers += (
            request.HTTPDigestAuthHandler(passwords),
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
        words = "asks for a kind of login that fails here. Use Basic, or MD5 Digest in ASCII."
        raise network_errors.fault(address, words) from None
    return response


class _SameHostRedirects(request.HTTPRedirectHandler):
    """Skulltray talks to no machine but the one it was given."""

    def redirect_request(self, req: request.Request, *answer: Any) -> request.Request | None:
        target = urlsplit(answer[-1])
        same = target.hostname == urlsplit(req.full_url).hostname
        if same and target.scheme in (req.type, "https"):
            return super().redirect_request(req, *answer)
        return None

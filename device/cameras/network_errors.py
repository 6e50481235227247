"""Why a network camera gives no pictures, in words that hold nothing from its path or answers."""

import socket
import ssl
from http import HTTPStatus

from device.cameras.address import Address
from device.cameras.camera import CameraError

_MOST_SIDE = 4096


def unreachable(address: Address, cause: object) -> CameraError:
    match cause:
        case ConnectionRefusedError():
            words = "refused the connection. Start its stream, and check the port."
        case TimeoutError():
            words = "does not answer. Check that it is on, and on this network."
        case socket.gaierror():
            words = "has a name that is not known here. Check it, or use its address in numbers."
        case ssl.SSLCertVerificationError():
            words = "has a certificate that is not trusted. Use its http:// address."
        case ssl.SSLError():
            words = "does not speak HTTPS. Use its http:// address."
        case _:
            words = "cannot be reached. Check that it is on, and on this network."
    return fault(address, words)


def refused(address: Address, status: int) -> CameraError:
    """RTSP's statuses are HTTP's."""
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        if address.login:
            return fault(address, "refused the user name or password. Check them, and the path.")
        return fault(address, "wants a password. Put USER:PASSWORD@ before the host.")
    if status == HTTPStatus.NOT_FOUND:
        return fault(address, "has no stream at that path. Check the address.")
    if 300 <= status < 400:
        return fault(address, "redirects elsewhere. Use the address that it leads to.")
    return fault(address, f"answered with error {status}. Close its other viewers, or restart it.")


def not_a_stream(address: Address) -> CameraError:
    if address.scheme == "rtsp":
        return fault(address, "is not a stream that can be played. Check the port and the path.")
    return fault(address, "is not a stream. Use its MJPEG address, which often ends in /video.")


def stopped(address: Address) -> CameraError:
    return fault(address, "has stopped sending pictures. Check its power and its Wi-Fi.")


def too_large(address: Address) -> CameraError:
    return fault(address, "sends pictures that are too large. Set it to 1080p.")


def check_size(address: Address, width: float, height: float) -> None:
    if max(width, height) > _MOST_SIDE:
        raise too_large(address)


def fault(address: Address, words: str) -> CameraError:
    return CameraError(f"The camera at {address} {words}")

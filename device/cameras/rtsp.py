"""RTSP, through the FFmpeg inside OpenCV."""

import os
import re
import socket
import threading
from collections.abc import Callable, Iterator
from functools import partial
from http import HTTPStatus

import cv2

from device.cameras import network_errors
from device.cameras.address import Address
from device.cameras.camera import DECODING_THREADS, Undecoded, frame_of


def receive(
    address: Address, timeout: float, stopping: threading.Event, wanted: Callable[[], bool]
) -> Iterator[Undecoded]:
    """Each picture as it arrives, until the stream ends, stalls or is told to stop.

    Video frames depend on each other, so every one has to be decoded. Only those that are `wanted`
    are then turned into pictures.
    """
    status = _describe(address, timeout)
    if status >= 400 and not (status == HTTPStatus.UNAUTHORIZED and address.login):
        raise network_errors.refused(address, status)
    if address.secret:
        # Asked to log, FFmpeg prints the address and the login.
        os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    options = (
        *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(2000 * timeout)),
        *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * timeout)),
        *(cv2.CAP_PROP_N_THREADS, DECODING_THREADS),
    )
    capture = cv2.VideoCapture(address.url(with_login=True), cv2.CAP_FFMPEG, options)
    try:
        if not capture.isOpened():
            if status == HTTPStatus.UNAUTHORIZED:
                raise network_errors.refused(address, status)
            raise network_errors.not_a_stream(address)
        size = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        network_errors.check_size(address, *size)
        while not stopping.is_set() and capture.grab():
            if wanted() and (decoded := capture.retrieve())[0]:
                yield partial(frame_of, picture=decoded[1])
    finally:
        capture.release()


def _describe(address: Address, timeout: float) -> int:
    """The status that the stream gives with no login. OpenCV tells only that it failed."""
    question = f"DESCRIBE {address.url()} RTSP/1.0\r\nCSeq: 1\r\nAccept: application/sdp\r\n\r\n"
    try:
        with socket.create_connection((address.host, address.port), timeout) as line:
            line.sendall(question.encode())
            with line.makefile("rb") as answer:
                status = re.match(rb"RTSP/1\.0 (\d{3})", answer.readline(100))
    except OSError as error:
        raise network_errors.unreachable(address, error) from None
    if not status:
        raise network_errors.not_a_stream(address)
    return int(status[1])

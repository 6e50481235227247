"""Gathers real pictures with no dice in them, from Debian's packages: surfaces and things."""

import io
import re
import subprocess
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as PillowImage

from models.pixels import Image

_TEXTURES = "ufoai-textures=2.5-2"
_ROOMS = "opencv-doc=4.6.0+dfsg-12"
_THINGS = "tuxpaint-stamps-default=2022.06.04-1"
_RELIEF_MAP = re.compile(r"_(nm|gm|sm|rm)\.")
_THING_FOLDERS = "animals|clothes|food|hobbies|household|medical|military|people|sports|vehicles"
# There are far fewer photos of rooms than textures, and more in them to be mistaken.
_ROOM_REPEATS = 10


def _files(package: str, pattern: str, cache: Path) -> Iterator[bytes]:
    archives = f"{package.partition('=')[0]}_*.deb"
    if not any(cache.glob(archives)):
        subprocess.run(["apt-get", "download", "-qq", package], cwd=cache, check=True)
    command = ["dpkg-deb", "--fsys-tarfile", str(next(cache.glob(archives)))]
    unpacked = subprocess.run(command, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(unpacked)) as contents:
        for member in contents:
            if re.search(pattern, member.name) and (file := contents.extractfile(member)):
                yield file.read()


def _decoded(files: Iterable[bytes], longest: int) -> list[Image]:
    """As blue, green, red and opacity."""
    pictures = []
    for file in files:
        picture = PillowImage.open(io.BytesIO(file)).convert("RGBA")
        picture.thumbnail((longest, longest))
        if min(picture.size) >= longest / 4:
            pictures.append(cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGBA2BGRA))
    return pictures


def gather_backdrops(cache: Path) -> list[Image]:
    with zipfile.ZipFile(io.BytesIO(next(_files(_TEXTURES, r"\.pk3$", cache)))) as archive:
        names = [n for n in sorted(archive.namelist()) if n.endswith((".jpg", ".png"))]
        textures = _decoded((archive.read(n) for n in names if not _RELIEF_MAP.search(n)), 320)
    rooms = _decoded(_files(_ROOMS, r"examples/data/\w+\.(jpg|png)$", cache), 640)
    textures, rooms = (
        [picture[..., :3].copy() for picture in pictures if picture[..., 3].min() == 255]
        for pictures in (textures, rooms)
    )
    return textures + rooms * _ROOM_REPEATS


def gather_things(cache: Path) -> list[Image]:
    pattern = rf"stamps/({_THING_FOLDERS}|symbols/money/\w+/coins)/.*\.png$"
    return _decoded(_files(_THINGS, pattern, cache), 128)

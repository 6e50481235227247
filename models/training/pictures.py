"""Gathers from Debian's packages: real pictures with no dice in them, and fonts."""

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
from PIL import ImageFont

from models.pixels import Image
from models.scenes.numerals import digits_of

_TEXTURES = "ufoai-textures=2.5-2"
_ROOMS = "opencv-doc=4.6.0+dfsg-12"
_THINGS = "tuxpaint-stamps-default=2022.06.04-1"
# For each package, the files that are like the numerals on dice, and how often each is used.
_FONTS = {
    "fonts-texgyre=20180621-6": [
        (r"texgyre(heros|heroscn|adventor)-(regular|bold)\.otf", 3),
        (r"texgyre(bonum|schola|termes|pagella)-(regular|bold)\.otf", 1),
        (r"texgyre(heros-italic|chorus-mediumitalic|bonum-bolditalic)\.otf", 1),
    ],
    "fonts-routed-gothic=1.0.0+git20210723.e22ee83+dfsg-2": [(r"gothic(-narrow|-wide)?\.ttf", 3)],
    "fonts-liberation2=2.1.5-1": [(r"Liberation(Sans|Serif)-(Regular|Bold)\.ttf", 2)],
    "fonts-open-sans=1.11-2": [(r"OpenSans-(Regular|Semibold|Bold|CondBold)\.ttf", 1)],
    "fonts-roboto-unhinted=2:0~20170802-3": [(r"Roboto(Condensed)?-(Regular|Medium)\.ttf", 2)],
    "fonts-dejavu-core=2.37-6": [(r"DejaVu(Sans|Serif)(-Bold)?\.ttf", 1)],
    "fonts-league-spartan=2.210-1": [(r"LeagueSpartan-(Regular|Medium|Bold)\.otf", 1)],
    "fonts-lato=2.0-2.1": [(r"Lato-(Regular|Bold)\.ttf", 1)],
    "fonts-play=1.002+20150307.1-0.1": [(r"Play-(Regular|Bold)\.[ot]tf", 1)],
}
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


def gather_fonts(cache: Path) -> list[list[Image]]:
    return [
        digits
        for package, choices in _FONTS.items()
        for pattern, repeats in choices
        for file in _files(package, pattern + "$", cache)
        for digits in [digits_of(ImageFont.truetype(io.BytesIO(file), 90))] * repeats
    ]

"""Examples cut from the pictures that are kept of throws."""

from collections.abc import Iterable
from contextlib import suppress

from device.game.shots import Spot
from device.journal import Pictures
from models.inputs import cut_example
from models.pixels import Image
from vision import Doubt, PhotoError, read_photo

# A cocked or half-hidden die would make a misleading example.
SHOWS_ITS_MARK = (None, Doubt.UNCLEAR, Doubt.UNKNOWN_MARK)


def kept_examples(pictures: Pictures, name: str, spots: Iterable[Spot]) -> list[Image]:
    """There are none if the picture was pruned or is damaged."""
    with suppress(PhotoError):
        if file := pictures.find(name):
            picture = read_photo(file).pixels
            return [cut_example(picture, spot.x, spot.y, max(1, spot.size)) for spot in spots]
    return []

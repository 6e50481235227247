"""Making pictures smaller."""

import cv2

from models.pixels import Image


def averaged(image: Image, to: tuple[int, int] | float) -> Image:
    """At a width and height, or times a factor. Every pixel counts, so no fine pattern aliases."""
    if isinstance(to, tuple):
        return cv2.resize(image, to, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, None, fx=to, fy=to, interpolation=cv2.INTER_AREA)


def shrink(image: Image, long_side: int) -> Image:
    """The same picture, no larger than `long_side`."""
    factor = long_side / max(image.shape[:2])
    return image if factor >= 1 else averaged(image, _size_at(image, factor))


def resized(image: Image, scale: float) -> Image:
    """Halves exactly while it can, which is many times quicker than one odd-sized average."""
    size = _size_at(image, scale)
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = _half(image)
    return image if image.shape[1::-1] == size else cv2.resize(image, size)


def halved(image: Image, least_long_side: int) -> Image:
    """Halved for as long as it stays that large: the quickest way to a small copy."""
    while max(image.shape[:2]) >= 2 * least_long_side and min(image.shape[:2]) >= 2:
        image = _half(image)
    return image


def _half(image: Image) -> Image:
    rows, columns = image.shape[0] // 2, image.shape[1] // 2
    return averaged(image[: 2 * rows, : 2 * columns], (columns, rows))


def _size_at(image: Image, scale: float) -> tuple[int, int]:
    height, width = image.shape[:2]
    return max(1, round(width * scale)), max(1, round(height * scale))

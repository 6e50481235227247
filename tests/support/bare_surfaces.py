"""Real surfaces with no dice on them, cut from labelled photos."""

from vision import read_photo

LEAST_SIDE = 120


def bare_parts(labelled):
    """The largest strip along one edge that is clear of every die, if it is wide enough."""
    photo = read_photo(labelled.path)
    places = [(d.x / photo.scale, d.y / photo.scale, d.size / photo.scale) for d in labelled.dice]
    left = max(0, int(min(x - 1.5 * size for x, _, size in places)))
    top = max(0, int(min(y - 1.5 * size for _, y, size in places)))
    right = int(max(x + 1.5 * size for x, _, size in places))
    bottom = int(max(y + 1.5 * size for _, y, size in places))
    pixels = photo.pixels
    strips = pixels[:, :left], pixels[:top], pixels[:, right:], pixels[bottom:]
    largest = max(strips, key=lambda strip: strip.size)
    return [largest.copy()] if min(largest.shape[:2]) >= LEAST_SIDE else []

"""Where the marks go on a throw's photo: a frame round each die, and a badge at its corner."""

from dataclasses import dataclass
from itertools import permutations
from math import dist

from device.game.entries import Entry
from device.game.shots import Spot
from device.web.play.hands import Tile, die_tile, is_number

# A mark is drawn for a die 100 units wide. Every badge is at the same corner, so that no two meet.
_BADGE_AT, _BADGE_RADIUS = 62, 31
# At this scale a badge stays on its own die, however near the next one lies.
_PACKED = 0.7


@dataclass(frozen=True)
class Mark:
    """`words` are on the badge unless it has an `icon`. A die that does not count has none."""

    index: int
    x: int
    y: int
    scale: float
    tile: Tile
    counts: bool
    icon: str
    words: str
    square: bool

    @property
    def badge(self) -> tuple[float, float, float]:
        """Its centre and radius, in pixels of the picture."""
        away = _BADGE_AT * self.scale
        return self.x + away, self.y - away, _BADGE_RADIUS * self.scale


@dataclass(frozen=True)
class MarkedPhoto:
    """`box` is the left, top, width and height of what is shown."""

    box: tuple[float, ...]
    marks: list[Mark]


def marked_photo(entry: Entry, close_on: Spot | None = None) -> MarkedPhoto | None:
    if not ((picture := entry.picture) and picture.url):
        return None
    if close_on:
        marks = [each for each in _marks(entry, 1) if entry.dice[each.index].spot is close_on]
        x, y, size = close_on.x, close_on.y, close_on.size
        return MarkedPhoto((x - 2.5 * size, y - 1.25 * size, 5 * size, 2.5 * size), marks)
    marks = _marks(entry, 1)
    if any(_strays(one, other) for one, other in permutations(marks, 2)):
        marks = _marks(entry, _PACKED)
    badges = [each.badge for each in marks]
    top = min([0, *(y - radius for _, y, radius in badges)])
    right = max([picture.width, *(x + radius for x, _, radius in badges)])
    return MarkedPhoto((0, top, right, picture.height - top), marks)


def _strays(mark: Mark, other: Mark) -> bool:
    """Whether its badge could be taken for the other die's."""
    at = mark.badge[:2]
    return dist(at, (other.x, other.y)) < dist(at, (mark.x, mark.y))


def _marks(entry: Entry, shrunk: float) -> list[Mark]:
    marks = []
    for index, die in enumerate(entry.dice):
        if spot := die.spot:
            tile = die_tile(entry, die)
            words = die.mark if is_number(entry, die) else die.name[:1]
            badge = ("", "?") if tile.status == "doubtful" else (tile.icon, words)
            scale = shrunk * spot.size / 100
            marks.append(
                Mark(index, spot.x, spot.y, scale, tile, die.counts, *badge, die.side == 1)
            )
    return marks

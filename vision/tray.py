"""What calibration tells the reader about a fixed camera's view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tray:
    """`die_size` and `outline` are in pixels of a `width` by `height` picture.

    Dice outside the outline are ignored; an empty outline means the whole picture.
    """

    width: int
    height: int
    die_size: float
    outline: tuple[tuple[float, float], ...] = ()

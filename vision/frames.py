"""What goes into settling, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass

from models.pixels import Image
from vision.reading import Die, Reading
from vision.video.deciding.reasons import Reason


@dataclass(frozen=True)
class Frame:
    """One moment of a camera.

    `time` is in seconds and never goes back. `preview` is a small copy of the whole view, grey
    or colour, at least 320 px on its long side. `picture` gives the full-size colour image, which
    no later frame overwrites. Call it before the next frame is taken, or else use `keep`.
    `lasting` is set if `picture` may be called at any later time.
    """

    time: float
    preview: Image
    picture: Callable[[], Image]
    lasting: bool = False

    def keep(self) -> Callable[[], Image]:
        """`picture`, to call at any later time on any thread. Decoding is put off until then."""
        if self.lasting:
            return self.picture
        picture = self.picture()
        return lambda: picture


@dataclass(frozen=True)
class SeenThrow:
    """Dice that moved and came to rest at `time`.

    `leftovers` lay there before the throw and are not in `reading`. `why` has the reasons for
    taking it as a throw, or for asking. With `whole_view`, the tray had left its outline, so dice
    were counted wherever they lay.
    """

    time: float
    picture: Image
    reading: Reading
    leftovers: tuple[Die, ...] = ()
    why: tuple[Reason, ...] = ()
    whole_view: bool = False

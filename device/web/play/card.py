"""What a game shows of one of its sheets."""

from dataclasses import dataclass, field

from device.web.play.tools import Tool

MOST_PIPS = 8


@dataclass(frozen=True)
class Gauge:
    """A counter of the sheet, which a tap on "more" moves `up`: for body that is one wound fewer.

    With a `symbol` it is drawn as so many `left` of a `total`, and else shown in `words`. The
    fight's screen has room only for those that are `vital`.
    """

    label: str
    counter: str
    up: int
    words: str
    symbol: str = ""
    left: int = 0
    total: int = 0
    vital: bool = True

    @property
    def as_pips(self) -> bool:
        return 0 <= self.left <= self.total <= MOST_PIPS and self.total > 0


@dataclass(frozen=True)
class Card:
    """`stats` and `kit` each have a label and a value.

    On its turn it has a `move`, a `stance` that says how it attacks, and `turn_tools`.
    """

    gauges: list[Gauge]
    stats: list[tuple[str, str]]
    tools: list[Tool]
    kit: list[tuple[str, str]] = field(default_factory=list)
    move: int = 0
    stance: str = ""
    turn_tools: list[Tool] = field(default_factory=list)

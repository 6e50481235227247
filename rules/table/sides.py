"""How a table tells the dice of two sides apart when they land together."""

import re
from dataclasses import dataclass
from typing import Annotated

from rules.limits import Label, RuleError, Within

LINE_SCALE = 1000


@dataclass(frozen=True)
class Sides:
    """How the dice of two sides in one throw are told apart.

    Give the `colours` of the first side and the second, or a `line` across the picture. A line is
    x, y, x, y in thousandths of the picture. Seen from its first point, the first side's half is on
    the right hand, so a line drawn down the picture has the first side on the left.
    """

    colours: Annotated[tuple[Label, ...], Within(0, 2)] = ()
    line: Annotated[tuple[Annotated[int, Within(0, LINE_SCALE)], ...], Within(0, 4)] = ()

    def __post_init__(self) -> None:
        if (len(self.colours), len(self.line)) not in ((2, 0), (0, 4)):
            raise RuleError("Sides are told apart by two colours, or by a line of four numbers.")
        if not all(re.fullmatch("#[0-9a-fA-F]{6}", each) for each in self.colours):
            raise RuleError("A side's colour is written as #rrggbb.")
        if len({each.lower() for each in self.colours}) == 1:
            raise RuleError("The two sides need different colours.")
        if self.line and self.line[:2] == self.line[2:]:
            raise RuleError("The line between the sides needs two different ends.")

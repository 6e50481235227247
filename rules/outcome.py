"""A verdict that explains itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from rules.conditions import ConditionTerms
from rules.sentences import Sentence, quote

Part = Literal["spell", "mishap", "doom"]


@dataclass(frozen=True)
class Effect:
    """A change to the sheet `who`: a counter moves `by` so much, or a `condition` is gained.

    `what` is the counter's name, "condition", "cure" to end one, "heal", "thing" to count the one
    that `condition` names, or something that the sheet's game knows. A condition without `terms`
    is only words, and lasts until it is removed.
    """

    who: int
    what: str
    by: int = 0
    condition: str = ""
    terms: ConditionTerms | None = field(default=None, kw_only=True)


class OnlyWords(NamedTuple):
    """A `part` of a cast that had no rule: its text as it is `written`, and the cast's `values`.

    A mishap or doom may be a `row`, from 0, of the table that wizards of `school` use.
    """

    part: Part
    written: str
    values: Mapping[str, int]
    row: int | None = None
    school: str = ""


@dataclass(frozen=True)
class Outcome:
    """`result` is the name that the odds use, and `amount` the margin or damage.

    `verdict` and `notes` are the words of `sentences` and `remarks`. `dice_only` promises that
    `working` holds nothing from a sheet, only the dice that everyone saw.
    """

    result: str
    verdict: str
    working: tuple[str, ...] = ()
    amount: int = 0
    notes: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    sentences: tuple[Sentence, ...] = field(default=(), compare=False, repr=False, kw_only=True)
    remarks: tuple[Sentence, ...] = field(default=(), compare=False, repr=False, kw_only=True)
    dice_only: bool = field(default=False, compare=False, repr=False, kw_only=True)
    only_words: tuple[OnlyWords, ...] = field(default=(), compare=False, repr=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.verdict and not self.sentences:
            object.__setattr__(self, "sentences", (quote(self.result, self.verdict),))
        if not self.remarks:
            object.__setattr__(self, "remarks", tuple(quote("note", each) for each in self.notes))

    @classmethod
    def of(
        cls,
        result: str,
        *sentences: Sentence,
        working: Iterable[str] = (),
        amount: int = 0,
        effects: Iterable[Effect] = (),
        dice_only: bool = False,
    ) -> "Outcome":
        return cls(
            result,
            " ".join(each.text for each in sentences),
            tuple(working),
            amount,
            effects=tuple(effects),
            sentences=sentences,
            dice_only=dice_only,
        )

    def with_remarks(self, *remarks: Sentence) -> "Outcome":
        return replace(self, notes=tuple(each.text for each in remarks), remarks=remarks)

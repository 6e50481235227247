"""The history as the page lists it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from device.game.entries import Entry
from device.game.visibility import TableView
from device.web.play.hands import total_label
from device.web.play.told import told_of


@dataclass(frozen=True)
class PastThrow:
    """`told` is the verdict that it brought and any fall, each with its tone."""

    entry: Entry
    told: list[tuple[str, str]]

    @property
    def words(self) -> str:
        entry = self.entry
        total = f", total {entry.total}" if total_label(entry) and not entry.by_number else ""
        return f"{entry.words}{total}{'' if entry.sure else ' (not sure)'}"


@dataclass(frozen=True)
class PastEvening:
    title: str
    throws: list[PastThrow]


def evenings_of(entries: Iterable[Entry], view: TableView) -> list[PastEvening]:
    evenings = []
    for number, group in groupby(entries, lambda each: each.evening):
        throws = [PastThrow(view.in_todays_words(each), _told(each)) for each in group]
        campaign = max(each.entry.campaign for each in throws)
        evening = "This evening" if number == view.number else f"Evening {number}"
        evenings.append(PastEvening(" · ".join(filter(None, (campaign, evening))), throws))
    return evenings


def _told(entry: Entry) -> list[tuple[str, str]]:
    outcome = entry.outcome
    if not outcome or max(outcome.throws) != entry.id:
        return []
    falls = [(line, outcome.tone) for line in outcome.headline if line != outcome.verdict]
    return [(outcome.verdict, told_of(outcome).colour), *falls]

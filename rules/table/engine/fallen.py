"""The queue and those who are out of the fight. Version 1 let them act and be attacked."""

from collections.abc import Sequence
from dataclasses import replace

from rules.limits import RuleError
from rules.sentences import listed, say
from rules.table.engine.draft import Draft
from rules.table.engine.pending import Pending
from rules.table.engine.prompting import progress
from rules.table.engine.records import Result
from rules.table.engine.requests import BaseRequest
from rules.table.engine.state import BaseTable


def refuse_the_fallen(table: BaseTable, request: BaseRequest) -> None:
    """The unconscious can still be attacked."""
    if table.settings.version == 1 or not request.takes_turn:
        return
    if request.actor is not None:
        refuse_the_unable(table, request.actor)
    refuse_the_gone(table, [request.target])


def refuse_the_unable(table: BaseTable, who: int) -> None:
    sheet = table.sheet(who)
    if (health := sheet.health(table.settings)).fallen:
        raise RuleError(f"{sheet.name} is {health}, and cannot act.")
    if sheet.helpless:
        raise RuleError(f"{sheet.name} is helpless, and cannot act.")


def refuse_the_gone(table: BaseTable, targets: Sequence[int | None]) -> None:
    """Unless any of `targets` can still be harmed."""
    sheets = [table.sheet(who) for who in targets if who is not None]
    if sheets and None not in targets and all(s.health(table.settings).gone for s in sheets):
        first = sheets[0]
        raise RuleError(f"{first.name} is {first.health(table.settings)}. Pick another target.")


def drop_the_fallen(draft: Draft) -> None:
    """A request with no dice yet goes when this move has felled all of one party to it.

    So does the action of someone who is helpless.
    """
    table = draft.table
    for pending in (p for p in table.queue if not p.fixed and table.settings.version > 1):
        for party in filter(None, pending.request.parties(pending.terms)):
            if all(map(table.has_fallen, party)) and not all(map(draft.before.has_fallen, party)):
                names = [table.sheet(who).name for who in party if who is not None]
                _drop(draft, pending, f"{listed(names)} {'have' if names[1:] else 'has'} fallen")
                break
        else:
            actor = pending.request.actor if pending.request.takes_turn else None
            if actor is not None and table.sheet(actor).helpless:
                _drop(draft, pending, f"{table.sheet(actor).name} is helpless")


def _drop(draft: Draft, pending: Pending, cause: str) -> None:
    """It is told with the verdict that felled them, or else to the game master."""
    table, request = draft.table, pending.request
    draft.dequeue(pending.id)
    play, actor = progress(table, pending).play, request.actor
    able = actor is None or not (table.has_fallen(actor) or table.sheet(actor).helpless)
    words = say(
        "dropped",
        "“{title}” is dropped, as {cause}.{advice}",
        title=play.public_title or play.title,
        cause=cause,
        advice=" Pick another target." if request.takes_turn and able else "",
    )
    result = draft.records[-1] if draft.records else None
    if isinstance(result, Result) and not pending.secret:
        outcome = result.outcome.with_remarks(*result.outcome.remarks, words)
        draft.records[-1] = replace(result, outcome=outcome)
    else:
        draft.flag(words.text)

"""What came of the last throw: a question, a verdict or counts, and the dice themselves."""

from dataclasses import dataclass
from typing import NamedTuple

from device.game.entries import Entry, Verdict
from device.game.visibility import Settled, TableView
from device.watcher import State, Status
from device.web.play.features import features_of
from device.web.play.games import GAME_PAGES
from device.web.play.next_throw import count_the_tray
from device.web.play.rolls import for_a_waiting_roll, passed_by, total_tools
from device.web.play.screen import Screen
from device.web.play.told import Told, told_of
from device.web.play.tools import Tool, opens, sends
from device.web.play.undo import undo_tools
from rules.sentences import counted
from rules.table import Apply, Attach, Confirm, Duel, Prompt, Repeat, Roll


class Notice(NamedTuple):
    words: str
    tools: list[Tool]


class VerdictCard(NamedTuple):
    verdict: Verdict
    told: Told
    style: str
    spare: str
    tools: list[Tool]


class Counts(NamedTuple):
    entry: Entry
    style: str
    notes: list[str]
    tools: list[Tool]


@dataclass(frozen=True)
class Results:
    """The last throw may raise a `question`, or hold up the verdict of the request titled `held`.

    `doubts` are older throws that hold theirs up. The trays of `same_request` come before the last
    throw's, and `other_requests` and `tools` after it.
    """

    question: Entry | None
    held: str
    doubts: list[Notice]
    counts: Counts | None
    verdict: VerdictCard | None
    same_request: list[Entry]
    other_requests: list[Entry]
    tools: list[Tool]


def results_of(view: TableView, screen: Screen, camera: Status, acting: bool) -> Results:
    """A screen that is not `acting` has no buttons but those that put a throw right."""
    latest = screen.latest
    request = latest.request if latest else None
    unsure = latest and (latest.in_question or latest.unplaced)
    question = latest if unsure and not screen.passed_over else None
    own = next((each for each in screen.doubtful if each.request == request), None)
    return Results(
        question=question,
        held=own.title if own and not question else "",
        doubts=[_doubt(each, view, acting) for each in screen.doubtful if each is not own],
        counts=None if question or screen.verdict else _counts(view, screen, acting),
        verdict=_verdict(view, screen, acting),
        same_request=[each for each in screen.held if each.request == request],
        other_requests=[each for each in screen.held if each.request != request],
        tools=_tools(view, screen, camera) if acting else [],
    )


def _doubt(prompt: Prompt, view: TableView, acting: bool) -> Notice:
    throw = prompt.doubtful[0]
    if dice := view.carried_words(prompt):
        words = f"{prompt.title}: an earlier evening left a doubt. Was the throw {dice}?"
        answers = [sends("", "Yes", Confirm(throw)), sends("", "Throw again", Attach(throw))]
        return Notice(words, answers if acting else [])
    words = f"{prompt.title}: the verdict waits on a ringed die."
    return Notice(words, [opens("", "Look", f"throws/{throw}")])


def _counts(view: TableView, screen: Screen, acting: bool) -> Counts | None:
    if not (plain := screen.plain) or (view.fight and screen.past and plain.sure):
        return None
    ringed = "dice" if sum(die.status == "doubtful" for die in plain.dice) > 1 else "die"
    notes = [] if plain.sure else [f"Not sure yet: check the ringed {ringed}."]
    if screen.owed:
        notes.append(f"Throw {counted(screen.owed, 'die', 'dice')} again. The others stand.")
    style = _style(past=screen.past, unsure=notes, split=plain.shared, compact=view.fight)
    tools = []
    if acting and not screen.past:
        tools = _as_the_attack(view, plain) + for_a_waiting_roll(view, plain)
        tools += total_tools(view, plain.id) if any(die.shape for die in plain.dice) else []
    notes += [] if screen.past else passed_by(view, plain)
    return Counts(plain, style, notes, tools)


def _verdict(view: TableView, screen: Screen, acting: bool) -> VerdictCard | None:
    """In a fight, the last verdict stays in view through plain throws and the next attack."""
    if not (settled := screen.settled or (view.settled if view.fight else None)):
        return None
    verdict, latest, past = settled.verdict, screen.latest, screen.past or not screen.settled
    told, tools, spare = told_of(verdict), [], ""
    if acting and not past:
        tools = _offers(settled, view)
    if latest and not past and latest.request == verdict.request and latest.id > settled.id:
        spare = f"{latest.name}’s dice were not needed."
        tools += _as_the_attack(view, latest) if acting else []
    if acting and (unruled := view.unruled(verdict.request)):
        path = f"spellbook/ruling?request={unruled[0].request_id}&part="
        tools += [opens("", f"Apply the {each.part}", path + each.part) for each in unruled[1]]
    first = verdict.backlash and not past
    style = _style(grave=told.grave, past=past, compact=view.fight, foremost=first)
    return VerdictCard(verdict, told, f"{told.colour} {style}", spare, tools)


def _style(**states: object) -> str:
    return " ".join(name for name, holds in states.items() if holds)


def _as_the_attack(view: TableView, entry: Entry) -> list[Tool]:
    """For dice that were kept from the attack that the turn has ready."""
    fight, prompt = view.fight, view.next_up()
    if not (fight and prompt and prompt.request == fight.ready_id) or entry.by_number:
        return []
    attach = Attach(entry.id, prompt.request)
    offered = not entry.secret and view.allows(attach)
    label = f"Count it as {prompt.name}’s {features_of(view).attack_word.lower()}"
    return [sends("attack", label, attach)] if offered else []


def _offers(settled: Settled, view: TableView) -> list[Tool]:
    """Again, and the game's own. An attack comes again with the turn, and not for the fallen."""
    request, again = settled.request, Repeat(settled.verdict.request, once=True)
    if isinstance(request, Apply) and request.total_of:
        # The same total may go to another figure, but never to the same one again.
        return total_tools(view, request.total_of)
    standing = all(each and not each.health.fallen for each in map(view.character, request.sheets))
    repeats = request.repeatable and standing and not (view.fight and request.takes_turn)
    game = next(each for each in GAME_PAGES.values() if type(request) in each.rules.scripts)
    own = [sends("", label, e) for label, e in game.offers(view, settled) if view.allows(e)]
    if isinstance(request, Roll) and request.need is None and settled.verdict.throws:
        own += total_tools(view, max(settled.verdict.throws))
    return [sends("again", "Again", again), *own] if repeats and view.allows(again) else own


def _tools(view: TableView, screen: Screen, camera: Status) -> list[Tool]:
    latest, settled, prompt, tools = screen.latest, screen.settled, screen.prompt, []
    if latest and (latest.duel or not latest.request):
        opened = view.requests.get(latest.id) or (settled.request if settled else None)
        use = opens("challenge", "Use this throw for…", f"throws/{latest.id}")
        tools.append(use.only_for(opened.actor if latest.duel and opened else None))
    if settled and not screen.past and not isinstance(settled.request, Duel):
        # The turn's attack has the id of the throw that opened it.
        opener = Attach(settled.verdict.request)
        if opener.throw in settled.verdict.throws and view.allows(opener):
            label = f"It was no {features_of(view).attack_word.lower()}"
            tools.append(
                sends("close", label, opener, then="table").only_for(settled.request.actor)
            )
    in_prompt = prompt and prompt.state != "choose" and (prompt.seen or not view.fight)
    if camera.state == State.WATCHING and not in_prompt:
        tools.append(count_the_tray())
    return tools + undo_tools(view)

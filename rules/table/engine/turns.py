"""Moves on a fight: its order, its turns and rounds, and its end."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from rules.limits import RuleError
from rules.outcome import Outcome
from rules.table.engine import conditions, events
from rules.table.engine.draft import Draft
from rules.table.engine.fight import Ended, Fight, Target, TurnMark
from rules.table.engine.pending import Pending
from rules.table.engine.roster import clear_the_dead
from rules.table.engine.sheets import BaseSheet
from rules.table.engine.state import BaseTable


def move_fight(draft: Draft, event: events.FightEvent, mark: TurnMark | None) -> None:
    """`mark` is the turn in which the event first happened."""
    table, fight = draft.table, draft.table.fight
    if isinstance(event, events.StartFight):
        if fight:
            draft.object_to("A fight is on already.")
        else:
            by = table.usual_order if event.by is None else event.by
            chosen = [table.sheet(who) for who in dict.fromkeys(event.who)]
            _begin(draft, draft.id, _ranked(table, chosen or _seated(table), by), by)
            _put(draft, draft.table.fight and replace(draft.table.fight, exploring=event.exploring))
        return
    if fight is None:
        if draft.live:
            raise RuleError("No fight is on.")
        return
    match event:
        case events.EndTurn() if fight.mark == mark:
            _close_turn(draft)
        case events.Aim():
            _aim(draft, event.who, event.target)
        case events.TakeTurn():
            if not may_go_early(table, event.who):
                raise RuleError("Only a monster that has yet to act can take a monster's turn.")
            _go_early(draft, event.who)
        case events.OrderTurns():
            _reorder(draft, fight, event)
        case events.EndFight():
            end_fight(draft)


def catch_up(draft: Draft, mark: TurnMark | None) -> None:
    """After a correction, turns that nobody took pass, so later play stays in its own turn."""
    while mark and (fight := draft.table.fight) and fight.is_before(mark):
        if not _close_turn(draft):
            return


def follow_sheets(draft: Draft) -> bool:
    """Newcomers join, and the turn leaves anyone who cannot take it. Returns whether it did."""
    table, fight = draft.table, draft.table.fight
    if fight is None:
        return False
    order = list(fight.order)
    for sheet in _seated(table):
        if sheet.id not in order and sheet.id not in fight.left_out:
            order.insert(_place_for(table, sheet, order, fight.by), sheet.id)
    if len(order) > len(fight.order):
        _put(draft, replace(fight, order=tuple(order)))
    if not table.can_fight(fight.turn):
        return _close_turn(draft)
    return _misses_turn(draft.table) and _close_turn(draft, missed=True)


def _misses_turn(table: BaseTable) -> bool:
    """Not while a throw may yet free it, nor when nobody else could take a turn either."""
    assert table.fight is not None
    if not conditions.taking_the_turn(table.sheet(who := table.fight.turn)):
        return False
    standing = map(table.sheet, filter(table.can_fight, table.fight.order))
    asked = any(each.id < 0 and each.request.actor == who for each in table.queue)
    return not (asked or all(map(conditions.taking_the_turn, standing)))


def may_go_early(table: BaseTable, who: int) -> bool:
    """Monsters whose turns come one after another may take them in any order, unless by a stat."""
    fight = table.fight
    if not fight or fight.by or table.settings.version == 1 or not table.can_fight(fight.turn):
        return False
    to_come = filter(table.can_fight, fight.order[fight.order.index(fight.turn) :])
    return who != fight.turn and who in takewhile(lambda each: table.sheet(each).monster, to_come)


def _go_early(draft: Draft, who: int) -> None:
    fight = draft.table.fight
    assert fight is not None
    order = [each for each in fight.order if each != who]
    order.insert(order.index(fight.turn), who)
    _give_turn(draft, replace(fight, order=tuple(order), under_way=True), who)


def after_verdict(draft: Draft, pending: Pending, outcome: Outcome) -> None:
    """An initiative sets the order. An attack is remembered, and it or a cast takes the turn."""
    request, actor = pending.request, pending.request.actor
    order = [each.who for each in outcome.effects if each.what == "initiative"]
    if any(map(draft.table.can_fight, order)):
        _begin(draft, pending.id, order, "")
    fight = draft.table.fight
    if not (fight and request.takes_turn and actor is not None):
        return
    if request.target is not None and not pending.secret:
        _aim(draft, actor, request.target)
        draft.table.games.of(draft.table.sheet(actor)).remember(draft, request)
    if pending.round in (0, fight.round):
        if early := may_go_early(draft.table, actor):
            _go_early(draft, actor)
        if early or actor == fight.turn:
            _close_turn(draft)


def _put(draft: Draft, fight: Fight | None) -> None:
    draft.table = replace(draft.table, fight=fight)


def _seated(table: BaseTable) -> list[BaseSheet]:
    present = (each for each in table.sheets if table.in_play(each) and not each.hidden)
    return sorted(present, key=lambda each: each.monster)


def _ranked(table: BaseTable, sheets: Sequence[BaseSheet], by: str) -> list[int]:
    ranks = {each.id: each.rank_in(by, table.settings) if by else 0 for each in sheets}
    return sorted(ranks, key=lambda who: -ranks[who])


def _place_for(table: BaseTable, sheet: BaseSheet, order: list[int], by: str) -> int:
    """After the last of those who would come before it."""

    def key(each: BaseSheet) -> tuple[int, bool]:
        return -each.rank_in(by, table.settings) if by else 0, each.monster

    ahead = {each.id for each in table.sheets if key(each) <= key(sheet)}
    return max((place for place, who in enumerate(order, 1) if who in ahead), default=0)


def _begin(draft: Draft, id: int, order: Sequence[int], by: str) -> None:
    """In a fight that is on, the round begins again in the new order."""
    table = draft.table
    first = next(filter(table.can_fight, order), None)
    if first is None:
        raise RuleError("Nobody is here to fight. Add characters, or reveal a room.")
    left_out = tuple(each.id for each in _seated(table) if each.id not in order)
    fight = table.fight or Fight(id, (), first, draft.id)
    _give_turn(draft, replace(fight, order=tuple(order), by=by, left_out=left_out), first)


def _give_turn(draft: Draft, fight: Fight, who: int) -> None:
    _put(draft, replace(fight, turn=who, since=draft.id))
    draft.put_sheet(conditions.turn_begun(draft.table.sheet(who)))
    for game in draft.table.games.each:
        game.turn_begun(draft, who)


def _close_turn(draft: Draft, missed: bool = False) -> bool:
    """Whether anyone was left to take the next."""
    table, fight = draft.table, draft.table.fight
    assert fight is not None
    place = fight.order.index(fight.turn) + 1
    later = next(filter(table.can_fight, fight.order[place:]), None)
    who = later or next(filter(table.can_fight, fight.order), None)
    if who is None:
        return False
    same_move = fight.since == draft.id
    ended, lost = list(fight.ended if same_move else ()), list(fight.missed if same_move else ())
    for sheet in (each for each in table.sheets if each.id == fight.turn):
        draft.put_sheet(closed := conditions.turn_closed(sheet))
        over = (name for name in sheet.conditions if name not in closed.conditions)
        secret = conditions.secret_conditions(sheet)
        ended += [Ended(sheet.id, name, name in secret) for name in over]
        causes = conditions.taking_the_turn(sheet)[:1] if missed else ()
        lost += [Ended(sheet.id, name, name in secret) for name in causes]
    fight = replace(fight, round=fight.round + (later is None), ended=(*ended,), under_way=True)
    _give_turn(draft, replace(fight, missed=tuple(lost)), who)
    return True


def _aim(draft: Draft, who: int, target: int | None) -> None:
    fight = draft.table.fight
    assert fight is not None
    targets = [each for each in fight.targets if each.who != who]
    targets += [] if target is None else [Target(who, target)]
    changed = who == fight.turn and target != fight.target_of(who)
    since, ended = (draft.id, ()) if changed else (fight.since, fight.ended)
    _put(draft, replace(fight, targets=tuple(targets), since=since, ended=ended))


def _reorder(draft: Draft, fight: Fight, event: events.OrderTurns) -> None:
    """The turn stays with whoever has it, unless nobody has had one yet."""
    table = draft.table
    present = [each for each in _seated(table) if each.id in fight.order]
    named = [table.sheet(who).id for who in event.order] or _ranked(table, present, event.by)
    order = tuple(dict.fromkeys((*named, *fight.order)))
    fight = replace(fight, order=order, by="" if event.order else event.by)
    first = next(filter(table.can_fight, order), fight.turn)
    if fight.under_way or first == fight.turn:
        _put(draft, fight)
    else:
        _give_turn(draft, fight, first)


def end_fight(draft: Draft) -> None:
    table = draft.table
    _put(draft, None)
    for game in table.games.each:
        game.turn_begun(draft, None)
    for sheet in table.sheets:
        draft.put_sheet(conditions.after_fight(sheet))
    clear_the_dead(draft)

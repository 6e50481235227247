"""Which events need the PIN."""

from rules import table as events
from rules.table import Evening, Event, Result
from rules.table.engine.events import Correction


def players_may(event: Event, evening: Evening) -> bool:
    """Whatever is not named here is the game master's, so a new kind of event starts out closed."""
    if isinstance(event, Correction):
        return not _secret_throw(event.throw, evening)
    match event:
        case events.Throw() | events.Ask() if event.secret:
            return False
        case events.Throw():
            return not _secret_request(event.request, evening)
        case events.Ask():
            return not event.first and not _secret_throw(event.throw, evening)
        case events.Attach():
            secret = _secret_throw(event.throw, evening) or _secret_request(event.request, evening)
            return not secret
        case events.Choose() if event.option in ("hit", "miss"):
            return False
        case events.Accept() | events.Choose() | events.Repeat():
            return not _secret_request(event.request, evening)
        case events.SpendXp():
            return _hero(event.who, evening) and not _secret_request(event.request, evening)
        case events.AddSheet():
            return not event.sheet.monster
        case events.EditSheet():
            return _hero(event.who, evening) and not event.changes.get("monster")
        case events.Adjust() | events.BuySkill() | events.BuyDie() | events.Rest():
            return event.who is not None and _hero(event.who, evening)
    return False


def _hero(who: int, evening: Evening) -> bool:
    return not evening.table.sheet(who).monster


def _secret_throw(id: int | None, evening: Evening) -> bool:
    return id is not None and evening.throw(id).secret


def _secret_request(id: int | None, evening: Evening) -> bool:
    if id is None:
        return False
    for pending in evening.table.queue:
        if pending.id == id:
            return pending.secret
    results = (each for each in evening.history() if isinstance(each, Result))
    return any(each.secret for each in results if each.request_id == id)

"""Effects that are no spell: a thing, the game master's own hand, and a throw to get free."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from rules import combat
from rules.effects import Change
from rules.faces import Scoring
from rules.limits import Label, Name, Points, RuleError, SheetError, Text, Within, blaming
from rules.odds import Odds, certain, weigh
from rules.outcome import Effect, Outcome, Part
from rules.sentences import listed, quote, say
from rules.table.engine.conditions import secret_conditions
from rules.table.engine.draft import Draft
from rules.table.engine.fallen import refuse_the_gone, refuse_the_unable
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.engine.sheets import BaseSheet, same_name
from rules.table.engine.state import BaseTable, find_sheet
from rules.table.hero.effects import Someone, apply_change, escape_dice, pips_of
from rules.table.hero.requests import Side
from rules.table.hero.side import Hero, HeroPlay
from rules.things import Thing

Targets = Annotated[tuple[int, ...], Within(0, 30)]


@dataclass(frozen=True)
class Use(BaseRequest):
    """The sheet `who` uses one of its things. The table keeps a copy of the thing in `does`."""

    who: int
    thing: Name
    targets: Targets = ()
    does: Thing | None = field(default=None, kw_only=True)

    repeatable = False

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return tuple(map(BaseSide, (self.who, *self.targets)))

    @property
    def takes_turn(self) -> bool:
        return bool(self.does and self.does.action)

    def parties(self, terms: object) -> list[tuple[int, ...]]:
        """A potion may be drunk by someone who has just fallen, or be given to them."""
        heals = self.does and self.does.effect and self.does.effect.heal
        return [(self.who,) if self._needs_its_user else (), () if heals else self.targets]

    @property
    def _needs_its_user(self) -> bool:
        return self.takes_turn or bool(self.does and self.does.attack and self.targets)

    def filled_in(self, table: BaseTable) -> Self:
        return replace(self, does=table.sheet(self.who).thing(self.thing))

    def check(self, table: BaseTable) -> None:
        sheet = table.sheet(self.who)
        thing, uses = sheet.thing(self.thing), (each.request for each in table.queue)
        held = sum(
            isinstance(u, Use) and u.who == self.who and same_name(u.thing, thing.name)
            for u in uses
        )
        if thing.count <= held:
            raise SheetError(f"{sheet.name} has no {thing.name} left.", sheet.id)
        if thing.has_targets and not (self.targets or (thing.attack and thing.text)):
            raise RuleError(f"Say whom {thing.name} is for.")
        if self._needs_its_user:
            refuse_the_unable(table, self.who)
        if thing.has_targets and not (thing.effect and thing.effect.heal):
            refuse_the_gone(table, self.targets)


@dataclass(frozen=True)
class Apply(BaseRequest):
    """Applies an `effect`, called `name`, to `targets`, with no throw against it.

    For a ruling on a spell, `rules_on` holds the cast's id, and `values` the numbers for its
    formulas. For damage or healing by a throw's total, `total_of` is that throw.
    """

    targets: Annotated[tuple[int, ...], Within(1, 30)]
    effect: Change
    name: Label = ""
    values: Annotated[Mapping[Name, Points], Within(0, 10)] = field(default_factory=dict)
    rules_on: Annotated[Mapping[Part, int], Within(0, 1)] = field(default_factory=dict)
    total_of: int | None = None

    def __post_init__(self) -> None:
        with blaming("effect", "."):
            self.effect.check(self.values)
        if not self.effect.touches_sheets:
            raise RuleError("Give some harm, some healing or a condition.")

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return tuple(map(BaseSide, self.targets))

    @property
    def acting(self) -> tuple[int, ...]:
        return self.targets

    def parties(self, terms: object) -> list[tuple[int, ...]]:
        return [] if self.effect.heal else [self.targets]


@dataclass(frozen=True)
class Escape(BaseRequest):
    """A throw to end a condition whose terms have an `escape`."""

    who: int
    condition: Text

    repeatable = False

    @property
    def sides(self) -> tuple[BaseSide, ...]:
        return (BaseSide(self.who),)

    def tells_a_secret_of(self, sheet: BaseSheet) -> bool:
        secret = sheet.id == self.who and self.condition in secret_conditions(sheet)
        return secret or super().tells_a_secret_of(sheet)


def use(play: HeroPlay, request: Use) -> Outcome:
    user = find_sheet(play.terms.sheets, request.who)
    thing, people = request.does or user.thing(request.thing), _people(play, request.targets)
    names = listed([each.name for each in people]) if people else ""
    others = people and [each.sheet for each in people] != [user]
    play.title = f"{user.name} uses {thing.name}" + (f" on {names}" if others else "")
    play.objections.append(lambda table: _lacking(table, request.who, thing.name))
    if thing.attack and people:
        done = _attack(play, thing, request)
    else:
        done = apply_change(play, thing.effect or Change(), people, {}, "use")
    told = [quote("described", thing.text)] if thing.text else []
    return Outcome.of(
        "used",
        *(done.sentences or told or [say("used", "{thing} is used.", thing=thing.name)]),
        working=done.working,
        amount=done.amount,
        effects=(Effect(user.id, "thing", -1, thing.name), *done.effects),
        dice_only=True,
    ).with_remarks(
        *done.remarks, *(told if done.sentences and not (thing.attack or done.working) else ())
    )


def apply(play: HeroPlay, request: Apply) -> Outcome:
    people = _people(play, request.targets)
    play.title = f"{request.name or 'An effect'} on {listed([each.name for each in people])}"
    done = apply_change(play, request.effect, people, request.values, "apply")
    sentences = done.sentences or (say("nothing", "Nothing happens."),)
    return Outcome.of(
        "applied",
        *sentences,
        working=done.working,
        amount=done.amount,
        effects=done.effects,
        dice_only=True,
    )


def escape(play: HeroPlay, request: Escape) -> Outcome:
    (someone,), what = _people(play, (request.who,)), request.condition
    terms = someone.sheet and someone.sheet.condition_terms.get(what)
    if not (terms and terms.escape):
        raise SheetError(f"{someone.name} has no “{what}” that a throw can end.", request.who)
    dice = escape_dice(someone, terms.escape, play.settings)
    play.title = f"{someone.name} tries to end “{what}”"
    why, odds = f"with {terms.escape}: any 6 will do", (_chance_of_a_six(dice),)
    pips = pips_of(play, someone, "escape", dice, why, odds)
    if 6 not in pips:
        stays = say("failure", "“{what}” still holds {name}", name=someone.name, what=what)
        return Outcome.of("failure", stays, dice_only=True)
    free = say("success", "“{what}” ends for {name}", name=someone.name, what=what)
    return Outcome.of(
        "success", free, effects=[Effect(request.who, "cure", 0, what)], dice_only=True
    )


def ask_to_escape(draft: Draft, who: int | None) -> None:
    """A try is made at the start of its sufferer's turn, or not at all."""
    for pending in draft.table.queue:
        if pending.id < 0 and isinstance(pending.request, Escape) and not pending.fixed:
            draft.dequeue(pending.id)
    if who is None:
        return
    sheet, settings = draft.table.sheet(who), draft.table.settings
    for name, terms in sheet.condition_terms.items():
        if terms.escape and sheet.rank_in(terms.escape, settings) > 0:
            draft.enqueue(draft.table.new_pending(-draft.id, Escape(who, name)), 0)
            return


def _people(play: HeroPlay, ids: tuple[int, ...]) -> list[Someone]:
    sheets = (find_sheet(play.terms.sheets, who) for who in dict.fromkeys(ids))
    return [Someone(each.name, each) for each in sheets]


def _attack(play: HeroPlay, thing: Thing, request: Use) -> Outcome:
    """It has its own dice, which no condition or power of the user's changes."""
    if request.targets[1:]:
        raise RuleError(f"{thing.name} attacks one target.")
    rules, target = play.settings.rules, Hero(play, Side(request.targets[0]), "Defender")
    user = Hero(play, Side(request.who, dice=thing.attack), "Attacker")
    blow = user.scored(f"for {thing.name}, to attack {target.name}", combat.attack_scoring(rules))
    defence = target.defence(thing.name)
    play.forecast = lambda: (combat.attack_odds(rules, blow.tally(), defence.tally()),)
    play.together(blow.step, defence.step)
    outcome, _ = target.defend(blow.hand(), defence)
    return replace(outcome, effects=target.wounded(outcome.amount))


def _lacking(table: BaseTable, who: int, name: str) -> str:
    sheet = table.sheet(who)
    has = any(each.name == name and each.count for each in sheet.things)
    return "" if has else f"{sheet.name} has no {name} left."


def _chance_of_a_six(dice: int) -> Odds:
    def judge(sixes: int, need: int) -> tuple[str, int]:
        return "success" if sixes >= need else "failure", 0

    return weigh(judge, Scoring(special=1).tally(dice), certain(1), ("success", "failure"), "")

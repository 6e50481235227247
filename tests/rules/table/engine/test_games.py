"""A third game, written here and nowhere else, played through the engine.

In Plunder a raider throws a coin for each of their crew, and takes gold for each head.
"""

import json
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

import pytest

import rules.table as t
from rules import Die, Effect, Outcome, RuleError
from rules.limits import Points, Pool
from rules.odds import add_up, certain, weigh
from rules.sentences import Phrase, say
from rules.table.engine.dice import Dice, DiceKind
from rules.table.engine.draft import STILL_COUNTS
from rules.table.engine.events import BaseEvent, SheetAction
from rules.table.engine.games import GameRules, Games, Option
from rules.table.engine.requests import BaseRequest, BaseSide
from rules.table.engine.sheets import BaseSettings, BaseSheet, Health
from rules.table.engine.state import BaseTable, find_sheet
from rules.table.engine.steps import Step
from rules.table.games import GAMES
from rules.table.hero.table import HeroTable


@dataclass(frozen=True)
class PlunderSettings(BaseSettings):
    gold_a_head: Pool = 1


@dataclass(frozen=True)
class Ship(BaseSheet):
    game_name = "Plunder"

    crew: Pool = 2
    gold: Points = 0

    def health(self, settings):
        return Health.UNHURT if self.crew else Health.OUT

    def fresh(self):
        return replace(self, gold=0)


@dataclass(frozen=True)
class Raid(BaseRequest):
    raider: BaseSide


@dataclass(frozen=True)
class Recruit(SheetAction):
    who: int


SIDES = {side: Die(side) for side in ("head", "tail")}
COINS = DiceKind(
    "coins",
    "a head or a tail",
    fit=lambda die: die if die.face in SIDES else None,
    roll=lambda coins, _, rng: tuple(rng.choices(list(SIDES.values()), k=coins)),
    sides=SIDES,
)


def judge(heads, gold_a_head):
    return "rich" if heads else "poor", heads * gold_a_head


def raid(play, request):
    ship = Ship.required(find_sheet(play.terms.sheets, request.raider.who))
    worth, step = (
        play.settings.gold_a_head,
        Step("raid", ship.id, ship.name, ship.crew, "to raid", COINS),
    )
    play.title = f"{ship.name} raids"
    heads = add_up(((0, 1),) * ship.crew)
    play.forecast = lambda: (weigh(judge, heads, certain(worth), ("rich", "poor"), "gold"),)
    result, gold = judge(sum(die.face == "head" for die in play.throw(step)), worth)
    asked = replace(step, key="share", why="keep it?", options=("hoard", "give"))
    if gold and play.choose(asked).option == "give":
        return Outcome.of(result, say("gives", "{name} gives it away", name=ship.name))
    verdict = say("takes", "{name} takes {gold} gold", name=ship.name, gold=gold)
    return Outcome.of(result, verdict, amount=gold, effects=[Effect(ship.id, "gold", gold)])


def recruit(draft, event):
    ship = Ship.required(draft.table.sheet(event.who))
    if not ship.gold:
        draft.object_to(f"{ship.name} has no gold.")
    draft.put_sheet(replace(ship, crew=ship.crew + 1, gold=max(0, ship.gold - 1)))


def coin_words(_, counts):
    return Phrase(*[f"{counts.get('head', 0)} up"] * 2)


PLUNDER = GameRules(
    name="plunder",
    dice=Dice((COINS,), lambda _: {s: s for s in SIDES}, coin_words, lambda _: {"crown": "head"}),
    sheet=Ship,
    settings=PlunderSettings,
    scripts={Raid: raid},
    events={Recruit: recruit},
    options={"hoard": Option(), "give": Option()},
    counters={"gold": 10},
)
ALONE = Games((PLUNDER,), PlunderSettings)


@dataclass(frozen=True)
class AllSettings(PlunderSettings, t.Settings):
    pass


ALL_THREE = replace(GAMES, each=(*GAMES.each, PLUNDER), settings=AllSettings)


class PlunderTable(BaseTable):
    games = ALONE


class FullTable(HeroTable):
    games = ALL_THREE


SHIP, RAID, THROW = 1, 3, 4
EVENTS = [
    t.AddSheet(Ship("Gull")),
    t.ChangeSettings({"gold_a_head": 3}),
    t.Ask(Raid(BaseSide(SHIP))),
    t.Throw.of_marks(["Crown", "tail"]),
    t.Choose(RAID, "hoard"),
    Recruit(SHIP),
]


@pytest.fixture(params=[PlunderTable, FullTable], ids=["alone", "beside the other two"])
def opening(request):
    return request.param(request.param.games.settings())


def played(opening, events):
    evening = t.Evening(opening)
    for event in events:
        evening = evening.apply(event)
    return evening


def test_it_prompts_with_odds_and_rolls_its_own_dice(opening):
    table = played(opening, EVENTS[:3]).table
    prompt = t.next_prompt(table)
    assert prompt.words == "Gull throws 2 dice to raid."
    assert prompt.odds[0].outcomes == {"rich": Fraction(3, 4), "poor": Fraction(1, 4)}
    rolled = t.software_throw(table, Random(0)).dice
    assert len(rolled) == 2 and set(rolled) <= set(SIDES.values())


def test_it_is_settled_and_changes_its_sheets(opening):
    evening = played(opening, EVENTS)
    result, throw = evening.history()
    assert (throw.words, result.outcome.verdict) == ("1 up", "Gull takes 3 gold")
    assert evening.table.sheet(SHIP) == Ship("Gull", SHIP, crew=3, gold=2)
    assert evening.apply(t.Adjust(SHIP, "gold", 99)).table.sheet(SHIP).gold == 10


def test_it_gets_corrections_flags_and_undo(opening):
    evening = played(opening, EVENTS)
    corrected = evening.apply(t.Correct(THROW, 0, "tail"))
    assert corrected.history()[0].outcome.verdict == "Gull takes 0 gold"
    assert f"Gull has no gold. {STILL_COUNTS}" in [flag.text for flag in corrected.table.flags]
    assert corrected.apply(t.Undo()).table == evening.table


def test_its_events_and_tables_are_stored_and_read_back(opening):
    def stored(record):
        return json.loads(json.dumps(t.as_json(record)))

    midway = played(opening, EVENTS[:4]).table
    assert opening.games.read(type(opening), stored(midway)) == midway
    events = [opening.games.read(BaseEvent, stored(each)) for each in EVENTS]
    assert t.Evening.replay(opening, enumerate(events, 1)).seal() == played(opening, EVENTS).seal()


def test_its_limits_are_held(opening):
    with pytest.raises(RuleError, match="crew should be a whole number from 0 to 100"):
        played(opening, [t.AddSheet(Ship("Ark", crew=101))])


def test_a_table_takes_only_its_own_games():
    with pytest.raises(RuleError, match=r"sheet\.type should be one of hero-sheet, stones-sheet"):
        played(t.Table(), EVENTS)
    with pytest.raises(RuleError, match="No die shows 'skull'; expected one of head, tail"):
        played(PlunderTable(PlunderSettings()), [t.Throw.of_marks(["skull"])])
    with pytest.raises(TypeError, match="lacks the settings of plunder"):
        Games((PLUNDER,), t.Settings)


def test_the_other_games_go_on_beside_it():
    test = t.Ask(t.Test(t.Side(name="Ana", dice=1), 1))
    evening = played(FullTable(AllSettings()), [*EVENTS, test, t.Throw.of_marks("6")])
    assert evening.history()[0].outcome.verdict == "Ana succeeds"

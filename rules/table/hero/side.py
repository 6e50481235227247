"""A side of a hero-dice request, joined to its sheet."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules import combat
from rules.challenges import Hand
from rules.faces import Counts, Scoring, face_count
from rules.limits import MOST_DICE, RuleError, SheetError
from rules.odds import Odds, Tally, certain
from rules.outcome import Effect
from rules.sentences import Sentence, say
from rules.table.engine.dice import DiceKind
from rules.table.engine.play import Play
from rules.table.engine.state import find_sheet
from rules.table.engine.steps import Step
from rules.table.hero.dice import FACES
from rules.table.hero.requests import Side
from rules.table.hero.settings import HeroSettings
from rules.table.hero.sheet import HeroSheet

HeroPlay = Play[HeroSettings]


@dataclass(frozen=True)
class Turn:
    """A step, and how its dice score."""

    play: HeroPlay
    step: Step
    scoring: Scoring

    def hand(self) -> Hand:
        return Hand(self.step.name, Counts.of(self.play.throw(self.step)), self.scoring)

    def hand_unless(self, odds: Callable[[], Odds]) -> Hand | None:
        """None if the table wants quick verdicts, and `odds` show that it can change nothing."""
        return None if self.play.skips(self.step, odds) else self.hand()

    def tally(self) -> Tally:
        dice = self.play.peek(self.step)
        if dice is None:
            return self.scoring.tally(self.step.dice)
        return certain(self.scoring.score(Counts.of(dice)))


class Hero:
    """`role` names the side when nothing else does, and keys its step."""

    def __init__(self, play: HeroPlay, side: Side, role: str) -> None:
        self.play, self.side, self.role = play, side, role
        self.sheet: HeroSheet | None = None
        if side.who is not None:
            self.sheet = HeroSheet.required(find_sheet(play.terms.sheets, side.who))
        self.name: str = side.name or (self.sheet.name if self.sheet else role)
        self.power: combat.Power = self.sheet.special if self.sheet else "none"
        self.monster = side.monster or bool(self.sheet and self.sheet.monster)

    def trained(self, kind: str) -> bool:
        return self.side.trained or bool(self.sheet and self.sheet.trained_in(kind))

    def step(self, why: str, usual_stat: str = "") -> Step:
        """A number of dice that was given outright is not changed by conditions."""
        dice, stat, modifier = self.side.dice, self.side.stat, self.side.modifier
        if dice is None:
            stat = stat or usual_stat
            if not (self.sheet and stat):
                raise RuleError(f"Say how many dice {self.name} throws, or pick a sheet's stat.")
            dice = self.sheet.dice_for(stat)
            if dice is None:
                words = f"{self.name} has no {stat}: add it to the sheet, or give dice."
                raise SheetError(words, self.side.who)
            modifier += self.sheet.condition_dice(stat)
        dice = max(0, dice + modifier)
        if dice > MOST_DICE:
            words = f"{self.name} would throw {dice} dice, and the most is {MOST_DICE}."
            raise SheetError(words, self.side.who)
        if stat and modifier:
            stat += f"{modifier:+}".replace("-", "−")
        why = f"{why} ({stat})" if stat not in ("", "attack", "defence") else why
        return self.asked(self.role, dice, why)

    def asked(self, key: str, dice: int, why: str, kind: DiceKind = FACES) -> Step:
        return Step(key, self.side.who, self.name, dice, why, kind, monster=self.monster)

    def turn(self, why: str, scoring: Scoring, usual_stat: str = "") -> Turn:
        return self.turn_at(self.step(why, usual_stat), scoring)

    def turn_at(self, step: Step, scoring: Scoring) -> Turn:
        told = ("special",) if self.special_text else ()
        faces = tuple(dict.fromkeys(scoring.faces + told))
        return Turn(self.play, replace(step, faces=faces), scoring)

    @property
    def special_text(self) -> str:
        heroscape = combat.spell_combat(self.play.settings.combat) == "heroscape"
        return self.sheet.special_text if self.sheet and heroscape and self.power == "text" else ""

    def defence(self, rules: combat.Combat, against: str) -> Turn:
        scoring = combat.defence_scoring(rules, self.power, self.monster)
        return self.turn(f"to defend against {against}", scoring, "defence")

    def block(self, defence: Turn, odds: Callable[[], Odds]) -> Hand | None:
        """A special that shows a text is worth throwing for, whatever the odds."""
        return defence.hand() if self.special_text else defence.hand_unless(odds)

    def harmed(self, rules: combat.Combat, harm: int) -> tuple[Effect, ...]:
        if not (self.sheet and harm):
            return ()
        return (Effect(self.sheet.id, "hits" if rules == "funkoverse" else "wounds", harm),)

    def specials(self, rules: combat.Combat, hand: Hand | None) -> tuple[Sentence, ...]:
        """Heroscape reports specials, with the text that the sheet gives them."""
        if rules != "heroscape" or not (hand and hand.counts.special):
            return ()
        text = self.special_text
        specials = face_count(hand.counts.special, "special")
        threw = say("specials", "{name} threw {specials}", name=self.name, specials=specials)
        bare = threw.within("{}.")
        if not text:
            return (bare,)
        return (threw.within("{}: {power}", power=text).private(self.side.who, bare),)


def titled(title: str, kind: str) -> str:
    return f"{title}: {kind}" if kind else title

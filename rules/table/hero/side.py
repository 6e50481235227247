"""A side of a hero-dice request, joined to its sheet."""

from dataclasses import dataclass, replace

from rules import combat
from rules.challenges import Hand
from rules.conditions import with_sign
from rules.faces import Counts, Scoring, face_count
from rules.limits import MOST_DICE, MOST_POINTS, RuleError, SheetError
from rules.odds import Tally, certain
from rules.outcome import Effect, Outcome
from rules.sentences import Sentence, say
from rules.table.engine.dice import DiceKind
from rules.table.engine.play import Play
from rules.table.engine.state import find_sheet
from rules.table.engine.steps import Step
from rules.table.hero.dice import FACES
from rules.table.hero.effects import Someone, wounding
from rules.table.hero.requests import Side
from rules.table.hero.settings import HeroSettings
from rules.table.hero.sheet import HeroSheet

HeroPlay = Play[HeroSettings]


@dataclass(frozen=True)
class ScoredStep:
    """A step, and how its dice score."""

    play: HeroPlay
    step: Step
    scoring: Scoring

    def hand(self) -> Hand:
        return Hand(self.step.name, Counts.of(self.play.throw(self.step)), self.scoring)

    def tally(self) -> Tally:
        dice = self.play.peek(self.step)
        if dice is None:
            return self.scoring.tally(self.step.dice)
        return certain(self.scoring.score(Counts.of(dice)))


class Hero:
    """`role` names the side when nothing else does, and keys its step."""

    def __init__(self, play: HeroPlay, side: Side, role: str) -> None:
        self.play, self.side, self.role = play, side, role
        self.rules = play.settings.rules
        self.sheet: HeroSheet | None = None
        if side.who is not None:
            self.sheet = HeroSheet.required(find_sheet(play.terms.sheets, side.who))
        self.name: str = side.name or (self.sheet.name if self.sheet else role)
        self.power: combat.Power = self.sheet.special if self.sheet else "none"
        self.monster = side.monster or bool(self.sheet and self.sheet.monster)

    @property
    def someone(self) -> Someone:
        return Someone(self.name, self.sheet)

    def trained(self, kind: str) -> bool:
        return self.side.trained or bool(self.sheet and self.sheet.trained_in(kind))

    def step(self, why: str, usual_stat: str = "") -> Step:
        """A number of dice that was given outright is not changed by conditions."""
        dice, stat, modifier, causes = self.side.dice, self.side.stat, self.side.modifier, ""
        if dice is None:
            stat = stat or usual_stat
            if not (self.sheet and stat):
                raise RuleError(f"Say how many dice {self.name} throws, or pick a sheet's stat.")
            if (dice := self.sheet.dice_for(stat)) is None:
                words = f"{self.name} has no {stat}: add it to the sheet, or give dice."
                raise SheetError(words, self.side.who)
            pool, causes = self.sheet.with_conditions(dice + modifier, stat)
            modifier = pool - dice
        if usual_stat == "defence" and self.sheet and self.sheet.helpless:
            modifier, causes = -dice, "helpless"
        dice = max(0, dice + modifier)
        if dice > MOST_DICE:
            words = f"{self.name} would throw {dice} dice, and the most is {MOST_DICE}."
            raise SheetError(words, self.side.who)
        stat += with_sign(modifier) if stat and modifier else ""
        stat += f": {causes}" if causes else ""
        why = f"{why} ({stat})" if stat not in ("", "attack", "defence") else why
        return self.asked(self.role, dice, why)

    def asked(self, key: str, dice: int, why: str, kind: DiceKind = FACES) -> Step:
        return Step(key, self.side.who, self.name, dice, why, kind, monster=self.monster)

    def scored(self, why: str, scoring: Scoring, usual_stat: str = "") -> ScoredStep:
        return self.scored_at(self.step(why, usual_stat), scoring)

    def scored_at(self, step: Step, scoring: Scoring) -> ScoredStep:
        told = ("special",) if self.special_text else ()
        faces = tuple(dict.fromkeys(scoring.faces + told))
        return ScoredStep(self.play, replace(step, faces=faces), scoring)

    @property
    def special_text(self) -> str:
        shown = self.rules.powers and self.power == "text"
        return self.sheet.special_text if self.sheet and shown else ""

    def defence(self, against: str) -> ScoredStep:
        scoring = combat.defence_scoring(self.rules, self.power, self.monster)
        return self.scored(f"to defend against {against}", scoring, "defence")

    def defend(
        self, blow: Hand, defence: ScoredStep, always: bool = False, final: bool = True
    ) -> tuple[Outcome, int]:
        """What comes of `blow`, and the defence's score. That is thrown only if it can matter.

        A special that shows a text is worth throwing for, whatever the odds. Where the harm is
        `final`, more than the sheet can bear makes no difference.
        """
        if not (always or self.special_text):
            most = self._bears if final and self.play.terms.version > 1 else MOST_POINTS
            harms = {min(most, combat.harm_of(self.rules, blow.score - n)) for n in defence.tally()}
            if self.play.skips(defence.step, lambda: len(harms) == 1):
                working = f"{blow.working}: no defence needed"
                return combat.harmed(self.rules, self.name, harms.pop(), working), 0
        block = defence.hand()
        if self.sheet and self.sheet.helpless:
            working = f"{blow.working}: {self.name} is helpless, and has no defence"
            return combat.harmed(self.rules, self.name, blow.score, working), 0
        outcome = combat.attack(self.rules, blow, block)
        return outcome.with_remarks(*self.specials(block)), block.score

    @property
    def _bears(self) -> int:
        if not self.sheet:
            return MOST_POINTS
        left = self.sheet.vitals
        bears = left.hits if self.rules.harm.counter == "hits" else left.body
        return MOST_POINTS if bears is None else bears

    def wounded(self, harm: int) -> tuple[Effect, ...]:
        return wounding(self.sheet, harm, self.play.settings)

    def specials(self, hand: Hand) -> tuple[Sentence, ...]:
        """Where they are reported, with the text that the sheet gives them."""
        if not (self.rules.powers and hand.counts.special):
            return ()
        text = self.special_text
        specials = face_count(
            hand.counts.special, "special", self.play.settings.face_words["special"]
        )
        threw = say("specials", "{name} threw {specials}", name=self.name, specials=specials)
        bare = threw.within("{}.")
        if not text:
            return (bare,)
        return (threw.within("{}: {power}", power=text).private(self.side.who, bare),)


def titled(title: str, kind: str) -> str:
    return f"{title}: {kind}" if kind else title

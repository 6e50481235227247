"""A side of a stones request, joined to its sheet."""

from dataclasses import replace

from rules import stones
from rules.limits import RuleError, SheetError
from rules.odds import Tally, certain, plus
from rules.outcome import Effect
from rules.table.engine.play import Play
from rules.table.engine.state import BaseTable, find_sheet
from rules.table.engine.steps import Step
from rules.table.stones.dice import LETTERED
from rules.table.stones.experience import xp_promised
from rules.table.stones.requests import StonesSide
from rules.table.stones.settings import StonesSettings
from rules.table.stones.sheet import StonesSheet

StonesPlay = Play[StonesSettings]


class Thrower:
    """A side's dice: all of them, then those that its skill and its XP throw again.

    In a strike, its `purpose` is "attack" or "defence".
    """

    def __init__(self, play: StonesPlay, side: StonesSide, role: str, purpose: str = "") -> None:
        self.play, self.sheet = play, None
        if side.who is not None:
            self.sheet = StonesSheet.required(find_sheet(play.terms.sheets, side.who))
        sheet = self.sheet
        self.name: str = side.name or (sheet.name if sheet else role)
        if not (side.dice or sheet):
            raise RuleError(f"Say which dice {self.name} throws, such as BFFJ, or pick a sheet.")
        self.letters = stones.read_letters(side.dice or (sheet.dice if sheet else ""))
        ability = play.settings.ability_named(side.ability)
        self.ability, self.ability_name = ability, play.settings.name_of(ability)
        rank, causes = side.bonus, ""
        if sheet and not side.dice:
            names, own = (ability, self.ability_name, side.skill, purpose), len(self.letters)
            pool, causes = sheet.with_conditions(own, *names)
            self.letters = stones.changed_pool(self.letters, ability, pool - own)
        if sheet and not (sheet.helpless and purpose == "defence"):
            rank += sheet.skills.get(sheet.skill_named(side.skill), 0)
            rank += purpose == "defence" and sheet.shield
        self.added, again = stones.skill_help(self.letters, ability, rank, play.settings.skills)
        best = stones.best_first(self.letters, ability)

        def step(key: str, letters: str, why: str) -> Step:
            asked = Step(key, side.who, self.name, len(letters), why, LETTERED, letters)
            return replace(asked, faces=(ability,), monster=bool(sheet and sheet.monster))

        def rethrow(key: str, letters: str, paid_by: str) -> Step:
            why = f"again for {paid_by}"
            return replace(step(key, letters, f"{why} (best: {letters})"), public_why=why)

        self.steps = [
            step(role, self.letters, f"for {self.ability_name}" + (causes and f" ({causes})"))
        ]
        if again:
            self.steps.append(rethrow(f"{role}:skill", again, side.skill or "skill"))
        spends = xp_promised(play.pending, side.who)
        if len(spends) > len(best):
            raise SheetError(f"{self.name} has already spent XP on every die.", side.who)
        self.xp_steps = [
            rethrow(f"xp:{each.id}", letter, "1 XP")
            for each, letter in zip(spends, best, strict=False)
        ]
        play.objections.append(self._overspent)

    def tally(self) -> Tally:
        total = certain(self.added)
        for step in self.steps + self.xp_steps:
            waiting = self.play.peek(step) is None
            more = stones.successes(step.letters, self.ability) if waiting else None
            total = plus(total, more or certain(self._successes([step])))
        return total

    @property
    def score(self) -> int:
        return self._successes(self.steps + self.xp_steps) + self.added

    @property
    def working(self) -> str:
        if self.steps[0] in self.play.skipped:
            return f"{self.name}: no throw" + (f", {self.added} skill" if self.added else "")
        terms = [f"{self._successes(self.steps[:1])} {self.ability_name}"]
        terms += [f"{self.added} skill"] if self.added else []
        terms += [f"{self._successes(self.steps[1:])} thrown again"] if self.steps[1:] else []
        terms += [f"{self._successes(self.xp_steps)} from XP"] if self.xp_steps else []
        return f"{self.name}: {' + '.join(terms)}" + (f" = {self.score}" if terms[1:] else "")

    @property
    def effects(self) -> tuple[Effect, ...]:
        if not (self.sheet and self.xp_steps):
            return ()
        return (Effect(self.sheet.id, "xp", -len(self.xp_steps)),)

    def _overspent(self, table: BaseTable) -> str:
        if not self.sheet:
            return ""
        sheet, spent = StonesSheet.required(table.sheet(self.sheet.id)), len(self.xp_steps)
        return f"{sheet.name} spent {spent} XP but had {sheet.xp}." if sheet.xp < spent else ""

    def _successes(self, steps: list[Step]) -> int:
        return sum(die.face == self.ability for step in steps for die in self.play.peek(step) or ())

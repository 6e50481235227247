"""What a spell does to its targets once the casting dice are settled."""

from collections.abc import Mapping
from dataclasses import replace

from rules import challenges, combat
from rules.challenges import Hand, shields, skulls
from rules.faces import Counts, Die
from rules.limits import MOST_DICE, RuleError
from rules.magic.formulas import fill_in, shown, work_out
from rules.magic.spells import Spell, values_of
from rules.odds import Odds, certain, plus
from rules.outcome import Effect, Outcome
from rules.sentences import quote, say
from rules.table.engine.steps import Step
from rules.table.hero.cast_request import Cast
from rules.table.hero.dice import FACES
from rules.table.hero.requests import Side
from rules.table.hero.side import Hero, HeroPlay, Turn


class Spellwork:
    def __init__(self, play: HeroPlay, spell: Spell, caster: Hero, request: Cast) -> None:
        self.play, self.spell, self.caster = play, spell, caster
        self.form = form = spell.form(play.settings.backlash)
        self.rules = combat.spell_combat(play.settings.combat)
        self.scoring = skulls(caster.trained(spell.name))
        if form.kind == "attack":
            self.scoring = combat.attack_scoring(self.rules, caster.power)
        if form.kind == "challenge" and not request.targets:
            raise RuleError(f"{spell.name} needs a target to challenge.")
        sides = request.targets or ((Side(name="The target"),) if form.needs_hit else ())
        self.targets = [Hero(play, side, f"Target {n}") for n, side in enumerate(sides, 1)]
        self.defences = [self._defence(target) for target in self.targets]
        if self._extra(request.dice).step.dice == MOST_DICE:
            raise RuleError(f"{spell.name} would attack with more than {MOST_DICE} dice.")

    def odds(self, kept: tuple[Die, ...], to_throw: int) -> tuple[Odds, ...]:
        """For each target, supposing that any attack roll hits."""
        if self.form.kind == "effect":
            return ()
        if self.form.kind == "damage":
            damage = combat.attack_odds(
                self.rules, self.form.damage_tally(to_throw, kept), certain(0)
            )
            return (replace(damage, title=self.spell.name),)
        scores = plus(certain(self.scoring.score(Counts.of(kept))), self.scoring.tally(to_throw))
        scores = plus(scores, self._extra(len(kept) + to_throw).tally())
        return tuple(
            replace(
                combat.attack_odds(self.rules, scores, turn.tally())
                if self.form.kind == "attack"
                else challenges.challenge_odds(scores, turn.tally()),
                title=f"At {turn.step.name}",
            )
            for turn in self.defences
            if turn
        )

    def outcome(self, dice: tuple[Die, ...]) -> Outcome:
        values = values_of(dice)
        extra = self.play.throw(self._extra(len(dice)).step)
        hand = Hand(self.caster.name, Counts.of(dice + extra), self.scoring)
        parts = [
            self._on_target(target, defence, hand, values)
            for target, defence in zip(self.targets, self.defences, strict=True)
        ]
        # A row with a condition is told with each target that gains it.
        rows = [row for row in self.form.rows_for(values) if not (row.condition and parts)]
        texts = [
            fill_in(each, values) for each in (self.form.text, *(r.text for r in rows)) if each
        ]
        described = [quote("described", text) for text in texts]
        verdicts = [sentence for part in parts for sentence in part.sentences]
        working = [line for part in parts for line in part.working]
        amount = sum(part.amount for part in parts)
        if self.form.kind == "damage":
            damage, sums = self.form.damage(values), shown(self.form.amount, values)
            working.insert(
                0, f"{damage} damage" if sums == str(damage) else f"{sums} = {damage} damage"
            )
            if not parts:
                verdicts, amount = [say("damage", "{damage} damage.", damage=damage)], damage
        if self.form.kind == "attack" and not parts:
            dice_shown = hand.scoring.working(hand.counts)
            verdicts, amount = [say("attack", "an attack of {dice}.", dice=dice_shown)], hand.score
        notes = self.caster.specials(self.rules, hand) if self.form.kind == "attack" else ()
        return Outcome.of(
            "",
            *(verdicts or described or [say("nothing", "nothing happens.")]),
            working=working,
            amount=amount,
            effects=(effect for part in parts for effect in part.effects),
        ).with_remarks(
            *(described if verdicts else ()), *notes, *(n for part in parts for n in part.remarks)
        )

    def _extra(self, dice: int) -> Turn:
        extra = min(work_out(self.form.extra_dice or "0", {"dice": dice}), MOST_DICE)
        why = f"more for {self.spell.name}, not from the magic pool"
        return self.caster.turn_at(self.caster.asked("extra", extra, why), self.scoring)

    def _defence(self, target: Hero) -> Turn | None:
        if self.form.kind == "attack":
            return target.defence(self.rules, self.spell.name)
        if self.form.kind == "challenge":
            scoring = shields(target.trained(self.spell.name))
            return target.turn(f"to resist {self.spell.name}", scoring, self.form.against)
        return None

    def _block(self, target: Hero, defence: Turn, hand: Hand) -> Hand | None:
        """A challenge has a margin, and so has an attack whose rows go by it."""
        by_margin = hand.score and any(row.when == "margin" for row in self.form.rows)
        if self.form.kind == "challenge" or by_margin:
            return defence.hand()
        return target.block(
            defence, lambda: combat.attack_odds(self.rules, certain(hand.score), defence.tally())
        )

    def _on_target(
        self, target: Hero, defence: Turn | None, hand: Hand, values: Mapping[str, int]
    ) -> Outcome:
        if self.form.needs_hit:
            why = f"did {self.spell.name} hit {target.name}?"
            question = Step(f"hit:{target.role}", None, "Game master", 0, why, FACES)
            if self.play.choose(replace(question, options=("hit", "miss"))).option == "miss":
                return Outcome.of("miss", say("missed", "{name} is missed.", name=target.name))
        outcome = Outcome.of("hit")
        if defence:
            block = self._block(target, defence, hand)
            values = {**values, "margin": hand.score - (block.score if block else 0)}
            if block is None:
                outcome = combat.undefended(self.rules, hand, target.name)
            elif self.form.kind == "attack":
                outcome = combat.attack(self.rules, hand, block)
                outcome = outcome.with_remarks(*target.specials(self.rules, block))
            else:
                outcome = challenges.challenge(hand, block)
            outcome = replace(outcome, working=(f"{target.name}: {outcome.working[0]}",))
        elif self.form.kind == "damage":
            result, harm = combat.judge_attack(self.rules, self.form.damage(values), 0)
            outcome = Outcome.of(
                result, combat.harm_words(self.rules, target.name, harm), amount=harm
            )
        words = [sentence.within("{}.") for sentence in outcome.sentences]
        effects = [*target.harmed(self.rules, outcome.amount)] if outcome.result == "hit" else []
        for row in self.form.rows_for(values) if outcome.result in ("hit", "win") else ():
            if row.condition or row.when == "margin":
                text = fill_in(row.text, values)
                words.append(say("affected", "{name}: {text}", name=target.name, text=text))
            if row.condition and target.sheet:
                condition = fill_in(row.condition, values)
                effects.append(Effect(target.sheet.id, "condition", condition=condition))
        return Outcome.of(
            outcome.result, *words, working=outcome.working, amount=outcome.amount, effects=effects
        ).with_remarks(*outcome.remarks)

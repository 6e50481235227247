"""What a spell does to its targets once the casting dice are settled."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules import challenges, combat
from rules.challenges import Hand, shields, skulls
from rules.effects import Change, points
from rules.faces import Counts, Die
from rules.formulas import fill_in, shown, work_out
from rules.limits import MOST_DICE, MOST_POINTS, RuleError
from rules.magic.spells import Spell, SpellRow
from rules.odds import Odds, certain, plus, weigh
from rules.outcome import Outcome
from rules.sentences import Sentence, quote, say
from rules.table.engine.steps import Step
from rules.table.hero.cast_request import Cast
from rules.table.hero.dice import FACES
from rules.table.hero.effects import apply_change, healed, with_dice
from rules.table.hero.requests import Side
from rules.table.hero.side import Hero, HeroPlay, ScoredStep

Values = Mapping[str, int]

_NOUNS = {"damage": "damage", "heal": "healing"}


class Spellwork:
    """`early` are the extra dice of an attack, if they were thrown with the magic ones."""

    def __init__(self, play: HeroPlay, spell: Spell, caster: Hero, request: Cast) -> None:
        self.play, self.spell, self.caster = play, spell, caster
        self.form = form = spell.form(play.settings.backlash)
        self.rules = play.settings.rules
        self.scoring = skulls(caster.trained(spell.name))
        self.early: tuple[Die, ...] = ()
        if form.kind == "attack":
            self.scoring = combat.attack_scoring(self.rules, caster.power)
        if form.kind == "challenge" and not request.targets:
            raise RuleError(f"{spell.name} needs a target to challenge.")
        sides = request.targets or ((Side(name="The target"),) if form.needs_hit else ())
        self.targets = [Hero(play, side, f"Target {n}") for n, side in enumerate(sides, 1)]
        self.defences = [self._defence(target) for target in self.targets]
        self.saves = [self._save(target) if request.targets else None for target in self.targets]
        if self.extra(request.dice).step.dice == MOST_DICE:
            raise RuleError(f"{spell.name} would attack with more than {MOST_DICE} dice.")

    def extra(self, dice: int) -> ScoredStep:
        extra = min(work_out(self.form.extra_dice or "0", {"dice": dice}), MOST_DICE)
        why = f"more for {self.spell.name}, not from the magic pool"
        step = self.caster.asked("extra", 0 if self.early else extra, why)
        return self.caster.scored_at(step, self.scoring)

    def odds(self, kept: tuple[Die, ...], to_throw: int) -> Iterable[Odds]:
        """For each target, as it is asked for, supposing that any attack roll hits."""
        if self.form.kind not in ("attack", "challenge"):
            need = self.form.shields_to_save(len(kept) + to_throw)
            saves = tuple(_fails(each, need) for each in self.saves if each)
            if saves or self.form.kind != "damage":
                return saves
            tally = self.form.damage_tally(to_throw, kept, self.play.settings.magic_pips)
            if not tally:
                return ()
            damage = combat.attack_odds(self.rules, tally, certain(0))
            return (replace(damage, title=self.spell.name),)
        scored = certain(self.scoring.score(Counts.of(kept + self.early)))
        scores = plus(scored, self.scoring.tally(to_throw))
        scores = plus(scores, self.extra(len(kept) + to_throw).tally())
        return (
            replace(
                combat.attack_odds(self.rules, scores, each.tally())
                if self.form.kind == "attack"
                else challenges.challenge_odds(scores, each.tally()),
                title=f"At {each.step.name}",
            )
            for each in self.defences
            if each
        )

    def changes(self, values: Values) -> list[Change]:
        return [*self.form.effects, *self.form.rows_for(values)]

    def described(self, values: Values) -> list[Sentence]:
        """A row with a condition is told with each target that gains it, and so not here."""
        changes = [c for c in self.changes(values) if not (self.targets and _told_with_target(c))]
        texts = (self.form.text, *(change.text for change in changes))
        return [quote("described", fill_in(text, values)) for text in texts if text]

    def outcome(self, dice: tuple[Die, ...], values: Values) -> Outcome:
        extra = self.early + self.play.throw(self.extra(len(dice)).step)
        hand = Hand(self.caster.name, Counts.of(dice + extra), self.scoring)
        total, sums = self._amount(values)
        parts = [
            self._on_target(*target, hand, values, total)
            for target in zip(self.targets, self.defences, self.saves, strict=True)
        ]
        verdicts = [sentence for part in parts for sentence in part.sentences]
        working = [*sums, *(line for part in parts for line in part.working)]
        amount, kind = sum(part.amount for part in parts), self.form.kind
        if kind in ("damage", "heal") and not parts:
            verdicts = [say(kind, "{damage} {noun}.", damage=total, noun=_NOUNS[kind])]
            amount = total
        if kind == "attack" and not parts:
            dice_shown = hand.scoring.working(hand.counts)
            verdicts, amount = [say("attack", "an attack of {dice}.", dice=dice_shown)], hand.score
        notes = self.caster.specials(hand) if kind == "attack" else ()
        effects = (effect for part in parts for effect in part.effects)
        outcome = Outcome.of("", *verdicts, working=working, amount=amount, effects=effects)
        return outcome.with_remarks(*notes, *(n for part in parts for n in part.remarks))

    def _amount(self, values: Values) -> tuple[int, list[str]]:
        """With its working. The caster throws any dice in it once, for all the targets."""
        if not self.form.amount:
            return 0, []
        written, noun = self.form.dealing(self.form.amount), _NOUNS[self.form.kind]
        thrown, working = with_dice(self.play, written, self.caster.someone, values, "amount")
        formula = thrown.harm or thrown.heal
        total, sums = points(formula, values), shown(formula, values)
        plain = f"{total} {noun}" if sums == str(total) else f"{sums} = {total} {noun}"
        return total, working or [plain]

    def _defence(self, target: Hero) -> ScoredStep | None:
        if self.form.kind == "attack":
            return target.defence(self.spell.name)
        if self.form.kind == "challenge":
            scoring = shields(target.trained(self.spell.name))
            return target.scored(f"to resist {self.spell.name}", scoring, self.form.against)
        return None

    def _save(self, target: Hero) -> ScoredStep | None:
        """A sheet that lacks the stat, as a board game's monsters do, saves with its defence."""
        if not (stat := self.form.save):
            return None
        if target.sheet and target.sheet.dice_for(stat) is None:
            stat = "defence"
        step = target.step(f"to save against {self.spell.name}", stat)
        scoring = shields(target.trained(self.spell.name))
        return target.scored_at(replace(step, key=f"save:{target.role}"), scoring)

    def _on_target(
        self,
        target: Hero,
        defence: ScoredStep | None,
        save: ScoredStep | None,
        hand: Hand,
        values: Values,
        amount: int,
    ) -> Outcome:
        if self.form.needs_hit:
            why = f"did {self.spell.name} hit {target.name}?"
            question = Step(f"hit:{target.role}", None, "Game master", 0, why, FACES)
            if self.play.choose(replace(question, options=("hit", "miss"))).option == "miss":
                return Outcome.of("miss", say("missed", "{name} is missed.", name=target.name))
        if defence:
            outcome, blocked = self._opposed(target, hand, defence)
            values = {**values, "margin": hand.score - blocked}
        else:
            outcome = self._unopposed(target, amount)
        if save and outcome.result in ("hit", "win"):
            outcome = self._after_save(target, save, outcome, values)
        reached = outcome.result in ("hit", "win")
        changes = [each for each in self.changes(values) if each.on in (None, "targets")]
        parts = [self._apply(each, n, target, values) for n, each in enumerate(changes) if reached]
        own = self.form.dealing(str(min(outcome.amount, MOST_POINTS)))
        dealt = apply_change(self.play, own, [target.someone], values, f"dealt:{target.role}")
        return Outcome.of(
            outcome.result,
            *(sentence.within("{}.") for sentence in outcome.sentences),
            *(sentence for part in parts for sentence in part.sentences),
            working=(*outcome.working, *(line for part in parts for line in part.working)),
            amount=outcome.amount,
            effects=(effect for part in (dealt, *parts) for effect in part.effects),
        ).with_remarks(*outcome.remarks)

    def _opposed(self, target: Hero, hand: Hand, defence: ScoredStep) -> tuple[Outcome, int]:
        """With the score against it. Rows that go by the margin need that thrown."""
        if self.form.kind == "challenge":
            block = defence.hand()
            outcome, blocked = challenges.challenge(hand, block), block.score
        else:
            by_margin = hand.score > 0 and any(row.when == "margin" for row in self.form.rows)
            outcome, blocked = target.defend(hand, defence, by_margin, final=not self.form.save)
        return replace(outcome, working=(f"{target.name}: {outcome.working[0]}",)), blocked

    def _unopposed(self, target: Hero, amount: int) -> Outcome:
        if self.form.kind == "damage":
            return combat.harmed(self.rules, target.name, amount)
        if self.form.kind == "heal":
            return Outcome.of("hit", healed(target.name, amount), amount=amount)
        return Outcome.of("hit")

    def _after_save(self, target: Hero, save: ScoredStep, hit: Outcome, values: Values) -> Outcome:
        thrown = challenges.against_number(save.hand(), self.form.shields_to_save(values["dice"]))
        working = (*hit.working, f"{target.name} saves: {thrown.working[0]}")
        result, amount, sentences = hit.result, hit.amount, list(hit.sentences)
        if thrown.result == "success":
            amount = {"none": 0, "half": amount // 2, "all": amount}[self.form.saved_damage]
            amount *= self.form.kind in ("attack", "damage")
            result, sentences = "saved", [say("saves", "{name} saves", name=target.name)]
            sentences += [combat.harm_words(self.rules, target.name, amount)] if amount else []
        elif not sentences:
            sentences = [say("fails", "{name} fails to save", name=target.name)]
        saved = Outcome.of(result, *sentences, working=working, amount=amount)
        return saved.with_remarks(*hit.remarks)

    def _apply(self, change: Change, number: int, target: Hero, values: Values) -> Outcome:
        told = _told_with_target(change)
        outcome = apply_change(
            self.play, change, [target.someone], values, f"effect:{target.role}:{number}", told
        )
        text = fill_in(change.text, values)
        words = [say("affected", "{name}: {text}", name=target.name, text=text)] if told else []
        return Outcome.of(
            "", *words, *outcome.sentences, working=outcome.working, effects=outcome.effects
        )


def _told_with_target(change: Change) -> bool:
    if not (isinstance(change, SpellRow) and change.on in (None, "targets")):
        return False
    # A text cannot tell of a condition that may be thrown off at once.
    silent = change.escape or (not change.text and (change.rounds or change.has_rule))
    return bool(change.condition or change.when == "margin") and not silent


def _fails(save: ScoredStep, need: int) -> Odds:
    def judge(scored: int, needed: int) -> tuple[str, int]:
        result, margin = challenges.judge_test(scored, needed)
        return "hit" if result == "failure" else "miss", margin

    odds = weigh(judge, save.tally(), certain(need), ("hit", "miss"), "margin of the save")
    return replace(odds, title=f"At {save.step.name}")

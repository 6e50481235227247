"""What the preview of pasted spells shows."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from device.game.visibility import TableView
from device.web.play.hero.spell_accounts import Account, account
from device.web.play.hero.spellbook import whole_book
from rules.effects import effect_words
from rules.formulas import each_formula
from rules.magic.adapting import PERIL_RULES, SPELL_RULES
from rules.magic.describing import as_formulas
from rules.magic.drafts import Pasted
from rules.magic.spells import Spell
from rules.pastes import Line
from rules.sentences import counted


@dataclass(frozen=True)
class Shown:
    """A `spell`, the `words` of some other row, or else a line that is neither."""

    lines: Sequence[Line]
    kind: str = ""
    key: str = ""
    answer: str = ""
    rules: dict[str, str] = field(default_factory=dict)
    spell: Spell | None = None
    account: Account | None = None
    replaces: str = ""
    joins: bool = False
    words: str = ""
    rule: str = ""

    @property
    def question(self) -> Line | None:
        return next((line for line in self.lines[:1] if line.question), None)

    @property
    def place(self) -> str:
        first, last = self.lines[0].number, self.lines[-1].number
        return f"Lines {first} to {last}" if self.lines[1:] else f"Line {first}"


def summary(pasted: Pasted) -> str:
    """Such as "6 spells, 1 school, 2 questions to answer"."""
    book, questions = pasted.book, len(pasted.paste.questions) if pasted.paste else 0
    marked = sum(bool(each.doubt) for each in book.spells)
    parts = [counted(len(book.spells), "spell")]
    parts += [counted(len(book.schools), "school")] if book.schools else []
    parts += [f"{marked} to check"] if marked else []
    parts += [f"{counted(questions, 'question')} to answer"] if questions else []
    return ", ".join(parts)


def shown(pasted: Pasted, view: TableView, dice: int, answers: dict[str, str]) -> list[Shown]:
    """In the order of the paste."""
    found, above = list[Shown](), ""
    for draft in {each.key: each for each in pasted.drafts}.values():
        each = Shown(draft.lines, draft.kind, draft.key, answers.get(draft.key, ""))
        if isinstance(draft.read, Spell):
            found.append(_spell(replace(each, joins=above == "spell"), draft.read, view, dice))
        else:
            words, rule = each_formula(draft.read.text, as_formulas(dice)), effect_words(draft.read)
            rules = (
                _menu(PERIL_RULES, rule, each.answer) if draft.kind in ("mishap", "doom") else {}
            )
            found.append(replace(each, words=words, rule=rule, rules=rules))
        above = draft.kind
    if not pasted.paste:
        return found
    used = {line.key for each in found for line in each.lines}
    found += [Shown([line]) for line in pasted.paste.lines if line.key not in used]
    return sorted(found, key=lambda each: each.lines[0].number)


def _spell(each: Shown, spell: Spell, view: TableView, dice: int) -> Shown:
    book, told = whole_book(view), account(spell, view.settings.backlash, dice, dice)
    rules = _menu(SPELL_RULES, told.rule, each.answer) if each.lines else {"": "Add it"}
    whose = "your" if book.is_own(spell.name) else "the built-in"
    replaces = whose if book.has(spell.name) else ""
    rules |= {"skip": "Leave it out"}
    return replace(each, spell=spell, account=told, replaces=replaces, rules=rules)


def _menu(sentences: Sequence[str], rule: str, answer: str) -> dict[str, str]:
    first = "As it was pasted" if answer else "Change its rule…" if rule else "Add a rule…"
    return {"": first, "text": "Only the text", **{each: each for each in sentences}}

"""`skulltray spells`: check a spellbook or a pasted list."""

import json
from typing import TextIO

import click

from rules import RuleError
from rules.formulas import each_formula
from rules.magic.adapting import unadapted
from rules.magic.books import MOST_BYTES
from rules.magic.describing import as_formulas, mechanics, row_words
from rules.magic.drafts import Pasted, read_pasted
from rules.magic.spells import Spell
from rules.sentences import counted
from rules.table import MOST_MAGIC_DICE


@click.command()
@click.argument("file", type=click.File(encoding="utf-8-sig"))
@click.option(
    "--dice",
    type=click.IntRange(1, MOST_MAGIC_DICE),
    metavar="N",
    help="Work the numbers out for a cast with N dice.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each spell.")
@click.option("--lines", is_flag=True, help="Print what each line and column was taken for.")
def spells(file: TextIO, dice: int | None, as_json: bool, lines: bool) -> None:
    """Check a TOML spellbook or a list of GLoG spells, and show how each is read."""
    pasted = _read(file)
    book, paste = pasted.book, pasted.paste
    for draft in pasted.drafts:
        if isinstance(draft.read, Spell) and not lines:
            told = _told(draft.read, dice, from_toml=not paste)
            school = next((s.name for s in book.schools if draft.read.name in s.spells), "")
            more = {"school": school, "lines": [each.number for each in draft.lines]}
            click.echo(json.dumps(told | more) if as_json else _for_a_person(told))
    if paste and lines and as_json:
        click.echo(json.dumps(paste.account()))
    elif paste:
        for column in paste.columns:
            use = column.question or column.choices[column.use]
            click.echo(f"Column {column.number}, “{column.text}”: {use}", err=not lines)
        for line in paste.lines:
            if lines or line.question or not line.use.startswith("the spell "):
                said = f"Line {line.number}, {line.question or line.use}"
                click.echo(f"{said.rstrip('.')}: {line.text}", err=not lines)
    perils = [book.perils, *(each.perils for each in book.schools)]
    counts = {
        "school": len(book.schools),
        "cantrip": sum(len(each.cantrips) for each in book.schools),
        "mishap": sum(len(each.mishaps) for each in perils),
        "doom": sum(len(each.dooms) for each in perils),
        "question": len(paste.questions) if paste else 0,
    }
    found = [counted(len(book.spells), "spell")]
    found += [counted(n, noun) for noun, n in counts.items() if n]
    if marked := sum(bool(spell.doubt) for spell in book.spells):
        found.append(f"{marked} to check")
    click.echo(f"{', '.join(found)}.", err=True)


def _read(file: TextIO) -> Pasted:
    try:
        text = file.read(MOST_BYTES + 1)
        if len(text) > MOST_BYTES or "\0" in text:
            raise RuleError(f"expected UTF-8 text of up to {MOST_BYTES:,} bytes.")
        if not text.strip():
            raise RuleError("it is empty; expected spells, such as “Name: text” a line.")
        return read_pasted(text)
    except UnicodeDecodeError:
        raise click.ClickException(f"{file.name} is not UTF-8 text: save it as that.") from None
    except RuleError as error:
        raise click.ClickException(f"{file.name}: {error}") from None


def _told(spell: Spell, dice: int | None, from_toml: bool) -> dict[str, str]:
    """`text` is all that the spell says, and `rule` what the table does for it on hero dice."""
    numbers, form = as_formulas(dice), unadapted(spell).hero
    labels = {"range": spell.range, "target": spell.target, "duration": spell.duration}
    reach = {label: each_formula(words, numbers) for label, words in labels.items()}
    rule = " ".join(mechanics(form, numbers))
    text = [
        rule if from_toml else "",
        each_formula(form.text, numbers),
        *(row_words(row, "targets", numbers) for row in form.rows),
    ]
    if given := [f"{label[0].upper()}: {words}" for label, words in reach.items() if words]:
        text.append(f"({' '.join(given)})")
    whole = " ".join(" ".join(text).split())
    return {"name": spell.name, "text": whole, **reach, "rule": rule, "doubt": spell.doubt}


def _for_a_person(told: dict[str, str]) -> str:
    rule = f" → {told['rule']}" if told["rule"] not in told["text"] else ""
    doubt = f" [check: {told['doubt']}]" if told["doubt"] else ""
    return f"{told['name']}: {told['text']}{rule}{doubt}"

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
    help="Work the numbers out for a cast with so many dice.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each spell.")
def spells(file: TextIO, dice: int | None, as_json: bool) -> None:
    """Check a TOML spellbook or a list of GLoG spells, and show how each is read."""
    pasted = _read(file)
    for spell in pasted.spells:
        told = _told(spell, dice, pasted.from_toml)
        click.echo(json.dumps(told) if as_json else _for_a_person(told))
    for line in pasted.left_out:
        click.echo(f"Not taken as a spell: {line}", err=True)
    tables = {"mishap": pasted.perils.mishaps, "doom": pasted.perils.dooms}
    found = [counted(len(pasted.spells), "spell")]
    found += [counted(len(rows), noun) for noun, rows in tables.items() if rows]
    if marked := sum(bool(spell.doubt) for spell in pasted.spells):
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

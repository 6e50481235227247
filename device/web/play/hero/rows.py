"""The chips that pick a side of a hero-dice request."""

from dataclasses import replace

from device.game.characters import Character
from device.web.play.choices import Chip, ChipRow, Chooser, mark
from rules.table import HERO, HeroSheet, same_name

COMBAT_STATS = ("attack", "defence")
# Chips for a bare number of dice. A box takes any larger pool.
_MOST_BESIDE_SHEETS, _MOST_ALONE = 6, 12


def readable_sheets(chooser: Chooser) -> list[HeroSheet]:
    return [HeroSheet.required(each.sheet) for each in chooser.actors(HERO) if each.sheet]


def stat_rows(chooser: Chooser, acting: bool) -> list[ChipRow]:
    rows = [
        ChipRow(each.name, {"": chips}, each.id, mark(each), aside=not each.standing)
        for each in (*chooser.sides(HERO, acting), *chooser.aside(HERO, acting))
        if (chips := [_stat_chip(each, stat) for stat in _stats(chooser, each)])
    ]
    return [*rows, *_dice_rows(chooser, acting, {} if acting else {"name": "Opponent"})]


def fighter_rows(chooser: Chooser, stat: str, acting: bool) -> list[ChipRow]:
    chips = [
        Chip(
            c.name,
            {"who": c.id},
            _dice(c, stat) or mark(c),
            c.id,
            chosen=acting and c.id == chooser.actor,
        )
        for c in chooser.sides(HERO, acting)
    ]
    aside = [Chip(c.name, {"who": c.id}, mark(c), c.id) for c in chooser.aside(HERO, acting)]
    rows = [ChipRow("", {"": chips}), ChipRow("", {"": aside}, aside=True)]
    bare, box = _dice_rows(chooser, acting, {})
    if not acting and chooser.view.settings.rules.monster_defence:
        as_hero = bare.lines[""]
        bare, box = _dice_rows(chooser, acting, {"monster": True})
        bare = replace(bare, lines={"Blocks as a monster": bare.lines[""], "As a hero": as_hero})
    return [*(row for row in rows if row.lines[""]), bare, box]


def everyone_row(chooser: Chooser, stats: bool = True) -> list[ChipRow]:
    """All the heroes who are on their feet, with each stat that they all have."""
    party = [c for c in chooser.actors(HERO) if not c.monster]
    if len(party) < 2:
        return []
    first, *others = party
    also = [each.id for each in others]
    shared = [s for s in _stats(chooser, first) if all(_dice(each, s) for each in others)]
    chips = [
        Chip(stat or "Everyone", {"side": {"who": first.id, "stat": stat}, "also": also})
        for stat in (shared if stats else [""])
    ]
    return [ChipRow("Everyone" if stats else "", {"": chips})] if chips else []


def within(field: str, rows: list[ChipRow]) -> list[ChipRow]:
    """The same rows, for a pick that fills in the whole request and not just its `field`."""
    return [
        replace(
            row,
            lines={
                label: [replace(chip, value={field: chip.value}) for chip in chips]
                for label, chips in row.lines.items()
            },
            number=row.number and f"{field}.{row.number}",
        )
        for row in rows
    ]


def _dice_rows(chooser: Chooser, acting: bool, more: dict[str, object]) -> list[ChipRow]:
    anyone = chooser.targets(HERO)
    own = acting and any(each.id == chooser.by for each in chooser.actors(HERO))
    most = _MOST_BESIDE_SHEETS if anyone else _MOST_ALONE
    counts = sorted({*range(1, most + 1), chooser.landed if acting else 1} - {0})
    side = {"who": chooser.by if own else None, **more}
    chips = [Chip(str(n), side | {"dice": n}) for n in counts]
    return [
        ChipRow("Or a number of dice" if anyone else "Number of dice", {"": chips}),
        ChipRow("", {"": [Chip("That many", side)]}, number="dice"),
    ]


def _stats(chooser: Chooser, character: Character) -> list[str]:
    """Without its sheet, a character is offered the table's stats and any it was seen to use."""
    usual = list(chooser.view.settings.stats)
    if character.sheet:
        sheet = HeroSheet.required(character.sheet)
        own, usual = list(sheet.stats), [name for name in usual if sheet.dice_for(name) is not None]
    else:
        own = chooser.view.names_used(character.id)
    listed = (*COMBAT_STATS, *usual)
    return usual + [name for name in own if not any(same_name(name, each) for each in listed)]


def _stat_chip(character: Character, stat: str) -> Chip:
    return Chip(stat, {"who": character.id, "stat": stat}, _dice(character, stat), character.id)


def _dice(character: Character, stat: str) -> str:
    """As its conditions leave them, with the names of those."""
    sheet = HeroSheet.required(character.sheet) if character.sheet else None
    if not sheet or (dice := sheet.dice_for(stat)) is None:
        return ""
    pool, causes = sheet.with_conditions(dice, stat)
    return f"{max(0, pool)} ({causes})" if causes else str(dice)

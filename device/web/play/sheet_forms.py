"""What a character's form starts out with, so that a name is all that a new one needs."""

from device.web.play.choices import COMBAT_STATS
from rules.table import HeroSheet, Settings, Sheet, StonesSheet
from rules.table.sheets import same_name

_USUAL_STAT = 2


def blank_sheet(settings: Settings, monster: bool) -> Sheet:
    if settings.game == "stones":
        return StonesSheet("", monster=monster)
    return HeroSheet("", monster=monster, body=2 if monster else 6)


def stats_to_edit(sheet: Sheet, settings: Settings) -> dict[str, int | None]:
    """The sheet's stats, and those of the table that it lacks."""
    if not isinstance(sheet, HeroSheet):
        return {}
    usual = (*COMBAT_STATS, *settings.stats)
    lacking = [name for name in usual if not any(same_name(name, own) for own in sheet.stats)]
    return {**sheet.stats, **dict.fromkeys(lacking, None if sheet.id else _USUAL_STAT)}

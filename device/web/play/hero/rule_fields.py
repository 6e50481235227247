"""The settings that a table of hero dice is offered."""

from device.game.visibility import TableView
from device.web.play.features import features_of
from device.web.play.fields import Choice, Field, Names, Tick, only
from rules.board_games import BOARD_GAMES

_BACKLASHES = {
    "matches": "Matches: any equal faces",
    "shields": "Shields: equal shields only",
    "specials": "Specials: one a mishap, two a doom",
    "spell": "Spell: only what each spell says",
    "pips": "Pips: classic GLoG on ordinary dice",
    "feedback": "Feedback: equal numbers hurt the caster",
    "match-picks": "Match picks: a pair's number is the mishap",
}
_PIP_DICE = {
    "faces": "Count as the game's dice",
    "totals": "Show their total, to move",
    "auto": "Total, once symbol dice are in play",
}


def rule_fields(view: TableView) -> tuple[list[Field], list[Field]]:
    """The game's own, and those that mix it with another."""
    settings, has = view.settings, features_of(view)
    combats = {name: f"{each.title}: {each.rule}" for name, each in BOARD_GAMES.items()}
    combat = Choice("Combat", "combat", settings.combat, combats)
    trapped = "In a battle, only one trapped unit is lost"
    own = only(
        (not has.box, combat),
        (settings.rules.battles, Tick(trapped, "one_trapped_unit", settings.one_trapped_unit)),
        (has.magic, Choice("Backlash", "backlash", settings.backlash, _BACKLASHES)),
        (
            not (has.box and has.box.marks) or settings.pip_dice != "faces",
            Choice("Pip dice in the tray", "pip_dice", settings.pip_dice, _PIP_DICE),
        ),
        (not has.box or settings.stats, Names("Stats", "stats", settings.stats)),
    )
    boxed = Tick("Only the words, fields and buttons of its box", "board_game", settings.board_game)
    return own, only((has.box, combat), (True, boxed))

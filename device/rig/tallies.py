"""The dice that the camera has seen thrown, for testing their fairness."""

from itertools import islice

from device.game import Game, history

_MOST_THROWS = 20_000


def camera_dice(game: Game, tonight: bool) -> list[tuple[str, str]]:
    """Each die's mark and face, as corrected. Dice that are still in doubt are left out."""
    entries = game.now.view(master=True).entries() if tonight else history.throws(game, master=True)
    return [
        (die.mark, die.face)
        for entry in islice(entries, _MOST_THROWS)
        if entry.source == "camera"
        for die in entry.dice
        if die.status == "sure"
    ]

"""How the dice were entered, for someone who did not see it."""

from device.game.entries import Entry

_SOURCES = {
    "camera": "Read by the camera",
    "photo": "Read from a photo",
    "typed": "Typed in",
    "software": "Software dice",
    "demo": "Demo dice",
}


def entered(throw: Entry) -> str:
    """A die that a person added to a picture's has no place in it."""
    added = throw.picture and any(die.counts and not die.spot for die in throw.dice)
    return _SOURCES[throw.source] + (", with a die added by hand" if added else "")

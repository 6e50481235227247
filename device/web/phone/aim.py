"""What the camera phone is told about its view."""

from statistics import median
from typing import Any

from calibration.dice.examples import clear_dice
from calibration.tray.picture_checks import Aspect, PictureCheck, check_pictures
from models.pixels import Image
from rules.sentences import counted
from vision import Tray

_DARK = 40
_NO_DICE = "No dice are in view. Put a few in the tray, to check the aim."
_TOO_DARK = "The picture is too dark. Add a lamp, and see that nothing covers the lens."
# Calibration's advice is for a lens that turns.
_BLURRED = "The dice are blurred. Wipe the lens, and raise the phone a little."


def aim_report(picture: Image) -> dict[str, Any]:
    """The dice that were found, as shares of the picture's width, and each check."""
    height, width = picture.shape[:2]
    dice = clear_dice(picture)
    found = f"{counted(len(dice), 'die', 'dice')} in view." if dice else _NO_DICE
    checks = [{"name": "Dice", "good": bool(dice), "words": found}]
    if dice:
        tray = Tray(width, height, median(die.size for die in dice))
        checks += map(_as_json, check_pictures([(picture, dice)], tray))
    elif picture[::8, ::8].max(axis=2).mean() < _DARK:
        checks.append(_as_json(PictureCheck(Aspect.LIGHT, False, _TOO_DARK)))
    places = [{"x": d.x / width, "y": d.y / width, "size": d.size / width} for d in dice]
    return {"dice": places, "checks": checks}


def _as_json(check: PictureCheck) -> dict[str, object]:
    words = _BLURRED if check.name is Aspect.FOCUS and not check.good else check.words
    return {"name": check.name.value, "good": check.good, "words": words}

"""Marks a reading on its picture."""

import cv2

from models.pixels import Image
from vision.reading import Reading

_FACE_COLOURS = {"skull": (80, 80, 255), "shield": (255, 190, 70), "special": (60, 215, 255)}
_OTHER_COLOUR = (140, 230, 140)
_DOUBT_COLOUR = (255, 90, 255)
_DARK = (20, 20, 20)
_FONT = cv2.FONT_HERSHEY_DUPLEX


def annotated(image: Image, reading: Reading) -> Image:
    """A copy with each die ringed and named. A doubtful one has a double ring and a "?"."""
    marked = image.copy()
    for die in reading.dice:
        colour = _FACE_COLOURS.get(die.face, _OTHER_COLOUR) if die.sure else _DOUBT_COLOUR
        centre, line = (round(die.x), round(die.y)), max(1, round(die.size / 24))
        for share in (0.68,) if die.sure else (0.68, 0.84):
            cv2.circle(marked, centre, round(die.size * share), _DARK, line + 2, cv2.LINE_AA)
            cv2.circle(marked, centre, round(die.size * share), colour, line, cv2.LINE_AA)
        # OpenCV's fonts have only ASCII.
        label = die.mark.encode("ascii", "replace").decode() + ("" if die.sure else " ?")
        scale, weight = max(0.35, die.size / 110), max(1, line // 2)
        (width, height), below = cv2.getTextSize(label, _FONT, scale, weight)
        left = max(0, min(centre[0] - width // 2, marked.shape[1] - width))
        base = max(height + 2, round(die.y - die.size * 0.62))
        cv2.rectangle(
            marked, (left - 2, base - height - 3), (left + width + 2, base + below), _DARK, -1
        )
        cv2.putText(marked, label, (left, base), _FONT, scale, colour, weight, cv2.LINE_AA)
    return marked

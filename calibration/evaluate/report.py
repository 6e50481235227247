"""A score as one self-contained web page."""

import base64
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import cv2
from jinja2 import Environment, PackageLoader, StrictUndefined

from calibration.evaluate.score import Pair, Score
from vision import read_photo
from vision.photos import encode_jpeg

_MOST_PICTURES = 1000
_PICTURE_SIDE = 160
_PICTURE_IN_DICE = 2.2


def score_report(score: Score, title: str) -> str:
    """Reads the photos that have mistakes again, and so may raise `PhotoError`."""
    pairs = [pair for photo in score.photos for pair in photo.pairs]
    confusion = Counter(
        (p.label.mark if p.label else None, p.die.mark if p.die else None) for p in pairs
    )
    labelled = sorted({label for label, _ in confusion if label})
    mistakes = list(islice(_mistakes(score), _MOST_PICTURES))
    pages = Environment(
        loader=PackageLoader("calibration.evaluate"),
        autoescape=True,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    return pages.get_template("report.html").render(
        score.as_json(),
        title=title,
        confusion=confusion,
        labelled=labelled,
        read=sorted({*labelled, *(mark for _, mark in confusion if mark)}),
        mistakes=mistakes,
        not_shown=sum(not pair.right for pair in pairs) - len(mistakes),
        picture_side=_PICTURE_SIDE,
    )


def _mistakes(score: Score) -> Iterator[tuple[str, str, str]]:
    """Each in words, with the name of its photo and a JPEG in base 64."""
    for scored in score.photos:
        if scored.exact:
            continue
        photo = read_photo(scored.photo.path)
        for pair in scored.pairs:
            if pair.right:
                continue
            cut = photo.pixels
            if place := pair.place:
                longest = max(photo.pixels.shape)
                span = round(min(max(_PICTURE_IN_DICE * place.size / photo.scale, 8), longest))
                middle = place.x / photo.scale, place.y / photo.scale
                cut = cv2.getRectSubPix(photo.pixels, (span, span), middle)
            jpeg = base64.b64encode(encode_jpeg(cut, _PICTURE_SIDE, 80)).decode()
            yield mistake_in_words(pair), scored.photo.path.name, jpeg


def mistake_in_words(pair: Pair) -> str:
    truth = f"the {pair.label.mark}" if pair.label else "no die"
    if pair.place:
        truth += f" at {pair.place.x:.0f}, {pair.place.y:.0f}"
    if not pair.die:
        return f"{truth} was missed"
    return f"{truth} was read as {pair.die.mark}" + ("" if pair.die.sure else " (unsure)")

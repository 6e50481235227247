"""A score as one self-contained web page."""

import base64
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import islice

import cv2

from calibration.evaluate.score import Pair, Score
from vision import read_photo
from vision.photos import encode_jpeg

_MOST_PICTURES = 1000
_PICTURE_SIDE = 160
_PICTURE_IN_DICE = 2.2

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ font: 16px/1.4 system-ui, sans-serif; max-width: 64rem; margin: auto; padding: 1rem }}
dl, .mistakes {{ display: flex; flex-wrap: wrap; gap: 1rem 2rem }}
dd {{ margin: 0; font-size: 2rem; font-weight: 700 }}
.wide {{ overflow-x: auto }}
table {{ border-collapse: collapse }}
th, td {{ border: 1px solid #ccc; padding: .25rem .5rem; text-align: center }}
.right {{ background: #dff0df }}
.wrong {{ background: #ffd9d4; font-weight: 700 }}
figure {{ margin: 0; width: 160px; overflow-wrap: anywhere }}
small {{ display: block; color: #555 }}
</style>
<h1>{title}</h1>
<p>{photos} photos and {dice} dice: {wrong} wrong, {missed} missed and {phantoms} phantom.</p>
<dl>
<div><dt>Dice right<dd>{dice_right:.1%}</div>
<div><dt>Exact photos<dd>{exact:.1%}</div>
<div><dt>Asked<dd>{asked:.1%}</div>
<div><dt>Silently wrong<dd>{silently_wrong:.1%}</div>
</dl>
<h2>Confusion</h2>
<p>Each row is a label, and each column what was read there.</p>
<div class="wide"><table>{table}</table></div>
<h2>Mistakes</h2>
<div class="mistakes">{mistakes}</div>
</html>
"""


def score_report(score: Score, title: str) -> str:
    """Reads the photos that have mistakes again, and so may raise `PhotoError`."""
    pairs = [pair for photo in score.photos for pair in photo.pairs]
    figures = list(islice(_figures(score), _MOST_PICTURES))
    if (more := sum(not pair.right for pair in pairs) - len(figures)) > 0:
        figures.append(f"<p>And {more} more.</p>")
    mistakes = "\n".join(figures) or "<p>None.</p>"
    return _PAGE.format(
        title=escape(title), table=_table(pairs), mistakes=mistakes, **score.as_json()
    )


def _table(pairs: list[Pair]) -> str:
    counts = Counter(
        (p.label.mark if p.label else None, p.die.mark if p.die else None) for p in pairs
    )
    labelled = sorted({label for label, _ in counts if label})
    read = sorted({*labelled, *(mark for _, mark in counts if mark)})
    heads = "".join(f'<th scope="col">{escape(mark)}' for mark in read)
    rows = [f'<tr><td>{heads}<th scope="col"><i>missed</i>']
    for label in (*labelled, None):
        cells = [f'<tr><th scope="row">{escape(label) if label else "<i>no die</i>"}']
        for mark in (*read, None):
            count, kind = counts[label, mark], "right" if label == mark else "wrong"
            cells.append(f'<td class="{kind}">{count}' if count else "<td>")
        rows.append("".join(cells))
    return "\n".join(rows)


def _figures(score: Score) -> Iterator[str]:
    for scored in score.photos:
        if scored.exact:
            continue
        photo = read_photo(scored.photo.path)
        for pair in scored.pairs:
            if pair.right or not (place := pair.label or pair.die):
                continue
            longest = max(photo.pixels.shape)
            span = round(min(max(_PICTURE_IN_DICE * place.size / photo.scale, 8), longest))
            middle = place.x / photo.scale, place.y / photo.scale
            cut = cv2.getRectSubPix(photo.pixels, (span, span), middle)
            jpeg = base64.b64encode(encode_jpeg(cut, _PICTURE_SIDE, 80)).decode()
            yield (
                f'<figure><img src="data:image/jpeg;base64,{jpeg}" alt="" width="{_PICTURE_SIDE}">'
                f"<figcaption>{escape(mistake_in_words(pair))}"
                f"<small>{escape(scored.photo.path.name)}</small></figcaption></figure>"
            )


def mistake_in_words(pair: Pair) -> str:
    place = next(f"at {each.x:.0f}, {each.y:.0f}" for each in (pair.label, pair.die) if each)
    truth = f"the {pair.label.mark}" if pair.label else "no die"
    if not pair.die:
        return f"{truth} {place} was missed"
    return f"{truth} {place} was read as {pair.die.mark}" + ("" if pair.die.sure else " (unsure)")

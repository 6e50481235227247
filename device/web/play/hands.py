"""A throw as the page shows it: a tile for each die, the counts, and what needs a look."""

from dataclasses import dataclass

from device.game.entries import Entry, ShownDie
from device.web.play.games import GAME_PAGES
from rules.faces import SYMBOLS, UNKNOWN
from rules.numbered import NUMBER, SHAPES, shape_name
from vision import Doubt

# These have an icon each, and are counted even when no die shows them.
DRAWN = tuple(map(str, SYMBOLS))
_ABILITIES = {face for page in GAME_PAGES.values() for face in page.faces} - {*DRAWN}


def hue(face: str) -> str:
    """The class that gives a face its colour."""
    if face in _ABILITIES:
        return f"ability-{face.lower()}"
    return face if face in (*DRAWN, UNKNOWN) else "other"


@dataclass(frozen=True)
class Tile:
    """It shows its `icon` or else its `letters`, and `corner` in a small circle.

    A numbered die is drawn in its `shape`, with that named in a `caption`.
    """

    hue: str
    status: str
    icon: str
    letters: str
    corner: str
    shape: str = ""
    caption: str = ""


def tile_of(face: str, name: str, mark: str = "", status: str = "sure") -> Tile:
    corner = (mark[:2] if mark.isdigit() else "") + ("?" if status == "doubtful" else "")
    # A question mark would ask for a look at a die that nobody needs to know.
    letters = "" if face == UNKNOWN else name[:3]
    return Tile(hue(face), status, face if face in DRAWN else "", letters, corner)


def shaped_tile(shape: str, letters: str, status: str = "sure", named: bool = False) -> Tile:
    drawing, caption = shape if shape in SHAPES else "d-other", shape if named else ""
    return Tile(drawing, status, "", letters, "?" if status == "doubtful" else "", drawing, caption)


def is_number(entry: Entry, die: ShownDie) -> bool:
    """Whether it is shown as its number, and not as its face."""
    return die.face == NUMBER or (entry.by_number and die.mark.isdigit())


def die_name(entry: Entry, die: ShownDie) -> str:
    if not is_number(entry, die):
        return die.name
    return f"{die.mark} on a {shape_name(die.shape)}" if die.shape else die.mark


def die_tile(entry: Entry, die: ShownDie) -> Tile:
    """A die thrown for its number shows only that. One whose side is unclear is doubtful."""
    status = die.status if die.side_sure or not die.counts else "doubtful"
    if is_number(entry, die) and die.shape:
        return shaped_tile(die.shape, die.mark, status, named=True)
    if is_number(entry, die):
        return tile_of("", die.mark, "", status)
    return tile_of(die.face, die.name, die.mark, status)


def tiles_of(entry: Entry, side: int | None = None) -> list[tuple[int, str, Tile]]:
    """Each die of one side or of both, with its place in the throw and its words."""
    tiles = []
    for index, die in enumerate(entry.dice):
        words = f"Die {index + 1}: {die_name(entry, die)}"
        if die.status != "sure":
            words += f", {die.status.replace('-', ' ')}"
        if side in (None, die.side):
            tiles.append((index, words, die_tile(entry, die)))
    return tiles


@dataclass(frozen=True)
class Count:
    """`style` and `name_style` are classes. With an `icon`, the name is mostly unseen."""

    face: str
    number: int
    name: str
    style: str
    icon: str = ""
    name_style: str = ""


def counts_of(entry: Entry, side: int | None = None) -> list[Count]:
    """Of one side, or of the whole throw. A face whose count is not known is left out."""
    dice = [die for die in entry.dice if die.counts and side in (None, die.side)]
    dice = [die for die in dice if not is_number(entry, die)]
    if entry.by_number and not dice:
        return []
    faces = [die.face for die in dice]
    others = {die.face: die.name for die in dice if die.face not in (*DRAWN, UNKNOWN)}
    only_others = others and not {*faces} & {*DRAWN}
    drawn = [face for face in DRAWN if face in (entry.told or (() if only_others else DRAWN))]
    unseen = "unseen" if entry.names.get("special", "special") == "special" else "unseen own-word"
    counts = []
    for face in drawn:
        style, name = face if face in faces else f"{face} none", entry.names.get(face, face)
        counts.append(Count(face, faces.count(face), name, style, face, unseen))
    return counts + [Count(f, faces.count(f), others[f], hue(f)) for f in sorted(others)]


def total_label(entry: Entry) -> str:
    """Empty where there is no total to show, or where a roll's verdict gives the one to go by."""
    if entry.total is None or entry.kind == "numbers" or (entry.request and not entry.by_number):
        return ""
    only_d6 = all(die.face != NUMBER for die in entry.dice if die.counts)
    return "Move" if entry.by_number and only_d6 and not entry.request else "Total"


@dataclass(frozen=True)
class Look:
    """`maybe_no_die` is the place of the only doubtful die, if it may be no die at all."""

    words: str
    maybe_no_die: int | None = None


def look_at(entry: Entry) -> Look:
    doubts = [(n, die.spot) for n, die in enumerate(entry.dice) if die.status == "doubtful"]
    match doubts:
        case [(index, spot)] if spot:
            phantom = index if spot.doubt_code is Doubt.MAYBE_NOT_A_DIE else None
            return Look(f"Tap the ringed die if it is wrong: {spot.doubt}.", phantom)
    match list({spot.doubt if spot else "" for _, spot in doubts}):
        case [shared] if shared:
            return Look(f"Tap any ringed die that is wrong: {shared}.")
    return Look("Tap any ringed die that is wrong.")

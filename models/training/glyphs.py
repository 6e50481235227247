"""Gathers the outside artwork for training scenes: icons, letters, textures and real ink."""

import io
import json
import re
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import resvg_py
import skimage.data
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont

from models.pixels import Floats, Image
from models.scenes.artwork import Artwork
from models.scenes.stamps import centred
from models.training.pictures import gather_backdrops, gather_fonts, gather_things

INK_SOURCE = "heroquest-faces"

_ICON_PACKAGES = {
    "fa6-solid": "1.2.4",
    "fluent-emoji-high-contrast": "1.2.6",
    "game-icons": "1.2.4",
    "ion": "1.2.7",
    "lucide": "1.2.164",
    "material-symbols": "1.2.98",
    "mdi": "1.2.3",
    "ph": "1.2.2",
    "ri": "1.2.10",
    "tabler": "1.2.46",
    # These add only skulls, shields and bursts in other hands.
    "bx": "1.2.3",
    "bxs": "1.2.3",
    "emojione-monotone": "1.2.1",
    "foundation": "1.2.1",
    "healthicons": "1.2.13",
    "hugeicons": "1.2.35",
    "icon-park-outline": "1.2.4",
    "icon-park-solid": "1.2.4",
    "la": "1.2.1",
    "majesticons": "1.2.5",
    "memory": "1.2.2",
    "mingcute": "1.2.8",
    "pixelarticons": "1.2.9",
    "raphael": "1.2.1",
    "whh": "1.2.0",
}
_GLYPHS_FROM = {"fa6-solid": 400, "game-icons": 700, "mdi": 400, "tabler": 400}
_FONT_PACKAGE = "dejavu-fonts-ttf@2.37.3"
_FONTS = ("DejaVuSans-Bold", "DejaVuSans", "DejaVuSerif-Bold")
_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ?&%#+=abdefghkmrtyΔΣΩΨΦΠЖЯБДЮ♠♣♥♦★☆▲△□◆☾✚✖✓➜"
_PAIRS = ("+1", "-1", "+2", "x2", "II", "IV", "Qu", "Th", "An")
_TEXTURES = (
    *("astronaut", "brick", "camera", "chelsea", "coffee", "coins", "grass", "gravel"),
    *("hubble_deep_field", "immunohistochemistry", "page", "rocket", "text"),
)
_SYMBOL_ICONS = {
    "skull": r"skull(-2)?(-(and-)?crossbones)?(-(outline|sharp|bold|fill|light|thin|line))?"
    r"|(broken|chewed|crowned|dread|happy|harry-potter|piece|pirate|surprised|"
    r"diablo|horned|sharped-teeth|leaky)-skull|skull-(crack|crossed-bones|mask)",
    "shield": r"shield(-(blank|cat|dog|halved|half|outline|sharp|cross|crown|star|sun|"
    r"sword|bold|checkered|chevron|fill|light|thin|line|filled))?|(bordered|"
    r"checked|cross|dragon|edged|griffin|rosa|templar|trident|slashed|eye)-shield",
    "burst": r"burst|collision|spiky-explosion",
}
# These would be taught as "some other mark" while looking just like a built-in one.
_LOOKALIKES = re.compile(
    r"skull|skelet|death|shield|burst|explo|dice|domino|dots|circle|record|point|ellipsis|grip|"
    r"braille|exclam|square|stop|dialpad|apps|drag|grain|blur|security|certificate|brightness"
)


def _member(spec: str, name: str, cache: Path) -> bytes:
    archive = cache / (re.sub("[/@]", "-", spec.lstrip("@")) + ".tgz")
    if not archive.exists():
        subprocess.run(["npm", "pack", "--silent", spec], cwd=cache, check=True)
    with tarfile.open(archive) as package:
        member = package.extractfile(f"package/{name}")
        if member is None:
            raise FileNotFoundError(f"{spec} has no {name}")
        return member.read()


def _icons(collection: str, cache: Path) -> dict[str, str]:
    spec = f"@iconify-json/{collection}@{_ICON_PACKAGES[collection]}"
    data = json.loads(_member(spec, "icons.json", cache))
    icons = {}
    for name, icon in sorted(data["icons"].items()):
        side = max(icon.get(key, data.get(key, 16)) for key in ("width", "height"))
        icons[name] = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" '
            f'width="128" height="128">{icon["body"]}</svg>'
        )
    return icons


def _rasterised(svg: str) -> Image:
    png = bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
    return centred(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)[..., 3])


def _letters(cache: Path) -> Iterator[Image]:
    for name in _FONTS:
        font = ImageFont.truetype(io.BytesIO(_member(_FONT_PACKAGE, f"ttf/{name}.ttf", cache)), 90)
        plain = [(text, False) for text in (*_CHARACTERS, *_PAIRS)]
        for text, underlined in plain + [(text, True) for text in "MNWZ"]:
            sheet = PillowImage.new("L", (200, 200))
            pen = ImageDraw.Draw(sheet)
            pen.text((100, 125), text, 255, font, anchor="ms")
            if underlined:
                pen.rectangle((68, 134, 132, 141), 255)
            yield centred(np.asarray(sheet))


def _turns(glyph: Image) -> Floats:
    small = cv2.GaussianBlur(cv2.resize(glyph, (24, 24), interpolation=cv2.INTER_AREA), (0, 0), 0.6)
    matrices = [cv2.getRotationMatrix2D((11.5, 11.5), angle, 1) for angle in range(0, 360, 15)]
    rows = np.array([cv2.warpAffine(small, m, (24, 24)).ravel() for m in matrices], np.float32)
    rows -= rows.mean(1, keepdims=True)
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def _distinct(glyphs: list[Image]) -> list[Image]:
    """Without those that are a plain dot, or an earlier one turned."""
    dot = cv2.circle(np.zeros((96, 96), np.uint8), (48, 48), 46, (255,), -1)
    seen = np.zeros((len(glyphs) + 1, 24 * 24), np.float32)
    seen[0] = _turns(dot)[0]
    kept: list[Image] = []
    for glyph in glyphs:
        turns = _turns(glyph)
        if (seen[: len(kept) + 1] @ turns.T).max() < 0.93:
            kept.append(glyph)
            seen[len(kept)] = turns[0]
    return kept


def _ink(close_up: Path) -> Image:
    """The dark drawing in the middle of a photo of one side."""
    grey = cv2.imdecode(np.fromfile(close_up, np.uint8), cv2.IMREAD_COLOR)[..., 2]
    grey = cv2.resize(grey, (128, 128), interpolation=cv2.INTER_AREA)
    middle = cv2.circle(np.zeros_like(grey), (64, 64), 54, (255,), -1)
    return centred(cv2.min(middle, np.clip((135.0 - grey) * 5, 0, 255).astype(np.uint8)))


def gather_artwork(close_ups: Path | None, cache: Path) -> Artwork:
    cache.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    glyphs = list(_letters(cache))
    drawn: dict[str, list[Image]] = {mark: [] for mark in _SYMBOL_ICONS}
    used: set[str] = set()
    for collection in _ICON_PACKAGES:
        icons = _icons(collection, cache)
        for mark, pattern in _SYMBOL_ICONS.items():
            drawn[mark] += [_rasterised(icons[n]) for n in icons if re.fullmatch(pattern, n)]
        names = [n for n in icons if n.isalpha() and n not in used and not _LOOKALIKES.search(n)]
        chosen = rng.permutation(names)[: _GLYPHS_FROM.get(collection, 0)].tolist()
        used.update(chosen)
        glyphs += [_rasterised(icons[name]) for name in chosen]
    symbols = {mark: [icons, icons] for mark, icons in drawn.items()}
    if close_ups:
        for mark in ("skull", "shield", "black-shield"):
            symbols.setdefault(mark, []).append([_ink(close_ups / f"{mark}.jpg")])
    textures = [getattr(skimage.data, name)() for name in _TEXTURES]
    backdrops = [np.dstack([t] * 3) if t.ndim == 2 else t[..., ::-1].copy() for t in textures]
    backdrops += gather_backdrops(cache)
    return Artwork(_distinct(glyphs), symbols, backdrops, gather_things(cache), gather_fonts(cache))

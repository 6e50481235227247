"""The games that the page offers."""

from device.web.play.game_page import GamePage
from device.web.play.hero import HERO_PAGE
from device.web.play.stones import STONES_PAGE

GAME_PAGES = {page.name: page for page in (HERO_PAGE, STONES_PAGE)}


def page_with_dice(kind: str) -> GamePage:
    return next(page for page in GAME_PAGES.values() if kind in page.sides)

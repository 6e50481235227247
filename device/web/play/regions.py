"""The parts of each view that change as the game goes on, as HTML."""

from dataclasses import replace
from datetime import UTC, datetime

from flask import Flask

from device.game.presets import bestiary
from device.web.play.games import GAME_PAGES
from device.web.play.rooms import rooms_of
from device.web.play.screen import screen_of
from device.web.site import Site
from rules.table import Settings

_EVERYWHERE = ("faces", "notices", "turn", "prompt", "verdict", "trays", "party", "news")
VIEWS = {
    "player": (*_EVERYWHERE, "seat", "dock"),
    "master": (*_EVERYWHERE, "desk", "rooms", "dock"),
    "shared": (*_EVERYWHERE, "invitation"),
}


def regions_of(view: str, app: Flask, here: Site) -> dict[str, str]:
    """Needs no request, since streams outlive theirs. Everyone on a view gets the same."""
    gap = view == "master" and here.game.now.after_a_long_gap(datetime.now(UTC))
    return here.streams.shared((view, gap), lambda: _render(view, app, here, gap))


def _render(view: str, app: Flask, here: Site, gap: bool) -> dict[str, str]:
    now = here.game.now
    table = now.view(master=view == "master")
    game = GAME_PAGES[table.settings.game]
    context = {
        "view": view,
        "table": table,
        "master": table.master,
        "after_a_long_gap": gap,
        "unchanged": here.fragments[view].for_one_render(),
        "trouble": now.trouble,
        "settings": table.settings,
        "game": game,
        "screen": screen_of(table),
        "camera": here.watcher.status,
        "demo_can_stop": not here.watcher.home.demo,
        "demo_plays": here.intake.demo_after is None,
        "face_names": table.face_names,
        "campaign": now.campaign,
        "joined": here.joined,
        "addresses": here.addresses,
        "rooms": rooms_of(table),
        "bestiary": bestiary(table),
        "is_new": replace(table.settings, sides=None, dice_set="") == Settings(),
        "advice": game.advice(table.settings, here.intake),
    }
    templates = {name: app.jinja_env.get_template(f"live/{name}.html") for name in VIEWS[view]}
    return {name: template.render(context).strip() for name, template in templates.items()}

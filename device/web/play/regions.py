"""The parts of each view that change as the game goes on, as HTML."""

from flask import Flask

from device.game.visibility import looks, sheets_for
from device.web.play.screen import dice_advice, screen_of
from device.web.site import Site

_EVERYWHERE = ("notices", "prompt", "verdict", "trays", "party", "news")
VIEWS = {
    "player": (*_EVERYWHERE, "seat", "dock"),
    "master": (*_EVERYWHERE, "desk", "dock"),
    "shared": _EVERYWHERE,
}


def regions_of(view: str, app: Flask, here: Site) -> dict[str, str]:
    """Needs no request, since streams outlive theirs. Everyone on a view gets the same."""
    return here.streams.shared(view, lambda: _render(view, app, here))


def _render(view: str, app: Flask, here: Site) -> dict[str, str]:
    now, master = here.game.now, view == "master"
    context = {
        "view": view,
        "master": master,
        "evening": now.number,
        "trouble": now.trouble,
        "settings": now.table.settings,
        "sheets": sheets_for(now.table, master),
        "looks": looks,
        "screen": screen_of(now, master),
        "flags": now.table.flags if master else (),
        "undoable": now.evening.undoable if master else None,
        "camera": here.intake.watcher.status,
        "demo_can_stop": here.intake.demo_can_stop,
        "advice": dice_advice(now.table, here.intake),
    }
    templates = {name: app.jinja_env.get_template(f"live/{name}.html") for name in VIEWS[view]}
    return {name: template.render(context).strip() for name, template in templates.items()}

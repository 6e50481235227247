"""The parts of each view that change as the game goes on, as HTML."""

from datetime import UTC, datetime

from flask import Flask

from device.game.presets import bestiary
from device.watcher import State, Status
from device.web.play.between_fights import suggestions
from device.web.play.camera_notice import CameraNotice, demo_notice, fault_notice, no_camera_notice
from device.web.play.desk import desk_of
from device.web.play.emblems import emblems_of
from device.web.play.features import features_of
from device.web.play.figures import figures_of
from device.web.play.games import GAME_PAGES
from device.web.play.next_throw import next_throw
from device.web.play.party import party_of
from device.web.play.results import results_of
from device.web.play.rooms import rooms_of
from device.web.play.screen import Screen, screen_of
from device.web.play.turn import turn_card
from device.web.play.welcome import welcome_of
from device.web.site import Site

_EVERYWHERE = ("faces", "notices", "turn", "figures", "prompt", "verdict", "trays", "news")
VIEWS = {
    "player": (*_EVERYWHERE, "party", "seat", "dock"),
    "master": (*_EVERYWHERE, "party", "welcome", "desk", "prepare", "setup", "dock"),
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
    camera, screen = here.watcher.status, screen_of(table)
    welcome = welcome_of(here.game, table, camera, here.skipped) if table.master else None
    advised = table.master and camera.state != State.NO_CAMERA
    acting = view != "shared"
    context = {
        "view": view,
        "table": table,
        "master": table.master,
        "after_a_long_gap": gap,
        "unchanged": here.fragments[view].for_one_render(),
        "trouble": now.trouble,
        "warnings": here.warnings.copy() if table.master else {},
        "settings": table.settings,
        "game": game,
        "has": features_of(table),
        "screen": screen,
        "acting": acting,
        "turn": turn_card(table, acting),
        "figures": figures_of(table, acting) if table.fight or not acting else [],
        "suggestions": suggestions(table, idle=not (screen.latest or table.queue)),
        "next": next_throw(table, screen, camera, acting),
        "results": results_of(table, screen, camera, acting),
        "party": party_of(table),
        "emblems": emblems_of(table.characters),
        "camera": camera,
        "camera_notice": _camera_notice(view, here, camera, screen, welcomed=bool(welcome)),
        "welcome": welcome,
        "desk": desk_of(table, camera) if table.master else None,
        "face_names": table.face_names,
        "campaign": now.campaign,
        "joined": here.joined,
        "addresses": here.addresses,
        "rooms": rooms_of(table),
        "bestiary": bestiary(table),
        "advice": game.advice(table.settings, here.intake) if advised else "",
    }
    templates = {name: app.jinja_env.get_template(f"live/{name}.html") for name in VIEWS[view]}
    return {name: template.render(context).strip() for name, template in templates.items()}


def _camera_notice(
    view: str, here: Site, camera: Status, screen: Screen, welcomed: bool
) -> CameraNotice | None:
    if camera.demo and camera.state != State.PAUSED:
        plays, can_stop = here.intake.demo_after is None, not here.watcher.home.demo
        return demo_notice(camera, view == "master", plays, can_stop)
    if camera.state != State.NO_CAMERA:
        return fault_notice(camera, view == "master")
    playing = bool(screen.latest or screen.prompt or here.game.now.table.fight)
    brief = playing or "camera" in here.skipped
    return None if welcomed else no_camera_notice(camera, view, screen.prompt, brief)

"""The app factory."""

from flask import Flask
from jinja2 import StrictUndefined

from device.web import access, errors, filters
from device.web.api import table, throws
from device.web.limits import MAX_JSON_BYTES
from device.web.play import pages, panels
from device.web.play.games import GAME_PAGES, page_with_dice
from device.web.setup import camera, dice, lesson, offer, tray, wifi
from device.web.site import Site

_AREAS = (access, errors, filters, throws, table, pages, panels, dice, lesson, offer, tray)


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_JSON_BYTES
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals.update(games=GAME_PAGES, page_with_dice=page_with_dice)
    app.extensions["skulltray"] = site
    for area in (*_AREAS, camera, wifi):
        app.register_blueprint(area.blueprint)
    return app

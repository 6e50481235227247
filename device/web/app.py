"""The app factory."""

from flask import Flask
from jinja2 import StrictUndefined

from device.game.presets import preset_of, presets
from device.web import access, errors, filters
from device.web.api import campaigns, table, throws
from device.web.limits import MAX_JSON_BYTES
from device.web.play import hands, pages, panels, preparing, rolls, things
from device.web.play.games import GAME_PAGES, page_with_dice
from device.web.play.hero import spell_routes
from device.web.play.party import carried, sheet_card
from device.web.play.photo_marks import marked_photo
from device.web.play.told import told_of
from device.web.play.undo import undo_tools
from device.web.setup import camera, dice, lesson, offer, tray, wifi
from device.web.site import Site
from rules.effects import COMMON_CONDITIONS, Change
from rules.stones import STONES

_COMMON = (access, errors, filters)
_API = (throws, table, campaigns)
_PLAY = (pages, panels, preparing, things, spell_routes)
_SETUP = (dice, lesson, offer, tray, camera, wifi)


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_JSON_BYTES
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.jinja_env.globals.update(games=GAME_PAGES, page_with_dice=page_with_dice)
    app.jinja_env.globals.update(undo_tools=undo_tools)
    app.jinja_env.globals.update(presets=presets, preset_of=preset_of, stones=STONES)
    # The live page is rendered outside any request, where `site()` is not to be had.
    app.jinja_env.globals.update(offering=site.offering)
    app.jinja_env.globals.update(common_conditions=COMMON_CONDITIONS, no_effect=Change())
    app.jinja_env.globals.update(hands=hands, rolls=rolls, marked_photo=marked_photo)
    app.jinja_env.globals.update(carried=carried, sheet_card=sheet_card, told_of=told_of)
    app.extensions["skulltray"] = site
    for area in (*_COMMON, *_API, *_PLAY, *_SETUP):
        app.register_blueprint(area.blueprint)
    return app

"""The app factory."""

from flask import Flask
from jinja2 import StrictUndefined

from device.web import (
    access,
    api_table,
    api_throws,
    dice_page,
    errors,
    filters,
    lesson_page,
    pages,
    panels,
    tray_page,
)
from device.web.limits import MAX_JSON_BYTES
from device.web.site import Site

_AREAS = (access, errors, filters, api_throws, api_table, pages, panels)
_WORKSHOP = (dice_page, lesson_page, tray_page)


def create_app(site: Site) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_JSON_BYTES
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "undefined": StrictUndefined}
    app.extensions["skulltray"] = site
    for area in (*_AREAS, *_WORKSHOP):
        app.register_blueprint(area.blueprint)
    return app

"""The player's page for a friend who is elsewhere: their own requests have a button for a photo."""

from flask import Blueprint, current_app, render_template
from markupsafe import Markup

from device.web.play.regions import regions_of
from device.web.site import site

blueprint = Blueprint("seat", __name__)


@blueprint.get("/seat")
def page() -> str:
    # Jinja escaped these when it rendered them.
    regions = {
        name: Markup(html) for name, html in regions_of("player", current_app, site()).items()
    }
    return render_template(
        "elsewhere/seat.html", view="player", regions=regions, addresses=site().addresses
    )

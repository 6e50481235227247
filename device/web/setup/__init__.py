"""The game master's pages for dice sets, teaching and the tray."""

from flask import Blueprint, render_template, request

from device.web.access import is_master, require_master


def master_blueprint(name: str, prefix: str, pages: tuple[str, ...] = ()) -> Blueprint:
    """Every route needs the PIN, and the views named in `pages` ask for it."""
    blueprint = Blueprint(name, __name__, url_prefix=prefix)

    @blueprint.before_request
    def _guard() -> str | None:
        if not is_master() and str(request.endpoint).rpartition(".")[2] in pages:
            return render_template("pin.html")
        require_master()
        return None

    return blueprint

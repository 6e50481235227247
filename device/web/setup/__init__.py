"""The game master's pages for dice sets, teaching and the tray."""

import inspect
from collections.abc import Callable
from typing import Any

from flask import Blueprint, render_template, request
from pydantic import create_model

from device.web.access import is_master, require_master
from device.web.bodies import Keyed, body


class MasterBlueprint(Blueprint):
    """Every route needs the PIN, and the views named in `pages` ask for it."""

    def __init__(self, name: str, prefix: str, pages: tuple[str, ...] = ()) -> None:
        super().__init__(name, __name__, url_prefix=prefix)
        self._pages = pages
        self.before_request(self._guard)

    def action(self, method: str, rule: str = "") -> Callable[[Callable[..., None]], None]:
        """A route that answers `{}`. The function's parameters are the fields of a `Keyed` body.

        Only a DELETE with no parameters needs no body.
        """

        def register(act: Callable[..., None]) -> None:
            parameters = inspect.signature(act).parameters
            fields: dict[str, Any] = {
                name: (each.annotation, ... if each.default is each.empty else each.default)
                for name, each in parameters.items()
                if name not in Keyed.model_fields
            }
            model = create_model(act.__name__, __base__=Keyed, **fields)

            def view() -> dict[str, str]:
                given = body(model) if parameters or method != "DELETE" else None
                act(**{name: getattr(given, name) for name in parameters})
                return {}

            self.add_url_rule(rule, act.__name__, view, methods=[method])

        return register

    def _guard(self) -> str | None:
        if not is_master() and str(request.endpoint).rpartition(".")[2] in self._pages:
            return render_template("pin.html")
        require_master()
        return None

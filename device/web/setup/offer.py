"""The game master's answer to the offer to learn unknown marks."""

from flask.blueprints import BlueprintSetupState
from pydantic import Field

from device.rig.lesson_files import Answer, Group
from device.web.bodies import Keyed, body
from device.web.setup import master_blueprint
from device.web.site import site

blueprint = master_blueprint("offer", "/master/offer")


class _Taking(Keyed):
    offer: str
    groups: dict[Group, Answer] = Field(default_factory=dict)
    save: bool = True


@blueprint.record
def _tell_templates(state: BlueprintSetupState) -> None:
    """The live page is rendered outside any request, where `site` is not to be had."""
    state.app.jinja_env.globals["offering"] = state.app.extensions["skulltray"].offering


@blueprint.post("")
def take() -> dict[str, str]:
    given = body(_Taking)
    site().offering.take(given.offer, given.groups, given.save)
    return {}


@blueprint.delete("")
def decline() -> dict[str, str]:
    site().offering.decline()
    return {}

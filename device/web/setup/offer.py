"""The game master's answer to the offer to learn unknown marks."""

from collections.abc import Mapping

from device.rig.lesson_files import Answer, Group
from device.web.setup import MasterBlueprint
from device.web.site import site

blueprint = MasterBlueprint("offer", "/master/offer")


@blueprint.action("POST")
def take(offer: str, groups: Mapping[Group, Answer] = {}, save: bool = True) -> None:
    site().offering.take(offer, groups, save)


@blueprint.action("DELETE")
def decline() -> None:
    site().offering.decline()

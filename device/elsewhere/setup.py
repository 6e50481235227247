"""The game master's page for the overlay, Discord, Foundry and a friend's seat."""

import ipaddress
from typing import Annotated

from flask import Blueprint, render_template, request
from pydantic import Field
from werkzeug.exceptions import BadGateway, BadRequest

from device.elsewhere.discord.poster import Poster
from device.elsewhere.discord.webhook import DiscordError
from device.elsewhere.foundry import FoundryAccess
from device.web import Addresses
from device.web.setup import MasterBlueprint
from device.web.site import site

PAGE = "/master/elsewhere"
_TAILSCALE = ipaddress.ip_network("100.64.0.0/10")

Address = Annotated[str, Field(max_length=400)]


def blueprint(poster: Poster, foundry: FoundryAccess) -> Blueprint:
    routes = MasterBlueprint("elsewhere_setup", PAGE, pages=("page",))

    @routes.get("")
    def page() -> str:
        addresses = site().addresses
        return render_template(
            "elsewhere/setup.html",
            # Another computer could not follow a link to localhost.
            table=addresses.by_number if addresses.reaches_phones else request.host_url,
            discord=poster,
            foundry=foundry,
            private=_private_address(addresses),
        )

    @routes.action("POST", "/discord")
    def test_discord(key: str, address: Address = "") -> None:
        try:
            poster.test(key, address)
        except ValueError as error:
            raise BadRequest(str(error)) from None
        except DiscordError as error:
            raise BadGateway(f"The test failed. {error}") from None

    @routes.action("DELETE", "/discord")
    def stop_discord() -> None:
        poster.turn_off()

    @routes.action("POST", "/foundry")
    def allow_foundry(address: Address) -> None:
        try:
            foundry.allow(address)
        except ValueError as error:
            raise BadRequest(str(error)) from None

    @routes.action("DELETE", "/foundry")
    def stop_foundry() -> None:
        foundry.turn_off()

    return routes


def _private_address(addresses: Addresses) -> str:
    """The table's address on Tailscale, if this machine is on it and the server listens there."""
    own = (address for _, address in addresses.interfaces() if address in addresses.names)
    found = next((each for each in own if ipaddress.ip_address(each) in _TAILSCALE), None)
    return f"http://{found}:{addresses.port}/seat" if found else ""

"""The page and the HTTP API."""

from device.web.addresses import Addresses
from device.web.app import create_app
from device.web.server import ListenError, listen, serving
from device.web.site import Site

__all__ = ["Addresses", "ListenError", "Site", "create_app", "listen", "serving"]

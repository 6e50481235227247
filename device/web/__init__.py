"""The page and the HTTP API."""

from device.web.addresses import Addresses as Addresses
from device.web.app import create_app as create_app
from device.web.server import ListenError as ListenError
from device.web.server import listen as listen
from device.web.server import serving as serving
from device.web.site import Site as Site

"""Serves the Foundry module ready to install, and lets one Foundry's pages read the feed."""

import io
import json
import re
import zipfile
from pathlib import Path
from typing import Literal

from flask import Blueprint, Response, request
from pydantic import BaseModel

from device.data_folder import StorageError, delete_file, write_file
from device.elsewhere.feed.routes import PATHS
from device.elsewhere.stored import load
from device.web import Site
from device.web.downloads import download

_MODULE = Path(__file__).with_name("module")
_ADDRESS = re.compile(
    r"(https?)://([a-z0-9._-]{1,253}|\[[0-9a-f:]{2,39}\])(?::([0-9]{1,5}))?([/?#].*)?"
)
_USUAL_PORTS = {"http": "80", "https": "443"}

blueprint = Blueprint("foundry", __name__, url_prefix="/foundry")


class _Kept(BaseModel):
    version: Literal[1] = 1
    origin: str


class FoundryAccess:
    """The one site, besides those of --allow-origin, whose pages may read the players' feed."""

    def __init__(self, path: Path, site: Site) -> None:
        self._path, self._site = path, site
        self.origin = self.trouble = ""
        try:
            kept = load(path, _Kept)
            self._open_to(kept.origin if kept else "")
        except StorageError as error:
            self.trouble = str(error)

    def allow(self, address: str) -> None:
        """`address` is that of any of Foundry's pages."""
        if not (found := _ADDRESS.fullmatch(address.strip().lower())):
            raise ValueError("Give Foundry's whole address, such as http://localhost:30000.")
        scheme, host, port, _ = found.groups()
        origin = f"{scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")
        write_file(self._path, _Kept(origin=origin).model_dump_json().encode())
        self._open_to(origin)

    def turn_off(self) -> None:
        delete_file(self._path)
        self._open_to("")

    def _open_to(self, origin: str) -> None:
        self.origin, self.trouble = origin, ""
        self._site.open_to |= dict.fromkeys(PATHS, origin)


@blueprint.get("/module.json")
def manifest() -> Response:
    return Response(_manifest(), mimetype="application/json")


@blueprint.get("/skulltray.zip")
def package() -> Response:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        zipped.writestr(zipfile.ZipInfo("module.json"), _manifest())
        for script in sorted(_MODULE.glob("*.js")):
            zipped.write(script, script.name)
    return download("skulltray.zip", file.getvalue(), "application/zip")


def _manifest() -> str:
    """The module finds the table by the address that it was installed from."""
    fields = json.loads((_MODULE / "module.json").read_text(encoding="utf-8"))
    here = f"{request.host_url}foundry"
    links = {"manifest": f"{here}/module.json", "download": f"{here}/skulltray.zip"}
    return json.dumps(fields | links, indent=2)

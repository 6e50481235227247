"""A script that does over real HTTPS what the camera phone's page does."""

import json
import secrets
import ssl
from contextlib import closing
from http.client import HTTPSConnection

from tests.support.processes import PATIENCE
from vision.photos import encode_jpeg


class ScriptedPhone:
    """It trusts only the certificate in the data `folder`, which must name 127.0.0.1."""

    def __init__(self, folder):
        kept = json.loads((folder / ".camera/pairing.json").read_bytes())
        self.port, self.code, self.key = kept["port"], kept["code"], secrets.token_hex(16)
        self.tls = ssl.create_default_context(cafile=folder / ".camera/certificate.pem")
        self.session, self.seconds = "", 0

    def ask(self, path, body=None, patience=PATIENCE):
        """The status, and the answer's bytes."""
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        line = HTTPSConnection("127.0.0.1", self.port, timeout=patience, context=self.tls)
        with closing(line):
            line.request("GET" if body is None else "POST", path, body, headers)
            response = line.getresponse()
            return response.status, response.read()

    def start(self):
        status, answer = self.ask("/start", json.dumps({"code": self.code or ""}))
        assert status == 200, answer
        self.session = json.loads(answer)["session"]

    def show(self, picture=None, seconds=1 / 15):
        """With no picture, it says that nothing has changed."""
        jpeg = b"" if picture is None else encode_jpeg(picture)
        self.seconds += seconds
        moments = f"{self.seconds:.3f}:{len(jpeg)}"
        status, answer = self.ask(f"/frames?session={self.session}&moments={moments}", jpeg)
        assert status == 200, answer

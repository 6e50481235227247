"""The first request that a camera phone makes."""

import json
import ssl
from contextlib import closing
from http.client import HTTPSConnection

from tests.contracts.frozen import load
from tests.contracts.servers import HOST, PATIENCE

PHONE_KEY = "0123456789abcdef" * 2


def start_phone(data, key, code=""):
    """The status that it gets from the server that is running on the folder `data`."""
    trusting = ssl.create_default_context(cafile=data / ".camera" / "certificate.pem")
    trusting.check_hostname, trusting.verify_flags = False, ssl.VERIFY_X509_PARTIAL_CHAIN
    port = load(data / ".camera" / "pairing.json")["port"]
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    with closing(HTTPSConnection(HOST, port, timeout=PATIENCE, context=trusting)) as connection:
        connection.request("POST", "/start", json.dumps({"code": code}), headers)
        with connection.getresponse() as response:
            return response.status

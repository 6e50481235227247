import io
import json
import zipfile
from dataclasses import replace

import pytest

from tests.support.elsewhere import hosting_elsewhere
from tests.support.hosting import dice, png

FOUNDRY = "http://localhost:30000"


def allow(caller, address):
    return caller.http.post("/master/elsewhere/foundry", json={"key": "k", "address": address})


def test_only_the_named_foundry_may_read_and_only_the_players_feed(tmp_path):
    def asked(path, origin=FOUNDRY, method="GET"):
        with host.master.http.open(path, method=method, headers={"Origin": origin}) as response:
            return response.status_code, response.headers.get("Access-Control-Allow-Origin")

    with hosting_elsewhere(tmp_path) as host:
        assert asked("/api/v1/feed") == (403, None)
        assert allow(host.player, FOUNDRY).status_code == 401
        assert allow(host.master, "HTTP://localhost:30000/game?x#y ").status_code == 200
    with hosting_elsewhere(tmp_path) as host:
        host.master.post("throws", counts={"skull": 1}, secret=True)
        assert asked("/api/v1/feed") == asked("/api/v1/feed/stream") == (200, FOUNDRY)
        assert asked("/api/v1/feed?after=1") == (410, FOUNDRY)
        assert (
            host.master.http.get("/api/v1/feed", headers={"Origin": FOUNDRY}).json["entries"] == []
        )
        assert asked("/api/v1/state") == asked("/api/v1/throws", method="POST") == (403, None)
        for other in ("http://localhost:30001", "https://other.example", "null", ""):
            assert asked("/api/v1/feed", other) == (403, None)
        host.master.http.delete("/master/elsewhere/foundry")
        assert asked("/api/v1/feed") == asked("/api/v1/feed", "") == (403, None)


def test_foundrys_address_is_kept_as_a_browser_sends_it(host, master):
    for address in ("*", "null", "localhost:30000", "http://a@b", "http://a b", "file:///x"):
        assert allow(master, address).status_code == 400
    allow(master, "https://Game.example:443/join")
    assert set(host.site.open_to.values()) == {"https://game.example"}


def test_the_module_installs_from_the_address_that_was_asked(player):
    table = "http://192.168.1.20:8000"
    manifest = player.http.get("/foundry/module.json", base_url=table).json
    assert manifest["manifest"] == f"{table}/foundry/module.json"
    with zipfile.ZipFile(io.BytesIO(player.http.get(manifest["download"]).data)) as package:
        assert json.loads(package.read("module.json")) == manifest
        assert set(manifest["esmodules"]) < set(package.namelist())


@pytest.mark.parametrize(
    "name", ["100.64.0.1", "100.127.255.254", "[fd7a:115c:a1e0::1]", "pi", "pi.tail1a2b.ts.net"]
)
def test_a_friend_on_tailscale_answers_with_a_photo_that_everyone_sees(host, player, name):
    headers = {"Host": f"{name}:8000", "Origin": f"http://{name}:8000", "X-Skulltray-Key": "k"}
    player.ask("test", side={"name": "Ana", "dice": 2}, need=1)
    host.camera.in_photos = dice("skull shield")
    assert player.http.post("/api/v1/photos", data=png(), headers=headers).status_code == 200
    (entry,) = player.get("feed")["entries"]
    for page in ("/live/shared/now", "/live/overlay/now"):
        assert entry["throw"]["picture"]["url"] in player.http.get(page).text


def test_tailscales_funnel_and_names_like_its_own_are_refused(host, player):
    funnel = {"Tailscale-Funnel-Request": "?1"}
    for headers in (
        {"Host": "pi.tail1a2b.ts.net"} | funnel,
        {"Host": "100.64.0.1"} | funnel,
        {"Host": "pi.ts.net.example"},
        {"Host": "pits.net"},
        {"Host": "pi.tail1a2b.ts.net", "Origin": "https://other.tail9.ts.net"},
    ):
        assert player.http.get("/", headers=headers).status_code == 403
    host.site.addresses = replace(host.site.addresses, extra_names=("pi.tail1a2b.ts.net",))
    assert player.http.get("/", headers={"Host": "pi.tail1a2b.ts.net"} | funnel).status_code == 200


def test_the_page_gives_the_address_on_tailscale_where_the_server_listens(host, master):
    interfaces = [("wlan0", "192.168.1.20"), ("tailscale0", "100.101.102.103")]
    for listens, shown in (("0.0.0.0", True), ("192.168.1.20", False)):
        host.site.addresses = replace(
            host.site.addresses, host=listens, interfaces=lambda: interfaces
        )
        page = master.http.get("/master/elsewhere").text
        assert ("http://100.101.102.103:8000/seat" in page) == shown
        assert "http://192.168.1.20:8000/overlay" in page

import pytest

from device.web.qr_codes import qr_svg


def card(player, **network):
    return player.http.post("/join/wifi", json={"key": "k", **network})


@pytest.mark.parametrize(
    ("name", "password", "text"),
    [
        ("Inn; <b>", "s3cret:pass", r"WIFI:T:WPA;S:Inn\; <b>;P:s3cret\:pass;;"),
        ("Café", "", "WIFI:S:Café;;"),
    ],
)
def test_the_card_gets_the_networks_code_and_nothing_is_kept(host, player, name, password, text):
    html = card(player, name=name, password=password).json["html"]
    assert qr_svg(text) in html and password in html
    assert "Inn; <b>" not in html and "mobile data" in html
    assert name[:3] not in player.http.get("/join").text


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [("", "", "name"), ("é" * 17, "", "name"), ("Inn", "short", "8 to"), ("Inn", "x" * 64, "8 to")],
)
def test_what_no_network_could_have_is_refused(player, name, password, cause):
    assert cause in card(player, name=name, password=password).json["error"]

import pytest

from device.web.addresses import Addresses

LOOPBACK = ("lo", "127.0.0.1")


def machine(*interfaces, host="0.0.0.0"):
    return Addresses(host, 8000, ("dice.example",), lambda: interfaces, lambda: "Pi")


def test_phones_get_the_wifi_address_and_the_name():
    addresses = machine(
        LOOPBACK, ("docker0", "172.17.0.1"), ("eth0", "169.254.3.4"), ("wlan0", "192.168.1.20")
    )
    assert addresses.by_number == "http://192.168.1.20:8000/"
    assert addresses.by_name == "http://Pi.local:8000/"
    assert addresses.reaches_phones


@pytest.mark.parametrize("host", ["0.0.0.0", "127.0.0.1", "localhost", "::1"])
def test_loopback_reaches_no_phone(host):
    assert not machine(LOOPBACK, host=host).reaches_phones


@pytest.mark.parametrize(
    "host", ["192.168.1.20:8000", "[::1]:8000", "localhost", "pi", "any.LOCAL.:80", "dice.example"]
)
def test_names_on_the_local_network_are_answered(host):
    assert machine().answers_to(host)


@pytest.mark.parametrize("host", ["", "other.example", "pi.local.example", "1.2.3.4.example", "["])
def test_other_names_are_not(host):
    assert not machine().answers_to(host)

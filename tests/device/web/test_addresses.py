import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from device.web.addresses import Addresses, _bonjour_name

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


def test_windows_gives_the_wifi_address_and_lists_the_others(monkeypatch):
    described = {
        "Hyper-V Virtual Ethernet Adapter": "172.22.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Bluetooth Device (Personal Area Network)": "169.254.9.9",
        "Realtek PCIe GbE Family Controller": "10.0.0.5",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.20",
        "Software Loopback Interface 1": "127.0.0.1",
    }
    adapters = [
        ifaddr.Adapter(f"{{{number:08}}}", words, [ifaddr.IP(address, 24, "")])
        for number, (words, address) in enumerate(described.items())
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    addresses = Addresses("0.0.0.0", 8000)
    assert addresses.by_number == "http://192.168.1.20:8000/"
    others = "10.0.0.5", "172.22.0.1", "192.168.56.1"
    assert addresses.others == [f"http://{each}:8000/" for each in others]


def test_a_mac_gives_its_bonjour_name_and_not_the_routers(monkeypatch, request):
    request.addfinalizer(_bonjour_name.cache_clear)
    _bonjour_name.cache_clear()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout="Adas-Mac\n"))
    assert machine().by_name == "http://Adas-Mac.local:8000/"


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

"""Where phones can reach this machine, and which names it answers to."""

import ipaddress
import re
import socket
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

import ifaddr

# Containers, virtual machines and tunnels have private addresses too, but no phone is on them.
# Unix has short names for them, and Windows describes them in words.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|u?tun|tap|wg)|virtual|vpn|tunnel|tailscale", re.I
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.I)
# The second is Tailscale's, whose users can name their machines but not choose their addresses.
_PRIVATE_DOMAINS = (".local", ".ts.net")


def interface_addresses() -> list[tuple[str, str]]:
    """Each network interface's name with an IPv4 address of it."""
    return [
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]


@cache
def _bonjour_name() -> str:
    """A Mac's `.local` name, which is not its host name once a router has given it one."""
    if sys.platform != "darwin":
        return ""
    asked = ["/usr/sbin/scutil", "--get", "LocalHostName"]
    return subprocess.run(asked, capture_output=True, text=True, check=False).stdout.strip()


@dataclass(frozen=True)
class Addresses:
    """Looks at the interfaces each time it is asked, since Wi-Fi may come up after we do."""

    host: str
    port: int
    extra_names: tuple[str, ...] = ()
    interfaces: Callable[[], Iterable[tuple[str, str]]] = interface_addresses
    machine: Callable[[], str] = socket.gethostname

    @property
    def by_number(self) -> str:
        """For the QR code: older Android phones cannot look up `.local` names."""
        return self._url(self._likeliest_first()[0] if self._everywhere else self.host)

    @property
    def others(self) -> list[str]:
        """For a machine on several networks, since which one the phones are on is a guess."""
        rest = self._likeliest_first()[1:] if self._everywhere else []
        return [self._url(each) for each in rest if not each.startswith(("127.", "169.254."))]

    @property
    def by_name(self) -> str | None:
        return self._url(self._local_name) if self._everywhere else None

    @property
    def names(self) -> list[str]:
        """Each name and address that a phone may know this machine by."""
        own = [address for _, address in self.interfaces()] if self._everywhere else [self.host]
        return [self._local_name, *own, "localhost", *self.extra_names]

    @property
    def reaches_phones(self) -> bool:
        name = urlsplit(self.by_number).hostname or ""
        return name != "localhost" and not name.startswith("127.") and name != "::1"

    def answers_to(self, host_header: str, from_the_internet: bool = False) -> bool:
        """A name that an outsider could point at us is refused, against DNS rebinding."""
        try:
            name = (urlsplit(f"//{host_header}").hostname or "").removesuffix(".")
        except ValueError:
            return False
        if from_the_internet:
            return name in map(str.lower, self.extra_names)
        own = ("localhost", self.host, self.machine(), *self.extra_names)
        return _is_address(name) or name.endswith(_PRIVATE_DOMAINS) or name in map(str.lower, own)

    @property
    def _local_name(self) -> str:
        return f"{_bonjour_name() or self.machine().split('.')[0]}.local"

    @property
    def _everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def _likeliest_first(self) -> list[str]:
        def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
            name, address = interface[0], ipaddress.ip_address(interface[1])
            virtual, wired = bool(_VIRTUAL.search(name)), not _WIRELESS.search(name)
            return (
                address.is_loopback,
                address.is_link_local,
                virtual,
                not address.is_private,
                wired,
            )

        return [each for _, each in sorted(self.interfaces(), key=unlikeliness)] or ["127.0.0.1"]

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/"


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True

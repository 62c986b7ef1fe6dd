"""Where the table can be reached: on this machine, on the home network, or behind a proxy."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from ledger.model.errors import Refusal

LOOPBACK = "127.0.0.1"
PLAIN_HOST = re.compile(r"[A-Za-z0-9][A-Za-z0-9.-]*")
_USUAL_PORTS = {"https": 443, "http": 80}
_TUNNELS = ("tun", "utun", "tailscale", "wg", "wireguard")
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware")
_FAR_AWAY = ("192.0.2.1", 9)  # Reserved for documentation, so only the default route leads there.


class Proxied(NamedTuple):
    origin: str
    host: str
    address: str


class Reach(NamedTuple):
    names: list[str]
    """This machine's own. Any other Host may be a stranger's name that was pointed at it."""
    proxied: Proxied | None = None

    @property
    def hosts(self) -> list[str]:
        return [*self.names, self.proxied.host] if self.proxied else self.names

    def origins(self, host: str) -> set[str]:
        """The origins from which a form may come, given the request's Host."""
        # A proxy may pass its own Host on, or replace it with ours.
        origins = {self.proxied.origin} if self.proxied else set()
        if host.partition(":")[0] in self.names:
            origins.add(f"http://{host}")
        return origins


def proxied(url: str) -> Proxied:
    """A proxy's address, spelled as a browser will spell it."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        plain = not ("@" in parts.netloc or parts.query or parts.fragment)
        if plain and parts.scheme in _USUAL_PORTS and PLAIN_HOST.fullmatch(host):
            port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
            origin = f"{parts.scheme}://{host}{port}"
            return Proxied(origin, host, origin + parts.path.rstrip("/"))
    cause = f'"{url[:80]}" is not an address that players could open.'
    raise Refusal(cause, "Give that of your proxy or tunnel, such as https://table.example")


def is_loopback(address: str) -> bool:
    """On a phone, such an address leads to the phone itself."""
    host = urlsplit(address).hostname or ""
    with suppress(ValueError):
        return IPv4Address(host).is_loopback
    return host.rpartition(".")[2] == "localhost"


def own_names(share: bool) -> list[str]:
    names = [LOOPBACK, "localhost"]
    if share:
        name = socket.gethostname().partition(".")[0]
        names += [name, f"{name}.local", *_adapters()]
    return names


def home_address() -> str:
    """This machine's address at home: that of the default route, unless that is a VPN."""
    adapters, routed = _adapters(), _routed()

    def unlikely(address: str) -> tuple[bool, ...]:
        name, at_home = adapters[address].lower(), address.startswith("192.168.")
        return name.startswith(_TUNNELS), address != routed, name.startswith(_VIRTUAL), not at_home

    if not adapters:
        raise Refusal("This machine is on no network.", "Join one, or leave --share out.")
    return min(adapters, key=unlikely)


def _routed() -> str | None:
    """The address of the default route."""
    # Connecting a UDP socket only looks the route up. Nothing is sent.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


def _adapters() -> dict[str, str]:
    return {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (IPv4Address(each.ip).is_loopback or IPv4Address(each.ip).is_link_local)
    }

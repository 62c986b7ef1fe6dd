"""Listening: on which addresses, under which names, and until when."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr
import uvicorn

from cli.web.app import build
from cli.web.live import Live
from cli.web.site import Site
from ledger.errors import Refusal

LOOPBACK = "127.0.0.1"
# A roll gives up the GIL at every query. By default a replay would then keep it for 5 ms.
SWITCH_SECONDS = 0.0001
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")


def listen(port: int, share: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if share else LOOPBACK, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error})"
        raise Refusal(f"Port {port} {why}.", "Choose another with --port.") from error
    # asyncio sets this only on sockets of its own making. Without it each push waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def network_addresses() -> list[str]:
    """This machine's own, the likeliest to be on the home network first."""
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL),
            not each.ip.startswith("192.168."),
            each.ip,
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
        and not (IPv4Address(each.ip).is_loopback or IPv4Address(each.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def own_names(share: bool) -> list[str]:
    """Any other Host may be a stranger's name that was pointed at this machine."""
    name = socket.gethostname().partition(".")[0]
    return [LOOPBACK, "localhost", *([name, f"{name}.local", *network_addresses()] * share)]


def run(site: Site, listener: socket.socket, hosts: list[str], ready: Callable[[], None]) -> None:
    async def serve() -> None:
        live = Live(site)
        config = uvicorn.Config(
            build(site, live, hosts),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,  # Each line of it would hold a secret link.
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        server = uvicorn.Server(config)
        await live.refresh()
        ready()
        await asyncio.gather(server.serve([listener]), live.watch(lambda: server.should_exit))

    sys.setswitchinterval(SWITCH_SECONDS)
    with suppress(KeyboardInterrupt):
        asyncio.run(serve())

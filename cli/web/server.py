"""Listening, until Ctrl-C."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from cli.web.addresses import LOOPBACK, Reach
from cli.web.app import build
from cli.web.live import WATCH_SECONDS, Live
from cli.web.site import Site
from ledger.model.errors import Refusal

# A roll gives up the GIL at every query. By default a replay would then keep it for 5 ms.
SWITCH_SECONDS = 0.0001


def listen(port: int, share: bool) -> socket.socket:
    try:
        listener = socket.create_server(("0.0.0.0" if share else LOOPBACK, port))
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error})"
        raise Refusal(f"Port {port} {why}.", "Choose another with --port.") from error
    # asyncio sets this only on sockets of its own making. Without it each push waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(site: Site, listener: socket.socket, reach: Reach, ready: Callable[[], None]) -> None:
    async def serve() -> None:
        live = Live(site)
        config = uvicorn.Config(
            build(site, live, reach),
            lifespan="off",
            ws="none",
            log_level="error",
            access_log=False,  # Each line of it would hold a secret link.
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        server = uvicorn.Server(config)

        async def close_at_ctrl_c() -> None:
            while not server.should_exit:
                await asyncio.sleep(WATCH_SECONDS)
            live.close()

        await live.refresh()
        ready()
        await asyncio.gather(server.serve([listener]), live.watch(), close_at_ctrl_c())

    sys.setswitchinterval(SWITCH_SECONDS)
    with suppress(KeyboardInterrupt):
        asyncio.run(serve())

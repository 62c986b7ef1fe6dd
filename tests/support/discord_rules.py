"""What Discord does and simcord does not: nonces, filters, and a gateway that is down."""

from contextlib import asynccontextmanager
from json import dumps
from unittest.mock import patch

import discord
import yarl
from aiohttp import web
from aiohttp.test_utils import TestServer
from simcord.backend.errors import BackendError
from simcord.http import router

IDENTIFY, HELLO, AUTHENTICATION_FAILED = 2, 10, 4004


class DocumentedRules:
    """Stands between the bot and simcord's routes."""

    def __init__(self):
        self.blocked_text = None
        self.text_error = (400, 240000)
        self.upload_error = None
        """A status and a code, for every message with a file."""
        self.deprecated = []
        self._by_nonce = {}
        self._dispatch = router.dispatch

    def in_force(self):
        return patch.object(router, "dispatch", self._answer)

    def _answer(self, backend, method, path, *, json=None, files=None, **more):
        body = json if isinstance(json, dict) else {}
        if self.blocked_text and self.blocked_text in dumps(body):
            raise BackendError(*self.text_error, "Message blocked")
        if self.upload_error and files:
            raise BackendError(*self.upload_error, "Upload refused")
        is_follow_up = method == "POST" and path.startswith("/webhooks/")
        if is_follow_up and backend.interaction_by_token(path.split("/")[3]).loading:
            self.deprecated.append(f"A follow-up in place of the deferred response: {body}")
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if nonce in self._by_nonce:
            return self._by_nonce[nonce]
        answer = self._dispatch(backend, method, path, json=json, files=files, **more)
        if nonce:
            self._by_nonce[nonce] = answer
        return answer


@asynccontextmanager
async def gateway_that_is_down(times):
    """On loopback. Once it is up, it hears who the bot is, and sends it away for good."""
    heard = []

    async def me(_):
        return web.Response(body=b"{}", content_type="application/json")

    async def connect(request):
        if len(heard) < times:
            heard.append(503)
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        while (await socket.receive_json())["op"] != IDENTIFY:
            pass
        heard.append("identified")
        await socket.close(code=AUTHENTICATION_FAILED)
        return socket

    app = web.Application()
    app.add_routes([web.get("/users/@me", me), web.get("/", connect)])
    async with TestServer(app, host="127.0.0.1") as server:
        address = f"127.0.0.1:{server.port}"
        gateway = yarl.URL(f"ws://{address}/")
        with (
            patch.object(discord.http.Route, "BASE", f"http://{address}"),
            patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway),
        ):
            yield heard

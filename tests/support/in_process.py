"""`moth serve` on a thread of the test's own process, reached over ASGI and through no socket.

All of the command runs, but for uvicorn's server.
"""

import asyncio
import io
import json
import sys
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, redirect_stdout
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from unittest.mock import patch

import httpx

from cli.main import run

TRANSPORTS = {}
"""The way to each table that is open in this process, by its port."""


@contextmanager
def served_in_process(arguments):
    """Gives the JSON that the command printed."""
    serving, printed = Future(), io.StringIO()
    switch_interval = sys.getswitchinterval()
    with patch("uvicorn.Server", partial(_Server, serving)), redirect_stdout(printed):
        command = _in_a_daemon_thread(partial(run, arguments))
        wait([serving, command], return_when=FIRST_COMPLETED)
    assert serving.done(), f"`moth serve` ended with exit code {command.result()}."
    server = serving.result()
    TRANSPORTS[server.port] = server
    try:
        yield json.loads(printed.getvalue())
    finally:
        del TRANSPORTS[server.port]
        server.should_exit = True
        wait([command], timeout=30)
        sys.setswitchinterval(switch_interval)
    assert command.done(), "The server hung."
    assert command.result() == 0


def _in_a_daemon_thread(work):
    """A pool's thread would be waited for, so a server that hung would hang the whole run."""
    outcome = Future()

    def carry_out():
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=carry_out, daemon=True).start()
    return outcome


class _Server(httpx.BaseTransport):
    """Stands in for uvicorn's. httpx's own ASGI transport would wait for a stream to end."""

    def __init__(self, serving, config):
        self._serving = serving
        self._app = config.app
        self.should_exit = False

    async def serve(self, sockets):
        (listener,) = sockets
        self.port = listener.getsockname()[1]
        listener.close()  # A test that needs a real server must fail, and not wait.
        self._loop = asyncio.get_running_loop()
        self._serving.set_result(self)

    def handle_request(self, request):
        exchange = _Exchange(self._app, self._loop, request)
        start = exchange.next_message()
        return httpx.Response(start["status"], headers=start["headers"], stream=exchange)


class _Exchange(httpx.SyncByteStream):
    """One request, and its answer as that comes. What the app raises is raised in the test."""

    def __init__(self, app, loop, request):
        self._loop = loop
        self._unread = [{"type": "http.request", "body": request.read()}]
        self._patience = request.extensions["timeout"]["read"]
        self._gone = asyncio.Event()
        self._sent = SimpleQueue()
        answering = app(_scope(request), self._receive, self._send)
        self._answered = asyncio.run_coroutine_threadsafe(answering, loop)
        self._answered.add_done_callback(lambda _: self._sent.put(None))

    def next_message(self):
        """None once the app has returned."""
        try:
            message = self._sent.get(timeout=self._patience)
        except Empty:
            raise httpx.ReadTimeout(f"No answer in {self._patience} s.") from None
        if message is None:
            self._answered.result()
        return message

    def __iter__(self):
        for message in iter(self.next_message, None):
            yield message.get("body", b"")

    def close(self):
        if not self._answered.done():
            self._loop.call_soon_threadsafe(self._gone.set)
            self._answered.result(self._patience)

    async def _receive(self):
        if self._unread:
            return self._unread.pop()
        await self._gone.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message):
        self._sent.put(message)


def _scope(request):
    url = request.url
    return {
        "type": "http",
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "method": request.method,
        "scheme": url.scheme,
        "path": url.path,
        "raw_path": url.raw_path.partition(b"?")[0],
        "query_string": url.query,
        "headers": [(name.lower(), value) for name, value in request.headers.raw],
        "server": (url.host, url.port),
    }

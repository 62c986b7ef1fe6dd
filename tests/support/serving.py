"""`moth serve`, in this process or a real one, and a guest who fills in forms without a browser."""

import io
import json
import logging
import os
import signal
import ssl
import subprocess
import threading
from contextlib import contextmanager
from html.parser import HTMLParser

import httpx

import cli.web.server  # noqa: F401 - so that a forked server need not import it
from cli.render import templating
from tests.support.helpers import COMMAND, environment
from tests.support.in_process import TRANSPORTS, served_in_process
from tests.support.processes import Forked

# Windows cannot send Ctrl-C to one process alone.
STOP = signal.SIGINT if os.name == "posix" else signal.SIGTERM
IN_PROCESS = False
"""tests/conftest.py sets this for each test that needs no real server."""
# Guests speak plain HTTP, and httpx would load every certificate for each of them.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _heed_ctrl_c():
    """A test runner's worker may ignore it, and its children would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Page(HTMLParser):
    """A page's text, its tags, and what each form would send if left as it is."""

    def __init__(self, response):
        super().__init__()
        self.status, self.url = response.status_code, response.url
        self.text, self.tags, self.forms, self._form = "", [], {}, {}
        self.feed(response.text)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        self.tags.append((tag, has))
        if tag == "form":
            self._form = self.forms[has.get("id", "")] = {}
        is_unticked = has.get("type") in ("radio", "checkbox") and "checked" not in has
        if tag == "input" and "name" in has and not is_unticked:
            self._form.setdefault(has["name"], []).append(has.get("value", ""))

    @property
    def called(self):
        """What the form that answers the GM's call would send."""
        (form,) = (each for each in self.forms.values() if "called" in each)
        return form

    @property
    def open_moves(self):
        moves = (has for _, has in self.tags if has.get("name") == "move" and "open" in has)
        return [has["id"].removesuffix("-drawer") for has in moves]

    def handle_data(self, data):
        self.text += data


class Guest:
    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(
            base_url=url,
            transport=TRANSPORTS.get(httpx.URL(url).port),
            verify=_NO_CERTIFICATES,
            follow_redirects=True,
            trust_env=False,
            timeout=60,
        )

    def get(self, page=""):
        return Page(self.http.get(page))

    def form(self, name, page="", **typed):
        return self.get(page).forms[name] | {k.replace("_", "-"): v for k, v in typed.items()}

    def post(self, fields, page="", **options):
        return Page(self.http.post(page, data=fields, **options))

    def send(self, name, page="", **typed):
        return self.post(self.form(name, page, **typed), page)

    def does(self, name, page="", **typed):
        answer = self.send(name, page, **typed)
        assert answer.status == 200, answer.text
        return answer

    @contextmanager
    def listening(self):
        with self.http.stream("GET", "live") as response:
            lines = response.iter_lines()
            yield (json.loads(line[6:]) for line in lines if line.startswith("data: "))


class Table:
    def __init__(self, links):
        self.links = links
        self.gm = Guest(self.links["gm"])
        self.players = {name: Guest(url) for name, url in self.links["players"].items()}

    def close(self, how=STOP):
        raise AssertionError("This needs a process. See ON_A_REAL_SERVER in tests/conftest.py.")


class RealTable(Table):
    def __init__(self, process):
        super().__init__(json.loads(process.stdout.readline()))
        self.process = process
        self._hung = False

    def close(self, how=STOP):
        """Stop the server, and give its exit code."""
        self.process.send_signal(how)
        last_resort = threading.Timer(30, self._kill)
        last_resort.start()
        try:
            _, self.errors = self.process.communicate(timeout=60)
            assert not self._hung, "The server hung, and had to be killed."
        finally:
            last_resort.cancel()
            last_resort.join()
        return self.process.returncode

    def _kill(self):
        self._hung = True
        self.process.kill()


def _started(arguments, command):
    if command is None and os.name == "posix":
        for name in templating.environment().list_templates(["html", "js", "css"]):
            templating.environment().get_template(name)  # Compiled once, for all servers.
        return Forked(arguments)
    return subprocess.Popen(
        [*(command or COMMAND), *arguments],
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=_heed_ctrl_c if os.name == "posix" else None,
    )


@contextmanager
def serving(*arguments, command=None, port=0):
    """An open table. `command` names a program to run as `moth`, in a real process."""
    arguments = ["serve", "--json", "--port", str(port), *map(str, arguments)]
    if IN_PROCESS and command is None:
        with _logged() as log, served_in_process(arguments) as links:
            yield Table(links)
        _must_hold_no_traceback(log.getvalue())
    else:
        with _served_by_a_process(arguments, command) as table:
            yield table


@contextmanager
def _served_by_a_process(arguments, command):
    with _started(arguments, command) as process:
        try:
            table = RealTable(process)
            yield table
            if process.returncode is None:
                table.close()
            _must_hold_no_traceback(table.errors)
        finally:
            process.kill()


@contextmanager
def _logged():
    """What a server in its own process would log to standard error."""
    handler = logging.StreamHandler(io.StringIO())
    handler.setLevel(logging.WARNING)
    logging.root.addHandler(handler)
    try:
        yield handler.stream
    finally:
        logging.root.removeHandler(handler)


def _must_hold_no_traceback(errors):
    assert "Traceback" not in errors, errors

"""A page waits for nobody while it is made, and nobody waits for it: neither play nor Ctrl-C."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from cli.seats import Seat
from cli.web import page_request as visit
from cli.web.forms import Fields
from cli.web.links import Links
from cli.web.pages import PAGES
from cli.web.responses import respond
from cli.web.site import Site
from ledger import Campaign, Note
from tests.support.helpers import ROOT
from tests.support.serving import STOP, serving

GM = Seat("gm", gm=True)
PATIENCE = 20


@pytest.fixture
def site(ferry):
    """With a dispute, so that pages have buttons."""
    ferry("dispute 11 --reason Cocked")
    with Campaign.open(ferry.path) as campaign:
        yield Site(campaign, Links(campaign.history().table, "gm"), "http://table")


@pytest.mark.parametrize(
    ("page", "query"),
    [
        *((page, "") for page in ("", "log", "gm", "links", "settle", "late", "deaths", "audit")),
        ("event", "n=11"),
        ("event", "n=11&at=13"),
        ("", "at=13"),
    ],
)
def test_a_page_renders_while_a_writer_holds_every_lock(site, monkeypatch, page, query):
    writing, rendered, render = threading.Event(), threading.Event(), visit.render

    def hold(_):
        writing.set()
        assert rendered.wait(PATIENCE), "the page waited for the writer"

    def write():
        with site.turn():
            site.campaign.execute(Note("Meanwhile"), precondition=hold)

    def render_during_a_write(template, **values):
        with ThreadPoolExecutor(1) as thread:
            written = thread.submit(write)
            assert writing.wait(PATIENCE), "the writer waited for the page"
            text = render(template, **values)
            rendered.set()
            written.result()
        assert render(template, **values).count("Meanwhile") == 0
        return text

    monkeypatch.setattr(visit, "render", render_during_a_write)
    asked = Fields(httpx.QueryParams(query).multi_items())
    answer = respond(site, GM, page, asked)
    assert (answer.status_code, rendered.is_set()) == (200, True)


def test_no_front_end_has_a_cached_property():
    """On Python 3.11 it holds one lock for all instances, which is how pages can deadlock."""
    sources = list((ROOT / "cli").rglob("*.py"))
    assert sources
    assert [each.name for each in sources if "cached_property" in each.read_text("utf-8")] == []


@pytest.mark.posix
def test_ctrl_c_closes_the_table_with_a_stream_open_and_a_page_that_never_ends(ana, monkeypatch):
    begun, begin = os.pipe()

    def endless(_):
        os.write(begin, b"!")
        threading.Event().wait()

    monkeypatch.setitem(PAGES, "audit", endless)  # The server is forked, and inherits it.
    with serving() as table, table.gm.listening() as news, ThreadPoolExecutor(2) as threads:
        next(news)
        audit = threads.submit(table.players["Pat"].get, "audit")
        os.read(begun, 1)
        closing = threads.submit(table.close, STOP)
        with suppress(TimeoutError):
            closing.result(PATIENCE)
        table.process.kill()
        assert (closing.result(), table.errors) == (0, "")
        assert audit.result().status == 503
    os.close(begun)
    os.close(begin)

"""Reading never starves play, and a dropped request costs nothing."""

import asyncio
import logging
import socket
import threading
from urllib.parse import urlsplit

import httpx
import pytest

from cli.seats import Seat
from cli.web.addresses import Reach
from cli.web.app import build
from cli.web.links import Links
from cli.web.live import Live
from cli.web.pages import PAGES
from cli.web.scheduler import Dropped, RequestScheduler
from cli.web.site import Site
from ledger.campaign import Campaign
from tests.support.serving import Page, serving


@pytest.mark.parametrize(("method", "page"), [("GET", "audit"), ("POST", "audit"), ("GET", "log")])
def test_a_roll_is_stored_while_120_reads_are_stuck(ana, monkeypatch, method, page):
    release, begun = threading.Event(), []

    def stuck(visit):
        begun.append(visit.seat.name)
        release.wait(60)
        return ""

    async def evening(site):
        app = httpx.ASGITransport(build(site, Live(site), Reach(["table"])))
        pat, gm = site.url(site.links.players["Pat"]), site.url(site.links.gm)
        async with httpx.AsyncClient(transport=app, follow_redirects=True) as http:
            reads = [http.request(method, pat + page, content="back=1") for _ in range(120)]
            flood = asyncio.gather(*reads)
            try:
                while not begun:
                    await asyncio.sleep(0.01)
                form = Page(await http.get(gm)).forms["roll-2"]
                roll = form | {"what": "Leapt", "target": "4", "dice": "5"}
                assert "success" in (await http.post(gm, data=roll)).text
                assert begun == ["Pat"]
            finally:
                release.set()
            assert {answer.status_code for answer in await flood} == {200}

    monkeypatch.setitem(PAGES, page, stuck)
    with Campaign.open(ana.path) as campaign:
        links = Links(campaign.history().table, "gm")
        links.invite("Pat")
        asyncio.run(evening(Site(campaign, links, "http://table")))


def test_seats_take_turns_and_what_was_dropped_is_not_read():
    scheduler, order = RequestScheduler(), []

    async def gone():
        return True

    def read(name, dropped=None):
        return scheduler.run("replay", Seat(name), lambda: order.append(name), dropped)

    async def queue():
        await asyncio.gather(*map(read, ["Pat", "Pat", "Pat", "Sam"]))
        with pytest.raises(Dropped):
            await read("Eve", gone)

    asyncio.run(queue())
    assert order == ["Pat", "Sam", "Pat", "Pat"]


def test_a_dropped_request_prints_nothing(table):
    url = urlsplit(table.gm.url)
    for start, rest in (
        (f"POST {url.path}", "Content-Length: 99\r\n\r\nwhat="),
        (f"GET {url.path}audit", "\r\n"),
        (f"GET {url.path}live", "\r\n"),
    ):
        with socket.create_connection((url.hostname, url.port)) as phone:
            phone.sendall(f"{start} HTTP/1.1\r\nHost: {url.netloc}\r\n{rest}".encode())
            assert table.gm.get().status == 200
    assert table.gm.get("audit").status == 200
    table.close()
    assert table.errors == ""


def test_a_traceback_that_a_server_in_this_process_logs_fails_its_test(ana):
    try:
        raise ValueError("Lost in a task")
    except ValueError as error:
        lost = error
    with pytest.raises(AssertionError, match="Traceback"), serving():
        logging.getLogger("asyncio").error("Task exception was never retrieved", exc_info=lost)

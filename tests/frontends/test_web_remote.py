"""The web table behind a proxy, and facing more than one room."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from cli.web import addresses
from cli.web.rates import LIMITS
from ledger import Refusal
from tests.support import manual
from tests.support.helpers import environment
from tests.support.programs import program
from tests.support.serving import Guest, serving


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def caddy(folder, port, upstream):
    """The manual's Caddyfile, kept to loopback and to a certificate of its own."""
    written = re.search(r"(?s)title=Caddyfile\n(.*?)```", manual.text_of("remote.md"))[1]
    local = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
    text = written.replace("{", f"{{\n{local}\nocsp_stapling off", 1).replace(
        "127.0.0.1:6616", upstream
    )
    (folder / "Caddyfile").write_text(
        text.replace("table.example {", f"localhost:{port} {{\nbind 127.0.0.1")
    )
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    options = {"env": environment(**home), "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([program("caddy"), "run"], cwd=folder, **options) as process:
        try:
            assert any("certificate obtained" in line for line in process.stderr)
            yield process, folder / "caddy/pki/authorities/local/root.crt"
        finally:
            process.kill()


def test_a_phone_plays_through_caddy_with_tls_and_no_secret_leaks(ana, visit):
    port = free_port()
    with serving("--url", f"https://LOCALHOST:{port}/") as table:
        upstream, link = table.links["listening"], table.players["Pat"].url
        assert link.startswith(f"https://localhost:{port}/t/")
        with caddy(ana.folder, port, upstream.removeprefix("http://")) as (proxy, root):
            page, referers = visit(table.players["Pat"], ignore_https_errors=True), set()
            page.on("request", lambda request: referers.add(request.headers.get("referer")))
            page.locator("#roll-2 [name=what]").fill("Swam")
            page.locator("#roll-2").get_by_role("radio", name="4").check()
            page.locator("#roll-2-send").click()
            expect(page.locator("#answer")).to_contain_text("Swam")
            ana("note 'From the shell'")
            expect(page.locator("#rows")).to_contain_text("From the shell")
            assert referers - {None, ""} == {f"https://localhost:{port}/"}

            trusting = ssl.create_default_context(cafile=root)
            with httpx.Client(verify=trusting, trust_env=False) as http:
                for origin in (
                    f"http://localhost:{port}0",
                    "https://localhost",
                    "https://evil.example",
                ):
                    assert http.post(link, headers={"Origin": origin}).status_code == 403
                table.close()
                assert http.get(link).status_code == 502
            logged = next(line for line in proxy.stderr if "502" in line)
            assert link.split("/")[-2] not in logged + table.errors


def test_only_the_given_host_and_origin_are_added_and_a_flood_is_limited(ana):
    with serving("--url", "https://table.example/games") as table:
        assert table.gm.url.startswith("https://table.example/games/t/")
        pat, gm = (
            Guest(guest.url.replace("https://table.example/games", table.links["listening"]))
            for guest in (table.players["Pat"], table.gm)
        )

        def sent(host, origin):
            form = gm.form("note", "gm", what="Hello")
            return gm.post(form, "gm", headers={"Host": host, "Origin": origin}).status

        assert sent("table.example", "https://table.example") == 200
        assert sent("localhost", "https://table.example") == 200
        assert sent("table.example", "http://table.example") == 403
        assert sent("other.example", "https://table.example") == 400

        for lane, ask in (
            ("replay", lambda: pat.http.get("deaths")),
            ("play", lambda: pat.http.post("")),
        ):
            assert 429 not in {ask().status_code for _ in range(LIMITS[lane].amount)}
            assert (ask().status_code, int(ask().headers["Retry-After"]) > 0) == (429, True)
        assert (pat.get().status, gm.get("deaths").status) == (200, 200)


def test_pages_poll_when_events_are_held_back_and_a_seventh_tab_opens(ana, visit):
    with serving() as table:
        first = visit(table.gm)
        tabs = [first, *(first.context.new_page() for _ in range(7))]
        for tab in tabs[1:]:
            tab.goto(table.gm.url)
        buffered = visit(table.players["Pat"])
        buffered.route("**/live", lambda route: None)  # Never answered.
        buffered.reload()
        ana("note 'For everyone'")
        for page in (*tabs, buffered):
            expect(page.locator("#rows")).to_contain_text("For everyone")
        expect(buffered.locator("#connection")).to_be_hidden()


@pytest.mark.parametrize(
    "url",
    ["table.example", "ftp://a", "https://u:p@a", "https://a:x", "https://*.a", "https://a/?b"],
)
def test_an_address_that_no_player_could_open_is_refused(url):
    with pytest.raises(Refusal, match="not an address"):
        addresses.proxied(url)


@pytest.mark.parametrize(
    ("routed", "chosen"), [("10.0.0.7", "10.0.0.7"), ("10.8.0.2", "10.0.0.7"), (None, "10.0.0.7")]
)
def test_sharing_picks_the_default_route_but_no_tunnel(monkeypatch, routed, chosen):
    named = {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "bridge100": "192.168.64.1"}
    named |= {"utun3": "10.8.0.2", "Wi-Fi": "10.0.0.7"}
    named |= {"Ethernet 2": "192.168.137.1"} if routed == chosen else {}
    found = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in named.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "_routed", lambda: routed)
    assert addresses.home_address() == chosen

"""Who gets in at the web table, and what they may do there."""

import os
import signal
import stat
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cli.web.app import LARGEST_REQUEST
from cli.web.pages import PAGES
from tests.support.helpers import bodies, environment
from tests.support.serving import Guest, serving

LEAP = {"what": "Leapt", "target": "4", "dice": "5"}


def secret_of(guest):
    return guest.url.split("/")[-2]


def test_nothing_is_shown_without_a_link(table):
    real = secret_of(table.gm)
    stranger = Guest(table.gm.url.partition("t/" + real)[0])
    for path in ("", "t/", "live", f"t/{real[:-1]}/", f"t/{'0' * 32}/live", "t/李/table.css"):
        page = stranger.get(path)
        assert page.status == 404
        assert "only by a link" in page.text
        assert "Test" not in page.text
    assert stranger.get(f"t/{real}").status == 200


def test_a_foreign_host_is_refused(table):
    assert table.gm.http.get("", headers={"Host": "elsewhere.example"}).status_code == 400
    assert table.gm.http.get("", headers={"Host": "localhost"}).status_code == 200


def test_a_form_from_another_site_is_refused(moth, table):
    form = table.gm.form("roll-2", **LEAP)
    for headers in (
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert table.gm.post(form, headers=headers).status == 403
    assert len(bodies(moth.path)) == 3
    own = table.gm.url.partition("/t/")[0]
    assert table.gm.post(form, headers={"Origin": own}).status == 200


def test_a_request_that_is_too_large_or_no_form_is_refused(moth, table):
    large = table.gm.form("roll-2", what="x" * LARGEST_REQUEST)
    assert table.gm.post(large).status == 413
    for body in (b"\xff\xfe", b"what=%ff", b"a=1&" * 5000):
        assert table.gm.http.post("", content=body).status_code == 400
    assert len(bodies(moth.path)) == 3


def test_the_author_comes_from_the_link(moth, table):
    table.players["Pat"].does("roll-2", **LEAP)
    table.gm.does("roll-3", "?who=3", **LEAP)
    table.players["Sam"].does("join", what="Cy", moment="Woke")
    authors = [(body["type"], body["by"]) for body in bodies(moth.path)[3:]]
    assert authors[::2] == [("roll", "Pat"), ("roll", "gm"), ("join", "Sam")]
    assert moth.sheet("Cy")["player"] == "Sam"


def test_a_player_has_only_their_own_moves(moth, table):
    pat, gm = table.players["Pat"], table.gm
    gm.does("roll-2", **LEAP | {"dice": "1"})
    attempts = [
        gm.form("roll-3", "?who=3", **LEAP),
        gm.form("challenge-3", "?who=3", what="A wall"),
        gm.form("die-2", what="Fell"),
        gm.form("edit-2", tokens="3"),
        gm.form("call-2", target="4"),
        gm.form("undo-4", "event?n=4"),
        gm.form("rule-5", "gm", value="9"),
        gm.form("invite", "links", what="Eve"),
        pat.form("roll-2", **LEAP, after="3"),
        pat.form("offer-2", who="3", to="2"),
        pat.form("challenge-2", what="A wall", helper="@3"),
        pat.form("join", what="Cy", moment="Woke", player="Sam"),
        *(
            pat.form("roll-2", **LEAP | {flag: "2026-03-01"})
            for flag in ("by", "on", "ledger", "as-played", "help")
        ),
        *(pat.form("roll-2", command=command) for command in ("init", "backup", "play", "")),
    ]
    for form in attempts:
        assert pat.post(form).status == 403, form
    assert len(bodies(moth.path)) == 5
    assert {page for page in PAGES if pat.get(page).status == 403} == {
        "gm",
        "links",
        "late",
        "settle",
    }


def test_the_gm_cannot_set_the_author_or_the_file_either(table):
    for flag in ("by", "ledger"):
        assert table.gm.send("roll-2", **LEAP | {flag: "x"}).status == 403


def test_a_replaced_link_stops_working_at_once(table):
    pat = table.players["Pat"]
    with pat.listening() as news:
        next(news)
        page = table.gm.does("invite-1", "links")
        assert list(news) == []
    assert pat.get().status == 404
    assert table.players["Sam"].get().status == 200
    new = next(word for word in page.text.split() if word.startswith("http://"))
    assert "Player · Pat" in Guest(new).get().text


def test_links_last_until_replaced_and_stay_out_of_the_ledger(ana):
    def secrets(*flags):
        with serving(*flags) as table:
            table.players["Pat"].does("roll-2", **LEAP)
            return {secret_of(guest) for guest in (table.gm, *table.players.values())}

    first, again, new = secrets("--player", "Eve"), secrets(), secrets("--new-links")
    assert len(first) == len(new) == 3
    assert first == again
    assert not first & new
    ana("backup copy.jsonl")
    for file in ana.folder.iterdir():
        assert not any(secret.encode() in file.read_bytes() for secret in first | new)
    (kept,) = Path(environment()["MOTH_HOME"]).glob("links-*")
    if os.name == "posix":  # On Windows, the folder of the user's profile keeps it private.
        assert stat.S_IMODE(kept.stat().st_mode) == 0o600


def test_only_share_leaves_loopback_and_it_warns(ana):
    from cli.web.server import listen

    for share, address in ((False, "127.0.0.1"), (True, "0.0.0.0")):
        with listen(0, share) as listener:
            assert listener.getsockname()[0] == address
    with serving("--share", "--host", "localhost") as table:
        assert table.gm.url.startswith("http://localhost:")
        assert table.gm.get().status == 200
    assert "without encryption" in table.errors
    assert "home network" in table.errors


@pytest.mark.parametrize(
    ("flags", "for_phones"),
    [
        ([], False),
        (["--url", "http://localhost:8080"], False),
        (["--url", "https://table.example"], True),
    ],
)
def test_only_a_link_that_a_phone_can_open_has_a_qr_code(ana, monkeypatch, flags, for_phones):
    with serving(*flags) as table:
        secret = table.links["gm"].partition("/t/")[2]
        page = Guest(f"{table.links['listening']}/t/{secret}").get("links")
    assert any(has.get("class") == "code" for _, has in page.tags) == for_phones
    assert ("Only this machine" in page.text) != for_phones

    monkeypatch.setattr("cli.web.server.run", lambda site, listener, reach, ready: ready())
    monkeypatch.setattr("cli.terminal.output.shows_blocks", lambda: True)
    said = ana("serve --port 0", *flags)
    assert ("█" in said, "Only this machine" in said) == (for_phones, not for_phones)


def test_a_port_in_use_is_named(moth, table):
    port = urlsplit(table.gm.url).port
    assert f"Port {port} is in use" in moth.refused(f"serve --port {port}")


@pytest.mark.parametrize(("how", "code"), [(signal.SIGINT, 0), (signal.SIGTERM, -signal.SIGTERM)])
@pytest.mark.posix
def test_it_closes_quietly_with_pages_open(table, how, code):
    with table.gm.listening() as news:
        next(news)
        assert table.close(how) == code
    assert table.errors == ""

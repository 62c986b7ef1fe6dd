"""Who is who at a shared table."""

import json
from pathlib import Path

import pytest

from cli.seats import CallsAndOffers, Seat, permit
from cli.web.links import Links
from ledger import Campaign, Join, Refusal


@pytest.fixture
def table(moth):
    moth.play("""
        init Test
        join "Maren Voss" --player René --moment Born
        join Ilo --player Rene --moment Born
        join Teo --player Zoë --moment Born
    """)
    with Campaign.open(moth.path) as campaign:
        return campaign.history().table


def test_an_accent_tells_two_players_apart_and_letter_case_does_not(table):
    links = Links(table, "gm")
    links.invite_party(table)
    links.invite("RENÉ\u2060")
    played = {
        name: [c.number for c in table.party if Seat(name).plays(c)] for name in links.players
    }
    assert played == {"René": [2], "Rene": [3], "Zoë": [4]}


def test_a_link_from_the_first_release_keeps_its_character(table, monkeypatch, tmp_path):
    monkeypatch.setenv("MOTH_HOME", str(tmp_path))
    Links(table, "gm")
    (saved,) = Path(tmp_path).glob("links-*")
    saved.write_text(json.dumps({"gm": "0" * 32, "players": {"Rene": "1" * 32, "Zoe": "2" * 32}}))
    links = Links(table, "gm")
    assert [links.seat(digit * 32).name for digit in "012"] == ["gm", "Rene", "Zoë"]


def test_only_the_gm_may_add_a_name_that_is_part_of_another(table):
    def joins(seat, name):
        permit(seat, seat.signed(Join(name, moment="Born")), table, CallsAndOffers())

    joins(Seat("gm", gm=True), "Maren")
    joins(Seat("Pat"), "Maren Vossler")
    with pytest.raises(Refusal, match="Maren Voss can be named for short"):
        joins(Seat("Pat"), "maren")

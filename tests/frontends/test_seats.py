"""Who is who at a shared table."""

import json
from pathlib import Path

import pytest

from cli.seats import CallsAndOffers, Forbidden, KeptCalls, Seat, permit
from cli.web.links import Links
from ledger import Campaign, Die, Join, Narrate, Note, Refusal, Roll, Undo
from ledger.dice import entered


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


@pytest.fixture
def campaign(table):
    with Campaign.open("campaign.db") as campaign:
        yield campaign


def test_only_the_gm_may_add_a_name_that_is_part_of_another(campaign):
    def joins(seat, name):
        permit(seat, seat.signed(Join(name, moment="Born")), campaign.history(), CallsAndOffers())

    joins(Seat("gm", gm=True), "Maren")
    joins(Seat("Pat"), "Maren Vossler")
    with pytest.raises(Refusal, match="Maren Voss can be named for short"):
        joins(Seat("Pat"), "maren")


GM, RENE = Seat("gm", gm=True), Seat("René")


def test_a_killed_characters_player_throws_their_own_side_and_nothing_else(campaign):
    miss = campaign.execute(Roll("Maren", "Leapt", 4, dice=[1]))
    history, kept = miss.history, KeptCalls("test")
    with pytest.raises(Forbidden):
        permit(RENE, Die("Maren", "Fell"), history, kept.read(history))
    with kept.open(history) as said:
        with pytest.raises(Refusal, match="1 die"):
            said.kill(history, GM, Die("Maren", "Fell", gm_dice=[6, 6]))
        said.kill(history, GM, Die("Maren", "Fell", gm_dice=[6]))
    said = KeptCalls("test").read(history)
    for escape in (Roll("Maren", "Again", 4), Die("Maren", "Fell", gm_dice=[5])):
        with pytest.raises(Forbidden):
            permit(RENE, escape, history, said)
    death = RENE.signed(said.answer(2, entered((2,))))
    permit(RENE, death, history, said)
    assert campaign.execute(death).outcome == "gain"
    assert not kept.read(campaign.execute(Undo()).history).deaths


def test_a_player_narrates_only_their_own_success_and_notes_only_their_own(campaign):
    for name, face in (("Maren", 6), ("Maren", 1), ("Ilo", 6)):
        history = campaign.execute(Roll(name, "Leapt", 4, dice=[face])).history
    for allowed in (Narrate(5, "She flies"), Note("Proud", "Maren")):
        permit(RENE, allowed, history, CallsAndOffers())
    for other in (Narrate(7, "No harm"), Narrate(9, "He falls"), Note("Hm", "Ilo"), Note("Hm")):
        with pytest.raises(Forbidden):
            permit(RENE, other, history, CallsAndOffers())

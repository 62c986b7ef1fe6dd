"""Who is who at a shared table."""

import errno
import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from cli.seats import Forbidden, PendingCalls, Seat, permit
from cli.seats.calls_file import CallsFile
from cli.web.links import Links
from ledger import Campaign, Die, Join, Narrate, Note, Refusal, Roll, Undo
from ledger.model.dice import entered
from ledger.storage import home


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
        permit(seat, seat.signed(Join(name, moment="Born")), campaign.history(), PendingCalls())

    joins(Seat("gm", gm=True), "Maren")
    joins(Seat("Pat"), "Maren Vossler")
    with pytest.raises(Refusal, match="Maren Voss can be named for short"):
        joins(Seat("Pat"), "maren")


GM, RENE = Seat("gm", gm=True), Seat("René")


def test_a_killed_characters_player_throws_their_own_side_and_nothing_else(campaign):
    miss = campaign.execute(Roll("Maren", "Leapt", 4, dice=[1]))
    history, kept = miss.history, CallsFile("test")
    with pytest.raises(Forbidden):
        permit(RENE, Die("Maren", "Fell"), history, kept.read(history))
    with kept.open(history) as said:
        with pytest.raises(Refusal, match="1 die"):
            said.kill(history, GM, Die("Maren", "Fell", gm_dice=[6, 6]))
        said.kill(history, GM, Die("Maren", "Fell", gm_dice=[6]))
    said = CallsFile("test").read(history)
    for escape in (Roll("Maren", "Again", 4), Die("Maren", "Fell", gm_dice=[5])):
        with pytest.raises(Forbidden):
            permit(RENE, escape, history, said)
    death = RENE.signed(said.answer_to_killing(2, entered((2,))))
    permit(RENE, death, history, said)
    assert campaign.execute(death).outcome == "gain"
    assert not kept.read(campaign.execute(Undo()).history).deaths


def test_a_player_narrates_only_their_own_success_and_notes_only_their_own(campaign):
    for name, face in (("Maren", 6), ("Maren", 1), ("Ilo", 6)):
        history = campaign.execute(Roll(name, "Leapt", 4, dice=[face])).history
    for allowed in (Narrate(5, "She flies"), Note("Proud", "Maren")):
        permit(RENE, allowed, history, PendingCalls())
    for other in (Narrate(7, "No harm"), Narrate(9, "He falls"), Note("Hm", "Ilo"), Note("Hm")):
        with pytest.raises(Forbidden):
            permit(RENE, other, history, PendingCalls())


def test_two_front_ends_that_call_at_once_keep_both_calls(campaign):
    history, web, discord = campaign.history(), CallsFile("test"), CallsFile("test")

    def call_from_discord():
        with discord.open(history) as said:
            said.call(history.table, GM, "Ilo", 5, "Hide")

    with ThreadPoolExecutor(1) as thread:
        with web.open(history) as said:
            other = thread.submit(call_from_discord)
            wait([other], timeout=0.2)  # Its chance to get in between.
            said.call(history.table, GM, "Maren", 4, "Leap")
        other.result()
    assert web.read(history).calls == {2: (4, "Leap"), 3: (5, "Hide")}


def test_a_front_end_that_is_behind_loses_no_call_of_one_that_is_ahead(campaign):
    behind, kept = campaign.history(), CallsFile("test")
    campaign.execute(Roll("Maren", "Leapt", 4, dice=[6]))
    ahead = campaign.execute(Join("Cy", moment="Born")).history
    with kept.open(ahead) as said:
        said.call(ahead.table, GM, "Maren", 4, "Again")
        said.call(ahead.table, GM, "Cy", 4, "Hide")
    assert list(kept.read(behind).calls) == [2]
    with kept.open(behind) as said:
        said.call(behind.table, GM, "Ilo", 5, "Run")
    assert sorted(kept.read(ahead).calls) == [2, 3, 7]


def test_links_stay_as_they_were_if_they_cannot_be_saved(table, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    links = Links(table, "gm")
    links.invite("Pat")
    before = dict(links.players)
    files = sorted(Path(os.environ["MOTH_HOME"]).iterdir())
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for change in (links.withdraw, lambda name: links.invite(name, renew=True)):
            with pytest.raises(OSError, match="No space"):
                change("Pat")
    assert links.players == Links(table, "gm").players == before
    assert sorted(Path(os.environ["MOTH_HOME"]).iterdir()) == files


@pytest.mark.posix
def test_a_private_file_reaches_the_disk_before_its_name_does(moth, monkeypatch):
    path, synced = home.private_file("links"), []

    def note(descriptor):
        status = os.fstat(descriptor)
        synced.append(
            ("folder" if stat.S_ISDIR(status.st_mode) else status.st_size, path.read_text())
        )

    monkeypatch.setattr(os, "fsync", note)
    home.replace_private(path, "New")
    assert synced == [(3, ""), ("folder", "New")]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600

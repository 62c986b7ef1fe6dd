"""Sealed dice in Discord, against a simulator."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.support.discord_table import (
    discord_server,
    in_a_loop,
    labels,
    only_loopback,  # noqa: F401 - every test here runs under it
    said,
)
from tests.support.sealing import proofs


def form_fields(pressed):
    """The names of the fields in the form that a button opened."""
    return [each["component"]["custom_id"] for each in (pressed.modal or {}).get("components", ())]


@in_a_loop
async def test_the_gm_seals_and_the_channel_sees_the_receipt_and_each_word(duo):
    async with discord_server(duo.path) as d:
        early = await d.does(d.pat, "roll", action="Leapt", target=4, word="pike")
        assert "not sealed" in said(early)
        assert "Only the GM" in said(await d.does(d.pat, "gm seal"))
        await d.does(d.gm, "gm seal")
        assert "@4 Noor sealed the dice" in d.last.content
        assert duo("receipt").strip() in d.last.content

        assert "cannot be the word" in said(
            await d.does(d.sam, "challenge", action="X", word="a b")
        )
        await d.does(d.sam, "challenge", action="Cooked", word="Pike")
        assert 'sealed with the word "pike"' in d.last.content
        await d.does(d.pat, "roll", action="Leapt", target=4, word="42")
        assert 'sealed with the word "42"' in d.last.content
        preview = await d.does(d.gm, "gm correct", event="5", reroll=True, word="early")
        assert "word was not kept" in said(preview)
        await d.presses(d.gm, "Store it", word="again")
        assert 'sealed with the word "again"' in d.last.content
        await d.does(d.gm, "gm correct", event="5", reroll=True)
        await d.presses(d.gm, "Store it", word="third")
        assert 'sealed with the word "third"' in d.last.content


@in_a_loop
async def test_each_button_that_makes_a_sealed_throw_takes_a_word(duo):
    duo("seal")
    async with discord_server(duo.path) as d:
        await d.does(d.gm, "gm call", character="Ana", target=4, action="Leap")
        assert form_fields(await d.presses(d.pat, "Enter real dice")) == ["typed"]
        assert "cannot be the word" in said(await d.presses(d.pat, "Roll", word="a b"))
        await d.presses(d.pat, "Roll", word=" Pike ")
        assert 'sealed with the word "pike"' in d.last.content
        assert 'word "pike"' in said(await d.presses(d.pat, "Roll", word="other"))

        await d.does(d.gm, "gm call", character="Bo", target=4)
        await d.presses(d.sam, "Roll", "Swam", word="")
        assert "Swam" in d.last.content

        await d.does(d.pat, "challenge", action="Climbed")
        await d.presses(d.sam, "Offer help")
        await d.presses(d.pat, "Face it", word="helped")
        assert 'sealed with the word "helped"' in d.last.content
        (seal,) = duo.json("audit")["seals"]
        assert (seal["throws"], seal["with_word"], seal["missing"]) == (3, 2, [])


@pytest.mark.parametrize("sealed_before", [True, False])
@in_a_loop
async def test_a_word_never_waits_in_a_button_for_a_later_seal(duo, sealed_before):
    if sealed_before:
        duo("seal")
    async with discord_server(duo.path) as d:
        await d.does(d.sam, "challenge", action="Cooked", word="pikeword", ask_for_help=True)
        assert "word was not kept" in d.last.content
        no_target = await d.does(d.pat, "roll", action="Leapt", word="eelword")
        assert "word was not kept" in said(no_target)
        (memory,) = Path(os.environ["MOTH_HOME"]).rglob("*.db")
        assert set(re.findall(b"Cooked|pikeword|eelword", memory.read_bytes())) == {b"Cooked"}

        await d.does(d.gm, "gm seal")
        await d.presses(d.sam, "Face it", word="fresh")
        assert 'sealed with the word "fresh"' in d.last.content
        (label,) = labels(no_target.response.message)
        await d.presses(d.pat, label, "4", word="")
        assert "Leapt" in d.last.content
        assert [proof["word"] for proof in proofs(duo.path)] == ["fresh", ""]


@in_a_loop
async def test_long_wording_gives_way_to_the_dice_the_word_and_the_outcome(duo):
    duo("seal")
    long, told = "Leapt *far* 😀 " * 300, "Landed well " * 300
    async with discord_server(duo.path) as d:
        duo("challenge Bo", long, "--result", told, "--word", "pike")
        await d.bot.post_news()
        assert re.search(r'… \(.*rolled \d.*"pike"\): \w+.* Landed well', d.last.content)
        await d.does(d.pat, "roll", action=long, target=4, word="eel")
        assert re.search(r'… \(target 4, rolled \d.*"eel"\): \w+', d.last.content)
        await d.does(d.gm, "gm correct", event="5", text=told, reroll=True)
        await d.presses(d.gm, "Store it", word="again")
        assert 'sealed with the word "again"' in d.last.content


@in_a_loop
async def test_the_player_gives_the_word_at_a_death_even_with_real_dice(duo):
    duo("seal")
    async with discord_server(duo.path) as d:
        await d.does(d.pat, "roll", action="Leapt", target=4, dice="1")
        assert form_fields(await d.presses(d.gm, "If it kills")) == ["typed"]
        await d.presses(d.gm, "If it kills", "Fell")
        await d.presses(d.pat, "Throw the dice", word="pike")
        assert [proof["word"] for proof in proofs(duo.path)] == ["pike", "pike"]

        await d.does(d.sam, "roll", action="Swam", target=4, dice="1")
        await d.does(d.gm, "gm kill", character="Bo", how="Sank", gm_dice="6")
        assert form_fields(await d.presses(d.sam, "Enter real dice")) == ["typed"]
        await d.does(d.gm, "gm kill", character="Bo", how="Drowned")
        await d.presses(d.sam, "Enter real dice", "3", word="eel")
        assert d.last.content.count('sealed with the word "eel"') == 1


@in_a_loop
async def test_a_seal_from_elsewhere_is_announced_even_in_a_summary(duo):
    async with discord_server(duo.path) as d:
        await d.does(d.gm, "gm call", character="Ana", target=4, action="Leap")
        call = d.last
        duo("seal")
        await d.bot.post_news()
        sealing, called_again = d.posts(since=call)
        assert "gm sealed the dice" in sealing
        assert duo("receipt").strip() in sealing
        assert called_again == call.content
        assert form_fields(await d.presses(d.pat, "Roll")) == ["word"]

        before = d.last
        duo("seal")
        duo.play("note More\n" * 6)
        await d.bot.post_news()
        summary = d.posts(since=before)[0]
        assert "@5 gm sealed the dice" in summary
        assert duo("receipt").strip() in summary


@in_a_loop
async def test_without_the_secret_the_gm_is_offered_a_new_seal(duo):
    duo("seal")
    shutil.rmtree(Path(os.environ["MOTH_HOME"], "seals"))
    async with discord_server(duo.path) as d:
        refused = await d.does(d.pat, "roll", action="Leapt", target=4, word="pike")
        assert labels(refused.response.message) == ["Enter real dice"]
        await d.does(d.gm, "roll", action="Leapt", target=4, character="Ana")
        await d.presses(d.gm, "Seal the dice again")
        assert duo("receipt").strip() in d.last.content


@in_a_loop
async def test_a_summary_shows_the_word_of_every_sealed_throw(duo):
    duo("seal")
    async with discord_server(duo.path) as d:
        mark = d.last
        duo("roll Ana", "Leapt " * 800, "--target", "4", "--word", "pike")
        duo("correct 5 --reroll --word again --yes")
        duo("challenge Bo Cooked")
        duo("die Ana Fell --story --word eel")
        duo.play("note More\n" * 3)
        await d.bot.post_news()
        (summary,) = d.posts(mark)
        words = re.findall(r'sealed(?: with the word "(\w+)")?', summary)
        assert words == ["pike", "again", "", "eel", "eel"]

        mark = d.last
        duo.play("".join(f"roll Bo Ran --target 4 --word w{n}\n" for n in range(150)))
        await d.bot.post_news()
        assert [len(post) <= 2000 for post in d.posts(mark)] == [True, True]
        in_full = (await d.last.attachments[0].read()).decode()
        assert re.findall(r'word "w(\d+)"', in_full) == [str(n) for n in range(150)]

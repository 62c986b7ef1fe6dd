"""The bot, where Discord drops, refuses or garbles what it is sent."""

import re
from unittest.mock import Mock

import discord
import pytest

from cli.discord import gm_commands, player_commands
from cli.discord.bot import Bot
from cli.discord.command import _run
from cli.discord.messages import File, Message, Reply
from cli.discord.options import Completion
from cli.discord.sending import deliver
from cli.discord.slash import new_bot
from cli.discord.table import ChannelTable
from ledger import Campaign, Refusal
from tests.support.discord_rules import gateway_that_is_down
from tests.support.discord_table import (
    discord_server,
    in_a_loop,
    labels,
    only_loopback,  # noqa: F401 - every test here runs under it
    said,
)
from tests.support.helpers import bodies

LINK = "harmful.example"


@in_a_loop
async def test_each_cut_is_pointed_out_although_discord_drops_a_repeated_nonce(duo):
    async with discord_server(duo.path) as d:
        await d.does(d.pat, "note", text="Ready")
        mark, copy = d.last, duo.path.read_bytes()
        await d.does(d.pat, "roll", action="Leapt", target=4, dice="1")
        with_the_miss = duo.path.read_bytes()
        for ledger in (copy, with_the_miss, copy):
            duo.path.write_bytes(ledger)
            await d.bot.post_news()
        await d.does(d.pat, "roll", action="Leapt", target=4, dice="6")
        gists = [re.search("miss|no longer|success", post)[0] for post in d.posts(mark)]
        assert gists == ["miss", "no longer", "miss", "no longer", "success"]


@in_a_loop
async def test_a_filter_cannot_make_the_warning_of_a_cut_look_harmless(duo):
    copy = duo.path.read_bytes()
    duo("note Rain")
    async with discord_server(duo.path) as d:
        d.rules.blocked_text, d.rules.text_error = "no longer holds", (403, 200000)
        duo.path.write_bytes(copy)
        await d.bot.post_news()
        assert "cut or rewritten" in d.last.content


@in_a_loop
async def test_a_post_whose_answer_was_lost_appears_once(duo, monkeypatch):
    send, tries = discord.PartialMessageable.send, []

    async def losing_every_other_answer(*arguments, **options):
        tries.append(await send(*arguments, **options))
        if len(tries) % 2:
            raise ConnectionResetError

    async with discord_server(duo.path) as d:
        mark = d.last
        monkeypatch.setattr(discord.PartialMessageable, "send", losing_every_other_answer)
        await d.does(d.pat, "note", text="Ready")
        await d.bot.post_news()
        await d.does(d.gm, "gm call", character="Ana", target=4)
        await d.bot.post_news()
        assert (len(tries), len(d.posts(mark))) == (4, 2)


@in_a_loop
async def test_a_label_in_place_of_its_value_means_the_same(duo):
    name, skill, player = "Cy " + "y" * 150, "juggling " * 15 + "fire", "Lee " + "e" * 150
    duo("join", name, "--player", player, "--moment", "Fled " * 40, "--skill", skill)
    async with discord_server(duo.path) as d:
        cy = await d.label(d.gm, "roll", "character", "Cy")
        for start in ("All of them", "None of them", "Fled"):
            using = await d.label(d.gm, "roll", "using", start, character=cy)
            odds = await d.does(d.gm, "odds", character=cy, using=using, target=4)
            assert "against 4" in said(odds)
            await d.does(d.gm, "roll", action=start, target=4, character=cy, using=using)
            assert start in d.last.content
        juggling = await d.label(d.gm, "challenge", "skill", "jug", character=cy)
        played = await d.does(d.gm, "challenge", action="Played", character=cy, skill=juggling)
        assert said(played) == ""
        assert bodies(duo.path)[-1]["facts"]["skill"] == skill
        (offered,) = await d.sam.autocomplete(d.channel, "seat", "name", "Lee")
        for sent in offered.values():
            await d.seats(d.sam, sent)
            assert d.bot.table.memory.players[d.sam.id] == player


@in_a_loop
async def test_each_rebirth_can_be_chosen_by_its_label_even_where_two_begin_alike(duo):
    for ending in ("east", "west"):
        duo("roll Ana", "Ran " * 40 + ending, "--target", "4", "--dice", "6")
    duo("die Ana Fell --story --dice 1 --gm-dice 6,6")
    dead = duo.path.read_bytes()
    async with discord_server(duo.path) as d:
        choices = await d.pat.autocomplete(d.channel, "rebirth", "choice", "")
        assert len({each["name"] for each in choices}) == len(choices) > 2
        for choice in choices:
            stored = []
            for sent in (choice["value"], choice["name"]):
                await d.does(d.pat, "rebirth", choice=sent)
                stored.append(bodies(duo.path)[-1])
                duo.path.write_bytes(dead)
                await d.bot.post_news()
            assert stored[0]["type"] == "rebirth"
            assert stored[0]["facts"] == stored[1]["facts"]


@pytest.mark.parametrize("moment", ["Fled", "F" * 92, "F" * 95], ids=len)
@in_a_loop
async def test_a_label_that_has_gone_stale_still_names_its_moment(duo, moment):
    duo("join Cy --moment", moment)
    async with discord_server(duo.path) as d:
        stale = await d.label(d.gm, "roll", "using", "F", character="Cy")
        duo("roll Cy Hid --target 4 --dice 6")
        duo("die Cy Fell --story --dice 1 --gm-dice 6")
        assert said(await d.does(d.gm, "rebirth", character="Cy", choice="add-to @4")) == ""
        assert await d.label(d.gm, "roll", "using", "F", character="Cy") != stale
        await d.does(d.gm, "roll", action="Ran", target=4, character="Cy", using=stale, dice="1 2")
        assert bodies(duo.path)[-1]["facts"].get("text") == "Ran"


@pytest.mark.parametrize("command", ["gm recap", "gm audit"])
@in_a_loop
async def test_a_report_that_discord_refuses_still_gives_its_receipt(duo, command):
    duo(f"note {LINK}")
    duo(f"dispute 4 --reason {LINK}")
    async with discord_server(duo.path) as d:
        await d.does(d.gm, command)
        assert d.last.content.count(duo("receipt").strip()) == 1
        d.rules.blocked_text = LINK
        await d.does(d.gm, command)
        assert "would not show" in d.last.content
        assert duo("receipt").strip() in d.last.content


def test_every_option_that_is_completed_reads_its_labels():
    for command in (*player_commands.COMMANDS, *gm_commands.gm.commands):
        for name, option in command._params.items():
            completed = option.autocomplete is not None
            assert completed == isinstance(option._annotation, Completion), (command.name, name)
            assert completed or name != "character"


@pytest.mark.parametrize(
    ("error", "why"),
    [((400, 240000), "link"), ((403, 200000), "AutoMod"), ((400, 50035), "error 50035")],
)
@in_a_loop
async def test_a_post_that_discord_refuses_is_named_and_holds_nothing_back(duo, error, why):
    told = []
    async with discord_server(duo.path, told.append) as d:
        mark, d.rules.blocked_text, d.rules.text_error = d.last, LINK, error
        duo(f"note {LINK}")
        await d.does(d.pat, "roll", action="Leapt", target=4, dice="1")
        stand_in, roll = d.posts(mark)
        assert ("@4" in stand_in, why in stand_in, "Leapt" in roll) == (True, True, True)
        assert ("@4" in told[-1], why in told[-1]) == (True, True)

        await d.does(d.gm, "gm call", character="Bo", target=4, action=LINK)
        await d.presses(d.sam, "Enter real dice", "6")
        assert "Dispute" in labels(d.last)
        assert why in said(await d.does(d.sam, "sheet"))
        duo("die Bo Fell --story --dice 1 --gm-dice 6")
        await d.bot.post_news()
        assert ("@9" in d.last.content, labels(d.last)) == (True, [])

        duo("undo 4 --yes")
        await d.bot.post_news()
        assert (why in d.last.content, duo("receipt").strip() in d.last.content) == (True, True)


@in_a_loop
async def test_a_preview_that_discord_refuses_to_show_cannot_be_stored_unread(duo):
    duo(f"note {LINK}")
    async with discord_server(duo.path) as d:
        d.rules.blocked_text = LINK
        preview = await d.does(d.gm, "gm undo", event="4")
        assert ("link" in said(preview), labels(preview.response.message)) == (True, [])


@in_a_loop
async def test_a_preview_whose_rest_is_in_a_refused_file_cannot_be_stored_unread():
    sent = []

    async def without_uploads(message, _):
        if message.file:
            raise discord.HTTPException(Mock(status=400), {"code": 400001})
        sent.append(message)

    rest = Message("The rest is in this file.", ["Store it"], File("in-full.txt", b"..."))
    await deliver(Reply(), [rest], without_uploads)
    assert [each.buttons for each in sent] == [()]


@pytest.mark.parametrize(
    ("error", "why"),
    [((400, 400001), "uploads"), ((413, 40005), "too large"), ((403, 50013), "Attach Files")],
)
@in_a_loop
async def test_a_file_that_discord_refuses_is_named_and_the_rest_is_sent(duo, error, why):
    duo.play("".join(f"join {'N' * 190}{n} --moment Born\n" for n in range(40)))
    async with discord_server(duo.path) as d:
        d.rules.upload_error = error
        reply = said(await d.does(d.pat, "timeline"))
        assert all(part in reply for part in ("The life of Ana", "Ana.png", why))
        duo.play("note More\n" * 6 + "undo last --yes")
        assert await d.bot.post_news() == ""
        assert (why in d.last.content, duo("receipt").strip() in d.last.content) == (True, True)


@pytest.mark.parametrize("times", [1, None], ids=["for a moment", "for long"])
@in_a_loop
async def test_a_channel_that_takes_no_post_at_all_loses_no_play(duo, times):
    async with discord_server(duo.path) as d:
        mark = d.last
        d.env.inject_error("POST", "/channels/*/messages", status=400, code=160005, times=times)
        assert "locked" in said(await d.does(d.pat, "note", text="Ready"))
        d.env.backend.faults.clear()
        await d.bot.post_news()
        assert ["Ready" in post for post in d.posts(mark)] == [True]


@in_a_loop
async def test_the_invitation_asks_for_all_that_a_thread_needs(duo):
    told = []
    async with discord_server(duo.path, told.append) as d:
        asked = discord.Permissions(int(re.search(r"permissions=(\d+)", "".join(told))[1]))
        nothing_else = dict.fromkeys(("send_messages", "send_messages_in_threads"), False)
        overwrites = {
            d.guild.default_role: discord.PermissionOverwrite(**nothing_else),
            d.gm: discord.PermissionOverwrite(send_messages_in_threads=True),
        }
        granted = discord.PermissionOverwrite.from_pair(asked, discord.Permissions.none())
        for name, more in (("closed", {}), ("open", {d.bot.user: granted})):
            parent = d.guild.create_text_channel(name, overwrites=overwrites | more)
            d.env.backend.create_thread(parent.id, "The table", d.gm.id)
            (thread,) = parent.threads
            reply = said(await d.gm.slash(thread, "gm here"))
            assert ("Send Messages in Threads" in reply) == (name == "closed")
        assert "This is now the table" in thread.history()[-1].content


@in_a_loop
async def test_a_gateway_that_is_down_at_the_start_is_tried_again(duo, monkeypatch):
    monkeypatch.setattr(Bot, "login", lambda bot, token: bot.http.static_login(token))
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0)
    told = []
    with Campaign.open(duo.path) as campaign:
        bot = new_bot(ChannelTable(campaign), (), told.append)
        async with gateway_that_is_down(times=2) as heard:
            with pytest.raises(Refusal, match="code 4004"):
                await _run(bot, "token")
        bot.table.memory.close()
    assert heard == [503, 503, "identified"]
    assert told[0] == "Discord does not answer yet. Trying again."

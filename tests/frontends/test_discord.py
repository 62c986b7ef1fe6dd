"""The bot, against a simulator. No test here can reach Discord."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import discord
import pytest

from cli.discord.bot import Bot
from cli.discord.table import ChannelTable
from cli.render.book import extra
from tests.support.discord_table import (
    discord_server,
    in_a_loop,
    labels,
    only_loopback,  # noqa: F401 - every test here runs under it
    said,
)
from tests.support.helpers import bodies

TOKEN = "not.a-real_token"


@in_a_loop
async def test_an_evening_from_joining_to_an_undone_death(moth):
    moth("init Evening")
    async with discord_server(moth.path) as d:
        await d.does(d.pat, "join", name="Ana", moment="Rang the bell")
        await d.does(d.sam, "join", name="Bo", moment="Left home")
        await d.does(d.gm, "gm session", title="The Ferry")
        await d.does(d.gm, "gm call", character="ana", target=5, action="Leap the gorge")
        assert "The GM asks Ana to roll against 5: Leap the gorge" in d.last.content
        assert "not yours" in said(await d.presses(d.sam, "Roll"))
        await d.presses(d.pat, "Enter real dice", "2")
        miss = d.last
        assert "miss" in miss.content
        assert "Only the GM" in said(await d.presses(d.pat, "If it kills", "Never"))
        await d.presses(d.gm, "If it kills", "Fell short")
        assert "%" in d.last.content
        await d.does(d.gm, "gm kill", character="Ana", how="Fell far", gm_dice="6")
        await d.presses(d.pat, "Enter real dice", "1")
        await d.presses(d.pat, 'Make "Leap')
        assert (moth.sheet("Ana")["deaths"], moth.sheet("Ana")["dice"]) == (1, 2)

        await d.does(d.sam, "roll", action="Swam", target=4, dice="6")
        await d.presses(d.sam, "Say how it goes", "He reaches the bank")
        await d.presses(d.sam, "Dispute", "The die was cocked", on=miss)
        assert "Only the GM" in said(await d.presses(d.sam, "Undo it"))
        assert "Fell far" in said(await d.presses(d.gm, "Undo it"))
        assert moth.down() == []
        await d.presses(d.gm, "Keep the rebirth")
        await d.presses(d.gm, "Store it")
        assert moth("receipt").strip() in d.last.content
        assert (moth.sheet("Ana")["deaths"], moth.sheet("Ana")["dice"]) == (0, 2)
        authors = {(event["type"], event["by"]) for event in bodies(moth.path)[1:]}
        assert {("death", "Pat"), ("dispute", "Sam"), ("undo", "Noor")} <= authors

        await d.does(d.gm, "gm recap")
        assert moth("receipt").strip() in d.last.content
        await d.does(d.gm, "gm audit")
        assert "Intact" in d.last.content
        assert "Leap the gorge" in said(await d.does(d.pat, "sheet"))
        assert "2 dice against 4" in said(await d.does(d.pat, "odds"))
        assert "Ana" in said(await d.does(d.sam, "deaths"))


@in_a_loop
async def test_a_timeline_is_the_picture_where_one_can_be_made(duo, monkeypatch):
    async with discord_server(duo.path) as d:

        async def sent(**options):
            timeline = await d.does(d.pat, "timeline", **options)
            return [each.filename for each in timeline.response.attachments]

        assert (await sent(), await sent(kind="html")) == (["Ana.png"], ["Ana.html"])
        monkeypatch.setattr(extra, "find_spec", lambda module: None)
        assert await sent() == ["Ana.html"]
        assert "A PNG needs typst" in said(await d.does(d.pat, "timeline", kind="png"))


@in_a_loop
async def test_at_a_table_of_real_dice_each_side_enters_its_own(duo):
    duo("rule dice entered")
    async with discord_server(duo.path) as d:
        await d.does(d.pat, "roll", action="Leapt", target=4)
        await d.presses(d.pat, "Enter the dice", "2")
        await d.presses(d.gm, "If it kills", "Fell")
        await d.presses(d.gm, "Enter the dice", "4")
        assert (duo.sheet("Ana")["alive"], labels(d.last)) == (True, ["Enter real dice"])
        await d.presses(d.pat, "Enter real dice", "3")
        assert "entered 3; GM entered 4" in d.last.content
        await d.does(d.pat, "rebirth", choice="promote @5", wording="Dared")
        assert duo.sheet("Ana")["defining_moments"][1]["text"] == "Dared"

        await d.does(d.pat, "note", text="Shaken")
        await d.does(d.gm, "gm correct", event="5", dice="6", keep_rebirth=True)
        await d.presses(d.gm, "Store it")
        await d.does(d.gm, "gm settle")
        await d.presses(d.gm, "Keep it")
        assert "Nothing is left" in said(await d.does(d.gm, "gm settle"))
        await d.does(d.sam, "dispute", event="9", reason="She was not")
        await d.does(d.gm, "gm uphold", event="9")
        for command, options in (("move", {"after": "4"}), ("undo", {}), ("redo", {})):
            await d.does(d.gm, f"gm {command}", event="9", **options)
            await d.presses(d.gm, "Store it")
        stored = [event["type"] for event in bodies(duo.path)[-5:]]
        assert stored == ["dispute", "uphold", "move", "undo", "redo"]


@in_a_loop
async def test_a_space_for_real_dice_is_refused_and_the_bot_rolls_no_death(duo):
    async with discord_server(duo.path) as d:
        await d.does(d.gm, "gm kill", character="Ana", how="Fell", story=True)
        assert "1 die" in said(await d.presses(d.pat, "Enter real dice", " "))
        assert duo.sheet("Ana")["alive"]


@in_a_loop
async def test_a_call_is_posted_once_although_its_character_is_renamed(duo):
    async with discord_server(duo.path) as d:
        await d.does(d.gm, "gm call", character="Ana", target=5)
        duo("edit Ana --rename Anna")
        await d.restart()
        await d.bot.post_news()
        assert sum("to roll against 5" in post for post in d.posts()) == 1
        await d.does(d.gm, "gm call", character="Anna", target=6)
        assert "The GM asks Anna to roll against 6" in d.last.content


@in_a_loop
async def test_a_call_that_the_last_release_posted_is_not_posted_again(duo):
    async with discord_server(duo.path) as d:
        for name in ("Ana", "Bo"):
            await d.does(d.gm, "gm call", character=name, target=5)
        last = d.last
        d.bot.table.memory.set(calls="", announced="The GM asks Ana to roll against 5.")
        await d.bot.post_news()
        (post,) = d.posts(since=last)
        assert "The GM asks Bo" in post


@in_a_loop
async def test_help_is_offered_and_an_opportunity_taken_by_buttons(duo):
    async with discord_server(duo.path) as d:
        await d.does(d.pat, "challenge", action="Cross the gap", dice="1 2")
        assert "Ana asks for help" in d.last.content
        await d.presses(d.sam, "Offer help")
        await d.presses(d.pat, "Face it")
        assert duo.tokens() == [0, 4]
        await d.presses(d.pat, labels(d.last)[2])
        assert duo.tokens() == [1, 4]
        await d.does(d.gm, "gm rest")
        assert duo.tokens() == [5, 5]


@in_a_loop
async def test_buttons_survive_a_restart_store_once_and_say_when_they_are_stale(duo):
    duo("roll Ana Leapt --target 4 --dice 1")
    async with discord_server(duo.path) as d:
        duo("die Ana Fell --dice 1 --gm-dice 6")
        await d.restart()
        await d.bot.post_news()
        choices = d.last
        await d.restart()
        await d.presses(d.pat, "Make", on=choices)
        await d.restart()
        assert "already stored as @7" in said(await d.presses(d.pat, "Make", on=choices))
        assert "already begun again" in said(await d.presses(d.pat, "Add a die", on=choices))
        await d.does(d.gm, "gm undo", event="4")
        duo("note Meanwhile")
        assert "moved on" in said(await d.presses(d.gm, "Store it"))
        assert len(bodies(duo.path)) == 8


@in_a_loop
async def test_a_button_that_is_used_again_with_other_words_says_so_and_loses_none(duo):
    async with discord_server(duo.path) as d:
        await d.does(d.pat, "roll", action="Leapt", target=4, dice="1")
        roll = d.last
        await d.presses(d.sam, "Dispute", "Cocked", on=roll)
        assert "already stored as @6" in said(await d.presses(d.sam, "Dispute", "Cocked", on=roll))
        assert "Nothing was stored" in said(await d.presses(d.sam, "Dispute", "Late", on=roll))
        assert len(bodies(duo.path)) == 6
        duo("uphold 4")  # Nobody has two open disputes about one event.
        await d.presses(d.sam, "Send it as new")
        assert 'Sam disputed @4 (Ana\'s roll "Leapt"). Reason: Late' in d.last.content
        assert len(bodies(duo.path)) == 8


@in_a_loop
async def test_people_are_known_by_id_and_only_in_the_tables_channel(duo):
    async with discord_server(duo.path) as d:
        twin = d.guild.add_member(d.env.create_user("Pat"))
        assert "/seat" in said(await d.does(twin, "roll", action="Ran", target=4, character="Ana"))
        await d.does(twin, "seat", name="pat")
        assert "Only the GM" in said(await d.presses(d.sam, "Approve"))
        assert "GM's name" in said(await d.does(twin, "seat", name="noor"))
        for command, options in (("gm undo", {"event": "2"}), ("gm here", {}), ("gm audit", {})):
            assert "Only the GM" in said(await d.does(d.pat, command, **options))
        elsewhere = d.guild.create_text_channel("general")
        assert f"<#{d.channel.id}>" in said(await d.pat.slash(elsewhere, "sheet"))
        await d.does(d.gm, "gm unseat", name="Pat")
        assert "/seat" in said(await d.does(d.pat, "roll", action="Ran", target=4))
        assert len(bodies(duo.path)) == 3


@in_a_loop
async def test_play_from_elsewhere_appears_and_what_could_not_be_posted_follows(duo):
    told = []
    async with discord_server(duo.path, told.append) as d:
        mark = d.last
        duo("note 'From the shell'")
        watching = asyncio.create_task(d.bot.watch())
        while not d.posts(mark):
            await asyncio.sleep(0.01)
        watching.cancel()
        duo.play("roll Bo Ran --target 4 --dice 4\n" * 40)
        await d.bot.post_news()
        assert ["From the shell" in d.posts(mark)[0], "40 events" in d.posts(mark)[1]] == [True] * 2

        for status, cause in ((403, "Send Messages"), (429, "slow down"), (503, "try again")):
            mark = d.last
            d.env.inject_error("POST", "/channels/*/messages", status=status)
            assert cause in said(await d.does(d.pat, "roll", action=f"Try {status}", target=4))
            assert (d.posts(mark), cause in told[-1]) == ([], True)
            if status == 503:
                await d.restart()
            await d.bot.post_news()
            assert [f"Try {status}" in post for post in d.posts(mark)] == [True]


@in_a_loop
async def test_a_ledger_that_was_cut_is_pointed_out(duo):
    earlier = duo.path.read_bytes()
    async with discord_server(duo.path) as d:
        await d.does(d.pat, "roll", action="Ran", target=4, dice="4")
        duo.path.write_bytes(earlier)
        await d.bot.post_news()
        assert "no longer holds the history that was posted here, up to @4" in d.last.content


@in_a_loop
async def test_long_and_hostile_text_stays_text_within_discords_limits(duo):
    name = "# @everyone <@1> **x** ```" + "😀" * 150
    duo("join", name, "--player", "Pat", "--moment", "[a](http://b) " * 300)
    duo.play("".join(f"join N{n} --moment Born\n" for n in range(30)))
    duo.play("".join(f"roll @4 {'😀' * 99}{n} --target 4 --dice 6\n" for n in range(30)))
    async with discord_server(duo.path) as d:
        await d.does(d.pat, "note", text="_*" * 2400, character="@4")
        assert "@everyone" not in d.last.content
        duo("die @4 Fell --story --dice 1 --gm-highest 6")
        await d.bot.post_news()
        await d.does(d.gm, "sheet")
        for command, option in (("roll", "character"), ("rebirth", "choice"), ("roll", "using")):
            given = {} if option == "character" else {"character": "@4"}
            choices = await d.pat.autocomplete(d.channel, command, option, "", **given)
            assert len(choices) == (3 if option == "using" else 25)
            assert max(len(each["name"].encode("utf-16-le")) for each in choices) <= 200
        assert await d.pat.autocomplete(d.channel, "challenge", "skill", "cl") == [
            {"name": "climbing", "value": "climbing"}
        ]
        sent = [each.json for each in d.env.http_requests if each.json and "content" in each.json]
        assert len(sent) > 5
        for body in sent:
            rows = [row["components"] for row in body.get("components", ())]
            assert len(body["content"].encode("utf-16-le")) <= 4000
            assert body["allowed_mentions"] == {"parse": []}
            assert max([len(rows), *map(len, rows)]) <= 5
            for each in (button for row in rows for button in row):
                assert len(each["label"].encode("utf-16-le")) <= 160
                assert len(each["custom_id"]) <= 100


@in_a_loop
async def test_the_ledger_is_used_only_after_deferring_and_off_the_loop(duo, monkeypatch):
    async with discord_server(duo.path) as d:
        steps, loop = [], threading.current_thread()
        defer, reading = discord.InteractionResponse.defer, ChannelTable.reading

        async def deferring(*arguments, **options):
            await defer(*arguments, **options)
            steps.append("deferred")

        def read(table):
            steps.append("on the loop" if threading.current_thread() is loop else "read")
            return reading(table)

        monkeypatch.setattr(discord.InteractionResponse, "defer", deferring)
        monkeypatch.setattr(ChannelTable, "reading", read)
        await d.does(d.pat, "roll", action="Ran", target=4, dice="6")
        assert (steps[0], set(steps[1:])) == ("deferred", {"read"})
        steps.clear()
        await d.pat.autocomplete(d.channel, "roll", "using", "")
        await d.presses(d.sam, "Dispute", "Why")
        assert (steps[0], set(steps[1:])) == ("deferred", {"read"})
        assert (
            not d.bot.intents.value
            & discord.Intents(members=True, presences=True, message_content=True).value
        )


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (discord.LoginFailure(TOKEN), "does not accept the token"),
        (OSError(TOKEN), "cannot be reached"),
    ],
)
def test_a_failure_to_connect_is_explained_without_the_token(duo, monkeypatch, error, cause):
    async def login(*_):
        raise error

    monkeypatch.setattr(Bot, "login", login)
    monkeypatch.delenv("MOTH_DISCORD_TOKEN", raising=False)
    assert "not set" in duo.refused("discord")
    monkeypatch.setenv("MOTH_DISCORD_TOKEN", f"{TOKEN} and more")
    assert TOKEN not in duo.refused("discord")
    monkeypatch.setenv("MOTH_DISCORD_TOKEN", f" {TOKEN}\n")
    with ThreadPoolExecutor(1) as thread:
        message = thread.submit(duo.refused, "discord").result()
    assert (cause in message, TOKEN in message) == (True, False)
    monkeypatch.setattr("cli.discord.command.find_spec", lambda _: None)
    assert ".[discord]" in duo.refused("discord")

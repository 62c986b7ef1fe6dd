"""A simulated Discord server, with a GM, two players and the bot."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import wraps

import pytest
import simcord

from cli.discord.slash import new_bot
from cli.discord.table import ChannelTable
from ledger import Campaign
from tests.support.discord_rules import DocumentedRules


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """simcord swaps the HTTP client only if it finds the command tree."""
    attempts = []

    def guarded(real, host_of):
        def call(*arguments, **options):
            if (host := host_of(*arguments)) not in ("127.0.0.1", "::1", "localhost"):
                attempts.append(host)
                raise OSError("only loopback")
            return real(*arguments, **options)

        return call

    monkeypatch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda host, *_: host))
    for name in ("connect", "connect_ex"):
        monkeypatch.setattr(
            socket.socket, name, guarded(getattr(socket.socket, name), lambda _, to: to[0])
        )
    yield
    assert attempts == []


def in_a_loop(test):
    """On a thread of its own, since Playwright may be holding this one's loop."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test(**fixtures)).result()

    return run


def said(result):
    return "\n".join(each.content for each in (result.response, *result.followups) if each)


def labels(message):
    return [button.label for row in message.components for button in row.children]


class Server:
    def __init__(self, env, bot, rules):
        self.env, self.bot, self.rules, self.guild = env, bot, rules, env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        people = (self.guild.add_member(env.create_user(name)) for name in ("gm", "pat", "sam"))
        self.gm, self.pat, self.sam = people
        bot.gms = {self.gm.id}

    @property
    def last(self):
        return self.channel.history()[-1]

    def posts(self, since=None):
        return [
            each.content for each in self.channel.history() if each.id > (since.id if since else 0)
        ]

    async def does(self, who, command, /, **options):
        return await who.slash(self.channel, command, **options)

    async def label(self, who, command, option, start, /, **filled):
        """After a paste or a change of channel, the client sends this in place of the value."""
        choices = await who.autocomplete(self.channel, command, option, "", **filled)
        return next(each["name"] for each in choices if each["name"].startswith(start))

    async def presses(self, who, label, typed=None, on=None, word=None):
        """On the latest message that has such a button, unless one is given."""
        seen = self.channel.history(viewer=who)[::-1]
        message = on or next(m for m in seen if any(each.startswith(label) for each in labels(m)))
        whole = next(each for each in labels(message) if each.startswith(label))
        result = await who.click(message, label=whole)
        fields = {"typed": typed, "word": word}
        given = {name: value for name, value in fields.items() if value is not None}
        return await who.submit_modal(result, given) if given else result

    async def seats(self, who, name):
        await self.does(who, "seat", name=name)
        await self.presses(self.gm, "Approve")

    async def restart(self):
        self.bot.table.memory.close()
        self.bot = new_bot(ChannelTable(self.bot.table.campaign), {self.gm.id}, print)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def discord_server(path, tell=print):
    rules = DocumentedRules()
    with Campaign.open(path, by="Noor") as campaign, rules.in_force():
        bot = new_bot(ChannelTable(campaign), (), tell)
        async with simcord.run(bot, settle_timeout=60) as env:
            assert bot.gms == {bot.application.owner.id}
            server = Server(env, bot, rules)
            await server.does(server.gm, "gm here")
            await server.seats(server.pat, "Pat")
            await server.seats(server.sam, "Sam")
            yield server
        server.bot.table.memory.close()
    assert rules.deprecated == []

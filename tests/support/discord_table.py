"""A simulated Discord server, with a GM, two players and the bot."""

from contextlib import asynccontextmanager

import simcord

from cli.discord.slash import new_bot
from cli.discord.table import ChannelTable
from ledger import Campaign


def said(result):
    return "\n".join(each.content for each in (result.response, *result.followups) if each)


def labels(message):
    return [button.label for row in message.components for button in row.children]


class Server:
    def __init__(self, env, bot):
        self.env, self.bot, self.guild = env, bot, env.create_guild()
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

    async def presses(self, who, label, typed=None, on=None):
        """On the latest message that has such a button, unless one is given."""
        seen = self.channel.history(viewer=who)[::-1]
        message = on or next(m for m in seen if any(each.startswith(label) for each in labels(m)))
        whole = next(each for each in labels(message) if each.startswith(label))
        result = await who.click(message, label=whole)
        return result if typed is None else await who.submit_modal(result, {"typed": typed})

    async def seats(self, who, name):
        await self.does(who, "seat", name=name)
        await self.presses(self.gm, "Approve")

    async def restart(self):
        self.bot.table.memory.close()
        self.bot = new_bot(ChannelTable(self.bot.table.campaign), {self.gm.id}, print)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def discord_server(path, tell=print):
    with Campaign.open(path, by="Noor") as campaign:
        bot = new_bot(ChannelTable(campaign), (), tell)
        async with simcord.run(bot, settle_timeout=60) as env:
            assert bot.gms == {bot.application.owner.id}
            server = Server(env, bot)
            await server.does(server.gm, "gm here")
            await server.seats(server.pat, "Pat")
            await server.seats(server.sam, "Sam")
            yield server
        server.bot.table.memory.close()

"""The connection. Each interaction is deferred first, and the ledger is used only from threads."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from secrets import token_hex
from typing import Any

import discord
from discord import app_commands, ui
from discord.backoff import ExponentialBackoff

from cli.discord.buttons import press
from cli.discord.feed import next_news
from cli.discord.messages import CustomId, Message, Reply, read_custom_id
from cli.discord.sealing import WORD
from cli.discord.sending import NEEDED, UNSENT, deliver, parts_of, respond, trouble_with
from cli.discord.table import ChannelTable, Work
from cli.seats.staleness import digest
from ledger.model.commands import Command
from ledger.model.errors import Damage, Refusal

Interaction = discord.Interaction["Bot"]
WATCH_SECONDS = 1.0
RETRY_SECONDS = 15.0
LONGEST_WAIT_SECONDS = 60.0


class Bot(discord.Client):
    def __init__(
        self, table: ChannelTable, gms: Collection[int], tell: Callable[[str], None]
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.table, self.gms, self._tell = table, gms, tell
        in_guilds = app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        )
        self.tree = app_commands.CommandTree(self, allowed_contexts=in_guilds)
        self._posting = asyncio.Lock()
        self._trouble = ""

    async def setup_hook(self) -> None:
        if not self.gms and (application := self.application):
            owner = application.team.owner_id if application.team else application.owner.id
            self.gms = {owner or 0}
        await self.tree.sync()

    async def connect(self, *, reconnect: bool = True) -> None:
        backoff = ExponentialBackoff()
        while not self.is_closed():
            try:
                await super().connect(reconnect=reconnect)
                return
            except AttributeError:
                # If its first try fails, discord.py 2.7 resumes a connection that it never had.
                if self.ws:
                    raise
            await asyncio.sleep(min(backoff.delay(), LONGEST_WAIT_SECONDS))

    async def on_ready(self) -> None:
        invitation = discord.utils.oauth_url(self.application_id or 0, permissions=NEEDED)
        if self.get_channel(self.table.channel):
            self._tell(f"Connected to Discord, as {self.user}. Ctrl-C ends it.")
        else:
            self._tell(f"Connected to Discord. Add the bot to your server with {invitation}")
            self._tell("Then type /gm here in the channel that you play in.")

    async def on_disconnect(self) -> None:
        if not self.is_closed():
            cause = (
                "The connection to Discord was lost" if self.ws else "Discord does not answer yet"
            )
            self._tell(f"{cause}. Trying again.")

    async def on_resumed(self) -> None:
        self._tell("Connected again.")

    async def on_interaction(self, interaction: Interaction) -> None:
        """Hear a button, or the form that one opened. Slash commands go through the tree."""
        data: dict[str, Any] = dict(interaction.data or {})
        button = read_custom_id(str(data.get("custom_id")))
        if button is None:
            return
        if button.opens_a_form and interaction.type is discord.InteractionType.component:
            await interaction.response.send_modal(_form(button))
        else:
            typed, word = _field(data, "typed"), _field(data, "word")
            await self.answer(interaction, lambda context: press(context, button.key, typed, word))

    async def answer(self, interaction: Interaction, work: Work, anywhere: bool = False) -> None:
        """Do the work, post what is public, and show the rest only to whoever asked."""
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
        except UNSENT:  # Discord tells them that it failed, so they will try again.
            return
        if anywhere or interaction.channel_id == self.table.channel:
            reply = await self._serve(interaction, work)
        else:
            reply = _wrong_channel(self.table.channel)
        trouble = await self.post_news(reply if reply.public else None)
        private = Reply() if reply.public else reply
        if trouble and not private.lines:
            private = private._replace(
                lines=["Any play is stored, and will be posted later.", trouble]
            )
        with suppress(*UNSENT):
            messages = await asyncio.to_thread(self.table.messages, private)
            await deliver(private, messages, partial(respond, interaction))
            if not messages:
                await interaction.delete_original_response()

    async def _serve(self, interaction: Interaction, work: Work) -> Reply:
        user, request = interaction.user.id, f"discord:{interaction.id}"
        try:
            return await asyncio.to_thread(
                self.table.serve, work, user=user, gm=user in self.gms, request=request
            )
        except Exception as bug:  # Otherwise Discord would show "thinking" for 15 minutes.
            self._tell(f"Unexpected {bug!r}. If the audit passes, this is a bug.")
            return Reply(["That went wrong in the bot. The GM's terminal says how."])

    async def watch(self) -> None:
        """Poll the ledger, since other processes give no signal when they write."""
        await self.wait_until_ready()
        while not self.is_closed():
            await asyncio.sleep(RETRY_SECONDS if await self.post_news() else WATCH_SECONDS)

    async def post_news(self, then: Reply | None = None) -> str:
        """Post what the channel has not seen, and `then` this. Gives any trouble that it met."""
        trouble = ""
        async with self._posting:
            try:
                await self._post_backlog()
                if then:
                    await self._post(then, identity=token_hex())
            except UNSENT as error:
                trouble = trouble_with(error)
            except (Refusal, Damage) as fault:
                trouble = f"The ledger cannot be read: {str(fault).splitlines()[0]}"
        if trouble and trouble != self._trouble:
            self._tell(trouble)
        self._trouble = trouble
        return trouble

    async def _post_backlog(self) -> None:
        while self.table.channel:
            news = await asyncio.to_thread(next_news, self.table)
            if news is None:
                return
            await self._post(news.reply, identity=news.reached)
            await asyncio.to_thread(self.table.mark_posted, news.reached)

    async def _post(self, reply: Reply, identity: object) -> None:
        channel = self.get_partial_messageable(self.table.channel)

        async def send(message: Message, part: int) -> None:
            # Discord drops a message whose nonce it has just seen, as after a lost answer.
            await channel.send(**parts_of(message), nonce=digest(identity, part))

        messages = await asyncio.to_thread(self.table.messages, reply)
        for notice in await deliver(reply, messages, send):
            self._tell(notice)


async def answer(interaction: Interaction, work: Work, anywhere: bool = False) -> None:
    await interaction.client.answer(interaction, work, anywhere)


async def submit(interaction: Interaction, read: Callable[[], Command]) -> None:
    """Answer a slash command that is simply a command. Reading its options may refuse."""
    await answer(interaction, lambda context: context.submit(read()))


def _wrong_channel(channel: int) -> Reply:
    where = f"This campaign's table is <#{channel}>." if channel else "There is no table yet."
    return Reply(formatted=[f"{where} The GM chooses its channel with /gm here."])


def _form(button: CustomId) -> ui.Modal:
    form = ui.Modal(title=button.question or "A sealed throw", custom_id=str(button))
    if button.question:
        form.add_item(ui.Label(text=button.question, component=ui.TextInput(custom_id="typed")))
    if button.takes_word:
        word: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="word", required=False)
        form.add_item(ui.Label(text="Your word, if you like", description=WORD, component=word))
    form.stop()
    return form


def _field(data: dict[str, Any], name: str) -> str:
    """What was typed into one field of a form. A plain button has none."""
    for label in data.get("components") or ():
        field = label.get("component", {})
        if field.get("custom_id") == name:
            return str(field.get("value") or "")
    return ""

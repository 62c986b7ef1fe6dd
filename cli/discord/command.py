"""`moth discord`: its flags, its token, and what it says if it cannot connect."""

import asyncio
import os
import re
from contextlib import closing, suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Annotated

from cli.terminal import output
from cli.terminal.invocation import Invocation
from cli.terminal.options import valued
from ledger.model.errors import Refusal

if TYPE_CHECKING:
    from cli.discord.bot import Bot

_NEW_TOKEN = "In Discord's developer portal, choose Bot and Reset Token, and set the new one."


def discord_(
    call: Invocation,
    gms: Annotated[
        list[int] | None,
        valued("--gm", "ID", "A GM's Discord ID. Default: the application's owner."),
    ] = None,
    channel: Annotated[
        int | None,
        valued("--channel", "ID", "The table's channel. Default: where /gm here was typed."),
    ] = None,
) -> None:
    """Run a Discord bot on this ledger. It opens no port.

    Its token comes from $MOTH_DISCORD_TOKEN.
    """
    if find_spec("discord") is None:
        step = (
            "Install the extra: in Deathshead's folder, run "
            'uv tool install --python 3.13 --force ".[discord]"'
        )
        raise Refusal("Playing in Discord needs discord.py, which is not installed.", step)
    token = os.environ.get("MOTH_DISCORD_TOKEN", "").strip().strip("'\"").removeprefix("Bot ")
    if not token:
        raise Refusal(
            "MOTH_DISCORD_TOKEN is not set.", "Set it to your bot's token, and start again."
        )
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refusal("MOTH_DISCORD_TOKEN holds more than a token.", _NEW_TOKEN)
    from cli.discord.slash import new_bot
    from cli.discord.table import ChannelTable

    table = ChannelTable(call.as_gm().campaign)
    with closing(table.memory), suppress(KeyboardInterrupt):
        if channel:
            table.bind(channel)
        asyncio.run(_run(new_bot(table, gms or (), lambda text: output.say([text])), token))


async def _run(bot: "Bot", token: str) -> None:
    """Stay connected. No error's own text is passed on, since it could quote the token."""
    import discord

    from cli.discord.sending import UNSENT, is_permanent

    try:
        async with bot:
            await bot.login(token)
            await asyncio.gather(bot.connect(), bot.watch())
    except discord.LoginFailure:
        raise Refusal(
            "Discord does not accept the token in MOTH_DISCORD_TOKEN.", _NEW_TOKEN
        ) from None
    except discord.ConnectionClosed as closed:
        cause = f"Discord has ended the connection for good (code {closed.code})."
        raise Refusal(cause, "If the token was reset, set the new one. Then start again.") from None
    except (*UNSENT, discord.GatewayNotFound) as error:
        if isinstance(error, discord.HTTPException) and is_permanent(error):
            cause = f"Discord refuses to start the bot (error {error.code or error.status})."
            raise Refusal(cause, "See its application in Discord's developer portal.") from None
        cause = f"Discord cannot be reached ({type(error).__name__})."
        raise Refusal(cause, "Check this machine's connection, and start again.") from None

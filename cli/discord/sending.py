"""Sending a reply, and something in its place if Discord will never take it."""

import io
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import aiohttp
import discord
from discord import ui

from cli.discord.messages import Message, Reply
from cli.render.chat import inert

UNSENT = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
NEEDED = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_NOT_ALLOWED = (
    "The bot cannot post in the table's channel. It needs View Channel, Send Messages and Attach "
    "Files there, and Send Messages in Threads for a thread or a forum post. If the channel is "
    "gone, use /gm here in another."
)
_ELSEWHERE = "The GM can read it outside Discord."
_FILTERS = {200000: "the server's AutoMod blocks it", 240000: "it holds a link that is blocked"}
_THREADS = {50083: "the thread is archived", 160005: "the thread is locked"}
_FILES = {
    40005: "it is too large",
    50013: "the bot lacks Attach Files",
    400001: "uploads are limited in this server",
}
_REASONS = _FILTERS | _THREADS | _FILES
"""By Discord's error code. Its own text is not passed on."""

Send = Callable[[Message, int], Awaitable[object]]
"""It takes a message, and which of its reply's messages that is."""


async def deliver(reply: Reply, messages: Sequence[Message], send: Send) -> list[str]:
    """Send each message, or as much of it as Discord takes. Says what was left out.

    An error that is not the message's own fault is raised, so that it can be tried again.
    """
    notices: list[str] = []
    for part, message in enumerate(messages):
        if notices and not reply.keeps_buttons:
            message = message._replace(buttons=())
        error = await _refusal(send, message, part)
        if error and message.file:
            notice = (
                f"Discord would not take the file {inert(message.file.name)}: {_reason(error)}."
            )
            message = message._replace(text=f"{message.text}\n{notice}", file=None)
            if not reply.keeps_buttons:  # The file may hold the rest of a preview.
                message = message._replace(buttons=())
            error = await _refusal(send, message, part)
            if not error:
                notices.append(notice)
        if error:
            notice = f"Discord would not show {reply.subject}: {_reason(error)}."
            footer = reply.footer if part == len(messages) - 1 else ""
            text = f"{notice} {_ELSEWHERE}\n{footer}".strip()
            buttons = message.buttons if reply.keeps_buttons else ()
            # A button's label may hold the very words that were refused.
            if not buttons or await _refusal(send, Message(text, buttons), part):
                await send(Message(text), part)
            notices.append(notice)
    return notices


async def _refusal(send: Send, message: Message, part: int) -> discord.HTTPException | None:
    """Send it. Gives the error, if that may be for something in the message itself."""
    try:
        await send(message, part)
    except discord.Forbidden as error:
        if message.file or error.code in _FILTERS:
            return error
        raise
    except discord.HTTPException as error:
        about_the_channel = isinstance(error, discord.NotFound) or error.code in _THREADS
        if is_permanent(error) and not about_the_channel:
            return error
        raise
    return None


def is_permanent(error: discord.HTTPException) -> bool:
    """Would the same request be refused again, however long the bot waited?"""
    return error.status < 500 and error.status not in (408, 429)


def trouble_with(error: Exception) -> str:
    """Why nothing can be posted just now."""
    if not (isinstance(error, discord.HTTPException) and is_permanent(error)):
        return "Discord cannot be reached, or asks the bot to slow down. It will try again."
    if isinstance(error, discord.Forbidden | discord.NotFound) and error.code not in _THREADS:
        return _NOT_ALLOWED
    return (
        f"Discord takes no post in the table's channel: {_reason(error)}. "
        "Mend that, or use /gm here in another."
    )


def _reason(error: discord.HTTPException) -> str:
    return _REASONS.get(error.code, f"it answers with error {error.code or error.status}")


async def respond(interaction: discord.Interaction[Any], message: Message, part: int) -> None:
    """The first message takes the place of "thinking". Only whoever asked sees any."""
    if part:
        await interaction.followup.send(**parts_of(message), ephemeral=True)
    else:
        await interaction.edit_original_response(
            content=message.text, attachments=_files(message), view=_view(message)
        )


def parts_of(message: Message) -> dict[str, Any]:
    """The arguments for a new message."""
    parts: dict[str, Any] = {"content": message.text, "suppress_embeds": True}
    if message.file:
        parts["files"] = _files(message)
    if message.buttons:
        parts["view"] = _view(message)
    return parts


def _files(message: Message) -> list[discord.File]:
    file = message.file
    return [discord.File(io.BytesIO(file.data), file.name)] if file else []


def _view(message: Message) -> ui.View | None:
    if not message.buttons:
        return None
    view = ui.View(timeout=None)
    for button, custom_id in message.buttons:
        style = discord.ButtonStyle.secondary if button.quiet else discord.ButtonStyle.primary
        view.add_item(ui.Button(label=button.label, custom_id=str(custom_id), style=style))
    view.stop()  # on_interaction hears every button, so discord.py need keep none.
    return view

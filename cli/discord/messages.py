"""Worded lines and buttons, cut to Discord's limits."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.discord.memory import Meaning, Memory
from cli.render.chat import LONGEST_LINE, clipped, inert, packed_posts
from cli.render.lines import Line, plain, styled

LONGEST_LABEL = 80
MOST_BUTTONS = 25  # Five rows of five.
MOST_POSTS = 3
PREFIX = "moth"


class Button(NamedTuple):
    label: str
    meaning: Meaning
    question: str = ""
    """It rides in the custom_id, since a form must open before anything may be looked up."""
    quiet: bool = False


class File(NamedTuple):
    name: str
    data: bytes


class Reply(NamedTuple):
    lines: Sequence[Line | str] = ()
    buttons: Sequence[Button] = ()
    public: bool = False
    columns: bool = False
    """Its lines are aligned, and need letters of one width."""
    file: File | None = None
    formatted: Sequence[str] = ()
    """Our own chat markup, which goes first as it is."""
    footer: str = ""


class Message(NamedTuple):
    text: str
    buttons: Sequence[tuple[Button, str]] = ()
    """Each with its custom_id."""
    file: File | None = None


def messages(reply: Reply, memory: Memory) -> list[Message]:
    buttons = reply.buttons[-MOST_BUTTONS:]
    cut = [
        f"• {each.label}" for each in buttons if clipped(each.label, LONGEST_LABEL) != each.label
    ]
    lines, file = [line for line in styled([*reply.lines, *cut]) if not line.remedy], reply.file
    if reply.columns:
        shown = (clipped(plain(line), LONGEST_LINE).replace("`", "`\u200b") for line in lines)
        posts = [f"```\n{post}\n```" for post in packed_posts(shown, spare=8)]
    else:
        posts = packed_posts([*reply.formatted, *map(_marked, lines)])
    if len(posts) > MOST_POSTS and not reply.formatted:
        posts = [posts[0], "The rest is in this file."]
        file = File("in-full.txt", "\n".join(map(plain, lines)).encode())
    posts = packed_posts([*posts, reply.footer]) if reply.footer else posts
    keys = memory.remember([button.meaning for button in buttons])
    named = [
        (
            each._replace(label=clipped(plain(each.label), LONGEST_LABEL)),
            f"{PREFIX}:{key}:{each.question}",
        )
        for each, key in zip(buttons, keys, strict=True)
    ]
    return [*map(Message, posts[:-1]), Message(posts[-1], named, file)] if posts else []


def _marked(line: Line) -> str:
    text = inert(line.text.strip(), LONGEST_LINE)
    return f"**{text}**" if text and line.style == "title" else text

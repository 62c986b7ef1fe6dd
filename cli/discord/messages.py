"""Worded lines and buttons, cut to Discord's limits."""

from collections.abc import Sequence
from typing import NamedTuple

from cli.discord.memory import ButtonAction, Memory
from cli.discord.sealing import WORD_NOT_KEPT
from cli.render.chat import LONGEST_LINE, clipped, inert, packed_posts
from cli.render.lines import Line, plain, styled

LONGEST_LABEL = 80
MOST_BUTTONS = 25  # Five rows of five.
MOST_POSTS = 3
PREFIX = "moth"
WORD_PREFIX = "moth+word"


class Button(NamedTuple):
    label: str
    action: ButtonAction
    question: str = ""
    """What its form asks. It rides in the custom_id, as a form must open before any look-up."""
    quiet: bool = False
    takes_word: bool = False
    """It makes a sealed throw, so its form has a field for the player's word."""
    drops_word: bool = False
    """Its command came with a word, which it does not hold."""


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
    subject: str = "this reply"
    """What to call it if Discord refuses it, so with none of the users' text."""
    keeps_buttons: bool = False
    """Its buttons agree to nothing in its text, so they may be sent without it."""


class CustomId(NamedTuple):
    """What Discord hands back when a button is pressed."""

    key: str
    question: str
    takes_word: bool

    @property
    def opens_a_form(self) -> bool:
        return bool(self.question) or self.takes_word

    def __str__(self) -> str:
        return f"{WORD_PREFIX if self.takes_word else PREFIX}:{self.key}:{self.question}"


class Message(NamedTuple):
    text: str
    buttons: Sequence[tuple[Button, CustomId]] = ()
    file: File | None = None


def messages(reply: Reply, memory: Memory) -> list[Message]:
    """The reply as messages that Discord takes. The last one has the buttons and the file."""
    buttons = reply.buttons[-MOST_BUTTONS:]
    long_labels = [f"• {each.label}" for each in buttons if _is_too_long(each.label)]
    dropped = [WORD_NOT_KEPT] if any(each.drops_word for each in buttons) else []
    lines = [line for line in styled([*reply.lines, *long_labels, *dropped]) if not line.remedy]
    if reply.columns:
        posts = _in_code_blocks(lines)
    else:
        posts = packed_posts([*reply.formatted, *map(_marked, lines)])
    file = reply.file
    if len(posts) > MOST_POSTS and not reply.formatted:
        posts = [posts[0], "The rest is in this file."]
        file = File("in-full.txt", "\n".join(map(plain, lines)).encode())
    if reply.footer:
        posts = [*posts[:-1], *packed_posts([*posts[-1:], reply.footer])]
    if not posts:
        return []
    return [*map(Message, posts[:-1]), Message(posts[-1], _with_ids(buttons, memory), file)]


def read_custom_id(custom_id: str) -> CustomId | None:
    """None if it is not one of ours."""
    prefix, _, rest = custom_id.partition(":")
    key, _, question = rest.partition(":")
    if prefix not in (PREFIX, WORD_PREFIX):
        return None
    return CustomId(key, question, takes_word=prefix == WORD_PREFIX)


def _with_ids(buttons: Sequence[Button], memory: Memory) -> list[tuple[Button, CustomId]]:
    keys = memory.remember([button.action for button in buttons])
    with_ids = []
    for button, key in zip(buttons, keys, strict=True):
        label = clipped(plain(button.label), LONGEST_LABEL)
        custom_id = CustomId(key, button.question, button.takes_word)
        with_ids.append((button._replace(label=label), custom_id))
    return with_ids


def _is_too_long(label: str) -> bool:
    return clipped(label, LONGEST_LABEL) != label


def _in_code_blocks(lines: list[Line]) -> list[str]:
    shown = (clipped(plain(line), LONGEST_LINE).replace("`", "`\u200b") for line in lines)
    return [f"```\n{post}\n```" for post in packed_posts(shown, spare=8)]


def _marked(line: Line) -> str:
    text = inert(line.text.strip(), LONGEST_LINE)
    return f"**{text}**" if text and line.style == "title" else text

"""A book as plain values, which book.typ lays out. Every `str` in it is printed as it is."""

from attrs import Factory, field, frozen

from cli.render import dice_key
from cli.render.footer import WHAT_A_RECEIPT_IS

MOST_IN_A_LEAFLET = 40
"""Paragraphs, which is about five pages of them."""
LETTERS_TO_A_PARAGRAPH = 200


@frozen
class Block:
    """A paragraph or so. blocks.typ has a function for each kind, and what is empty is left out."""

    kind: str
    lead: str = ""
    text: str = ""
    narration: str = ""
    small: str = ""
    footnotes: list[str] = Factory(list)
    image: bytes | None = None
    """An SVG or JPEG file."""
    inner: list["Block"] = Factory(list)
    """What stays with it: a death's rebirth, or a sheet's Defining Moments."""


@frozen
class Part:
    """What has a heading, and a line in the contents."""

    title: str
    blocks: list[Block]
    label: str = field(default="", kw_only=True)
    """Above the title."""
    subtitle: str = field(default="", kw_only=True)
    remark: str = field(default="", kw_only=True)
    """Under the subtitle. It carries the footnotes' marks."""
    footnotes: list[str] = field(factory=list, kw_only=True)
    listed_as: str = field(default="", kw_only=True)
    """In the contents, if not by its title."""
    sections: list["Part"] = field(factory=list, kw_only=True)
    """They follow its blocks, and begin no new page."""
    runs_on: bool = field(default=False, kw_only=True)
    """It begins no new page itself."""


def closing_part(title: str, blocks: list[Block]) -> Part:
    """One entry is not worth a page."""
    return Part(title, blocks, runs_on=len(blocks) == 1)


@frozen(kw_only=True)
class Book:
    label: str
    title: str
    subtitle: str
    epigraph: str
    dates: str
    portrait: bytes | None = None
    parts: list[Part]
    key: list[str]
    """To the dice."""
    key_heading: str = dice_key.HEADING
    view: str
    receipt: str | None
    about_the_receipt: str = WHAT_A_RECEIPT_IS
    is_a_leaflet: bool = field(init=False)
    """Too short to bind. All runs on after the cover, with no contents and no blank page."""

    @is_a_leaflet.default
    def _is_short(self) -> bool:
        return _paragraphs(self.parts) <= MOST_IN_A_LEAFLET


def _paragraphs(parts: list[Part]) -> int:
    blocks = [block for part in parts for block in part.blocks]
    own = sum(1 + len(each.text + each.narration) // LETTERS_TO_A_PARAGRAPH for each in blocks)
    return own + sum(_paragraphs(part.sections) for part in parts)

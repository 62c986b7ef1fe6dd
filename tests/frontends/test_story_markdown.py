"""Our own Markdown is markup once it is parsed, and never text."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.support.books import EXAMPLE

MARKUP = re.compile(r"[#*_~`|>\[\]\\]|^[-+] |&\w+;")


def parsed(document):
    body = re.sub(r"(?s)\A---\n.*?\n---\n", "", document)
    return MarkdownIt().enable(["table", "strikethrough"]).parse(body)


@pytest.mark.parametrize(
    "line", ["chronicle", "timeline Ilo", "timeline --all", "timeline --all --numbers --undone"]
)
def test_no_piece_of_our_own_markup_is_escaped(moth, line):
    """Nobody in the example types a mark, so any that is left in the text is ours."""
    moth("play", EXAMPLE)
    moth.play("""
        undo 31 --keep-rebirth --reason Unfair --yes
        undo 9 --yes
        die Ilo Sank --story
        note Mourned --about Ilo
    """)
    tokens = parsed(moth(f"{line} --format md"))
    texts = [each.content for t in tokens for each in t.children or () if each.type == "text"]
    assert any("Mourned" in text for text in texts)
    assert not list(filter(MARKUP.search, texts))


def test_a_death_is_a_heading_under_that_of_its_session(ana):
    ana.play("session\nroll Ana Leapt --target 4 --dice 5\nsession\ndie Ana Fell --story")
    tokens = parsed(ana("timeline Ana --format md"))
    assert [tokens[n - 1].tag for n, t in enumerate(tokens) if t.content == "† Fell"] == ["h4"]

"""A timeline or chronicle as its reader sees it, whatever its format."""

import re
from html import unescape

from markdown_it import MarkdownIt

from tests.support.books import pages_of

FORMATS = ["text", "md", "html", "pdf"]


def read(moth, line, kind):
    """On one line, with straight apostrophes, and without a timeline's picture."""
    if kind == "pdf":
        moth(f"{line} --output book.pdf")
        text = " ".join(page.text for page in pages_of(moth.folder / "book.pdf"))
    else:
        text = moth(f"{line} --format {kind}")
    if kind == "md":
        text = MarkdownIt().render(re.sub(r"(?s)```mermaid.*?```", "", text))
    if kind in ("md", "html"):
        text = re.sub(r"(?s)<(style|figure)\b.*?</\1>", "", text)
        text = re.sub(r'<(\w+) class="(ref )?fine">.*?</\1>', "", text)
        text = unescape(re.sub(r"<[^>]*>", "", text))
    return " ".join(text.replace("’", "'").split())


def in_order(text, *pieces):
    return re.search(".*".join(map(re.escape, pieces)), text) is not None

"""Reading a PDF back. Run as a module, it draws the README's spread."""

import os
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

from tests.support.helpers import ROOT, Moth

SPREAD = ROOT / "docs" / "spread.png"
EXAMPLE = ROOT / "examples" / "salt-road.moth"
_UNSEEN = dict.fromkeys(map(ord, "\u200b\u200e\u2060\u2067\u2069"))


class Page:
    def __init__(self, number, page):
        self.number = number
        self.width, self.height = page.get_size()
        with closing(page.get_textpage()) as text:
            glyphs = range(text.count_chars())
            self._letters = "".join(text.get_text_range(each, 1) or " " for each in glyphs)
            self._boxes = [text.get_charbox(each) for each in glyphs]
        self.text = " ".join(self._letters.translate(_UNSEEN).split())
        drawn = [
            box for letter, box in zip(self._letters, self._boxes, strict=True) if letter > " "
        ]
        self.left = min((box[0] for box in drawn), default=None)
        self.right = max((box[2] for box in drawn), default=None)
        self.photographs = len(list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])))

    def place_of(self, words):
        """Where they first begin: points from the left, and from the top."""
        left, bottom, _, _ = self._boxes[self._letters.index(words)]
        return left, self.height - bottom


def pages_of(pdf):
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [Page(number, page) for number, page in enumerate(document, 1)]


def page_with(pages, words):
    (page,) = (each for each in pages if words in each.text)
    return page


def draw_spread(moth, path):
    """The example's cast, and its first chapter."""
    moth("play", EXAMPLE)
    moth("correct 9 --target 4 --reason 'The wardens were half asleep' --yes")
    moth("chronicle --output book.pdf")
    with closing(pypdfium2.PdfDocument(moth.folder / "book.pdf")) as book:
        drawn = [book[index].render(scale=2).to_pil() for index in (3, 4)]
    left, right = (ImageOps.expand(page, 1, "silver") for page in drawn)
    spread = Image.new("RGB", (left.width + right.width, left.height))
    spread.paste(left)
    spread.paste(right, (left.width, 0))
    spread.quantize(64, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["MOTH_HOME"] = folder
        draw_spread(Moth(Path(folder)), SPREAD)

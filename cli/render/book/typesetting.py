"""A PDF or a PNG. Typst gets a book's text as JSON, so nobody's words are read as markup."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from attrs import has

from cli.render.as_json import fields_of
from cli.render.book.fonts import check_fonts
from cli.render.book.parts import Book
from cli.render.book.text import for_a_page
from cli.render.templating import render
from ledger.model.errors import Refusal

TEMPLATES = {each.name: each.read_bytes() for each in Path(__file__).parent.glob("*.typ")}
PIXELS_PER_INCH = 192
"""Twice a browser's, so that a picture is sharp on a phone."""


def typeset(book: Book) -> bytes:
    images = {"moth": render("moth.svg").encode()}
    data = json.dumps(_as_data(book, images), ensure_ascii=False)
    fonts = _fonts_for(data)
    try:
        return compiled("book.typ", {"book.json": data.encode(), **images}, fonts)
    except typst.TypstError as error:
        step = "Write it as HTML, and print that from a browser."
        raise Refusal(f"The book could not be typeset: {error.message}", step) from error


def rasterised(svg: str) -> bytes:
    fonts = _fonts_for(svg)
    with _folder_of({"picture.svg": svg.encode()}) as root:
        main = str(Path(root, "picture.typ"))
        png = typst.compile(main, root=root, font_paths=fonts, format="png", ppi=PIXELS_PER_INCH)
    return png if isinstance(png, bytes) else png[0]


def compiled(main: str, files: dict[str, bytes], fonts: typst.Fonts) -> bytes:
    """As PDF/A, which embeds every font and fails sooner than leave out a glyph."""
    with _folder_of(files) as root:
        return typst.compile(
            str(Path(root, main)), root=root, font_paths=fonts, pdf_standards="a-2b", pdf_tags=False
        )


def _fonts_for(text: str) -> typst.Fonts:
    """The machine's and typst's own. It is refused if they lack any of the text's characters."""
    fonts = typst.Fonts()

    def prints(specimen: str) -> bool:
        try:
            compiled("specimen.typ", {"specimen.txt": specimen.encode()}, fonts)
        except typst.TypstError:
            return False
        return True

    check_fonts(set(text), prints)
    return fonts


@contextmanager
def _folder_of(files: dict[str, bytes]) -> Iterator[str]:
    """Typst can read whatever is under its root, so that holds these files and no others."""
    with TemporaryDirectory() as root:
        for name, content in (TEMPLATES | files).items():
            Path(root, name).write_bytes(content)
        yield root


def _as_data(value: object, images: dict[str, bytes]) -> object:
    """Each image is added to `images`, and stands in the data as its name there."""
    if isinstance(value, str):
        return for_a_page(value)
    if isinstance(value, list):
        return [_as_data(each, images) for each in value]
    if isinstance(value, bytes):
        name = f"image-{len(images)}"
        images[name] = value
        return name
    if has(type(value)):
        return {key: _as_data(each, images) for key, each in fields_of(value).items()}
    return value

"""A book as a PDF. Typst gets its text as JSON, so nobody's words are ever read as markup."""

import json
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


def typeset(book: Book) -> bytes:
    images = {"moth": render("moth.svg").encode()}
    data = json.dumps(_as_data(book, images), ensure_ascii=False)
    fonts = typst.Fonts()

    def prints(text: str) -> bool:
        try:
            compiled("specimen.typ", {"specimen.txt": text.encode()}, fonts)
        except typst.TypstError:
            return False
        return True

    check_fonts(set(data), prints)
    try:
        return compiled("book.typ", {"book.json": data.encode(), **images}, fonts)
    except typst.TypstError as error:
        step = "Write it as HTML, and print that from a browser."
        raise Refusal(f"The book could not be typeset: {error.message}", step) from error


def compiled(main: str, files: dict[str, bytes], fonts: typst.Fonts) -> bytes:
    """As PDF/A, which embeds every font and fails sooner than leave out a glyph."""
    # Typst can read whatever is under its root, so that holds these files and no others.
    with TemporaryDirectory() as root:
        for name, content in (TEMPLATES | files).items():
            Path(root, name).write_bytes(content)
        return typst.compile(
            str(Path(root, main)), root=root, font_paths=fonts, pdf_standards="a-2b", pdf_tags=False
        )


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

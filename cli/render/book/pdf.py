"""What front ends call for a book's bytes. It is refused if the extra or a font is lacking."""

from collections.abc import Mapping

from cli.render.book.chronicle import chronicle_book
from cli.render.book.extra import need_typst
from cli.render.book.parts import Book
from cli.render.book.timelines import timelines_book
from cli.render.chronicle import ChronicleDocument
from cli.render.keepsake import Keepsake


def chronicle_pdf(told: ChronicleDocument, portraits: Mapping[int, bytes] | None = None) -> bytes:
    return _typeset(chronicle_book(told.story, told.footer, portraits or {}))


def timelines_pdf(keepsake: Keepsake, portraits: Mapping[int, bytes] | None = None) -> bytes:
    return _typeset(timelines_book(keepsake, portraits or {}))


def _typeset(book: Book) -> bytes:
    need_typst("A PDF")
    from cli.render.book.typesetting import typeset

    return typeset(book)

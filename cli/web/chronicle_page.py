"""The chronicle, to read and to download. Twenty phones that ask for it get one replay."""

from functools import lru_cache

from attrs import evolve
from markupsafe import Markup
from starlette.responses import Response

from cli.render.book.extra import need_typst
from cli.render.book.pdf import chronicle_pdf
from cli.render.chronicle import ChronicleDocument, chronicle_of
from cli.render.templating import render
from cli.web.downloads import download
from cli.web.forms import number_in
from cli.web.page_request import PageRequest
from cli.web.replays import file_state
from cli.web.view import View
from cli.web.when import When
from ledger.model.errors import Refusal
from projections.stories.chronicles import Chapter, Chronicle

MOST_PASSAGES = 200
"""A chronicle with more is read a chapter at a time."""
MOST_PASSAGES_IN_A_PDF, MOST_LETTERS_IN_A_PDF = 5_000, 500_000
"""Typesetting holds the whole book in memory, and any guest can ask for it."""
FORMATS = {"html": "HTML", "md": "Markdown", "pdf": "PDF"}


def chronicle_page(request: PageRequest) -> str:
    session = number_in(request.query, "chapter") if request.query.get("chapter") else None
    body = _body(request.view, session, request.when, file_state(request))
    return request.render("replayed", body=Markup(body))


def chronicle_file(request: PageRequest) -> Response:
    kind = request.query.get("format", "html")
    if kind not in FORMATS:
        raise Refusal("The chronicle has no such format here.", "Choose one on its page.")
    view, when, state = request.view, request.when, file_state(request)
    return download(_file(view, kind, when, state), _told(view, when, state).story.title, kind)


# Each takes `state` so that a changed file is not answered from the cache.


@lru_cache(maxsize=2)
def _told(view: View, when: When, _state: object) -> ChronicleDocument:
    return chronicle_of(view.store.path, when.history(view.history), past=bool(when.at))


@lru_cache(maxsize=3)
def _file(view: View, kind: str, when: When, state: object) -> bytes:
    told = _told(view, when, state)
    if kind != "pdf":
        return told.document(kind).encode()
    if _too_long_for_a_pdf(told):
        raise Refusal(
            "The chronicle is too long for the table to make a PDF of it. The most is "
            f"{MOST_PASSAGES_IN_A_PDF:,} passages, or {MOST_LETTERS_IN_A_PDF:,} letters.",
            "Download it as HTML, or ask the GM to run `moth chronicle --output book.pdf`.",
        )
    return chronicle_pdf(told)


@lru_cache(maxsize=8)
def _body(view: View, session: int | None, when: When, state: object) -> str:
    """One chapter if it is asked for. Or else the opening, with all chapters or the latest."""
    told = _told(view, when, state)
    story = told.story
    if session is not None:
        shown = [_chapter_of(story, session)]
    elif _passages_in(story) > MOST_PASSAGES:
        shown = story.chapters[-1:]
    else:
        shown = story.chapters
    return render(
        "web/chronicle.html",
        when=when,
        story=story,
        excerpt=evolve(story, chapters=shown),
        opens=session is None,
        footer=told.footer,
        formats=_formats_at_hand(),
    )


def _passages_in(story: Chronicle) -> int:
    return sum(len(chapter.passages) for chapter in story.chapters)


def _too_long_for_a_pdf(told: ChronicleDocument) -> bool:
    if _passages_in(told.story) > MOST_PASSAGES_IN_A_PDF:
        return True
    return len(told.document("text")) > MOST_LETTERS_IN_A_PDF


def _formats_at_hand() -> dict[str, str]:
    try:
        need_typst("A PDF")
    except Refusal:
        return {kind: name for kind, name in FORMATS.items() if kind != "pdf"}
    return FORMATS


def _chapter_of(story: Chronicle, session: int) -> Chapter:
    for chapter in story.chapters:
        if (chapter.session or 0) == session:
            return chapter
    raise Refusal(f"The chronicle has no chapter {session}.", "Choose one from its contents.")

"""The pages that read every event. Twenty phones that ask for one get one replay."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup
from starlette.responses import Response

from cli.render.footer import footer_of
from cli.render.keepsake import Keepsake
from cli.render.templating import render
from cli.web.downloads import download
from cli.web.forms import number_in
from cli.web.page_request import PageRequest
from cli.web.view import View
from cli.web.when import When
from ledger.model.errors import Refusal
from ledger.model.state import Character, Table
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from projections.death_counts import deaths
from projections.stories.timelines import timelines


def file_state(request: PageRequest) -> object:
    """A cache key that changes with the file. Damage does not change the view's version."""
    file = request.site.path.stat()
    return request.view.version, file.st_ino, file.st_mtime_ns, file.st_ctime_ns, file.st_size


def deaths_page(request: PageRequest) -> str:
    body = _deaths(request.view, request.when, file_state(request))
    return request.render("replayed", body=Markup(body))


def lives_page(request: PageRequest) -> str:
    who = number_in(request.query, "who")
    body = _lives(request.view, who, request.when, file_state(request))
    return request.render("replayed", body=Markup(body))


def keepsake(request: PageRequest) -> Response:
    """One character's lives, or the party's, as a file to keep."""
    who = number_in(request.query, "who")
    title, text = _keepsake(request.view, who, request.when, file_state(request))
    return download(text.encode(), title, "html")


# Each takes `_state` only so that a changed file is not answered from the cache.


@lru_cache(maxsize=4)
def _deaths(view: View, when: When, _state: object) -> str:
    return render("web/deaths.html", when=when, counts=deaths(when.history(view.history)))


@lru_cache(maxsize=8)
def _lives(view: View, who: int, when: When, _state: object) -> str:
    history = when.history(view.history)
    table = history.table
    shown = _shown(table, who)
    return render(
        "web/lives.html",
        when=when,
        who=who,
        table=table,
        kept=_keepsake_of(view, history, when, shown).values() if shown else None,
    )


@lru_cache(maxsize=4)
def _keepsake(view: View, who: int, when: When, _state: object) -> tuple[str, str]:
    """Its title and its text."""
    history = when.history(view.history)
    table = history.table
    shown = _shown(table, who)
    if not shown:
        raise Refusal("Nobody is in the party.", "Choose a character on the Lives page.")
    kept = _keepsake_of(view, history, when, shown)._replace(party=not who)
    return shown[0].name if who else f"{table.title} lives", kept.document("html")


def _shown(table: Table, who: int) -> Sequence[Character]:
    return [find_character(table, f"@{who}")] if who else table.party


def _keepsake_of(view: View, history: History, when: When, shown: Sequence[Character]) -> Keepsake:
    told = timelines(history, [each.number for each in shown])
    return Keepsake(told, footer_of(view.store.path, history, past=bool(when.at)))

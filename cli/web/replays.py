"""The pages that read every event. Twenty phones that ask for one get one replay."""

from functools import lru_cache

from markupsafe import Markup

from cli.files import safe_names
from cli.render.keepsake import Keepsake, foot_of
from cli.render.templating import render
from cli.web.forms import number_in
from cli.web.past import When
from cli.web.view import View
from cli.web.visit import Visit
from ledger.replay.lookup import find_character
from projections.death_counts import deaths
from projections.stories.timelines import timelines


def file_state(visit: Visit) -> object:
    """An audit must see damage, which leaves the version as it was."""
    file = visit.site.path.stat()
    return visit.view.version, file.st_ino, file.st_mtime_ns, file.st_ctime_ns, file.st_size


def replayed(visit: Visit) -> str:
    return visit.render("replayed", body=Markup(body(visit)))


def body(visit: Visit) -> str:
    who = 0 if visit.page == "deaths" else number_in(visit.query, "who")
    return _replay(visit.view, visit.page, who, When.of(visit.query), file_state(visit))


@lru_cache(maxsize=16)
def _replay(view: View, page: str, who: int, when: When, _state: object) -> str:
    history = when.history(view.history)
    table = history.table
    if page == "deaths":
        return render("web/deaths.html", counts=deaths(history))
    shown = [find_character(table, f"@{who}")] if who or page == "keepsake" else table.party
    told = timelines(history, [each.number for each in shown]) if shown else []
    kept = Keepsake(told, foot_of(view.store.path, history, past=bool(when.at)))
    if page == "keepsake":
        return kept.document("html")
    return render(
        "web/lives.html",
        who=who,
        table=table,
        kept=kept.values() if told else None,
        stems=safe_names(each.name for each in shown),
    )

"""Each page: the projections that it shows, and its template."""

from collections.abc import Callable
from functools import lru_cache

import segno
from attrs import frozen
from markupsafe import Markup

from cli.parsing.numbers import read_number
from cli.render.audit import audit_lines
from cli.render.keepsake import Keepsake, foot_of
from cli.render.lines import Line, styled
from cli.render.log import show_lines
from cli.render.templating import render
from cli.seats import Forbidden, Seat
from cli.web import front_page as first_page
from cli.web.forms import Fields, Forms, number_in
from cli.web.site import Site, digest
from ledger import house
from ledger.commands.decide.facts import as_correction, facts_in
from ledger.events.base import CharacterPlayBase, PlayBase
from ledger.replay.history import History
from ledger.replay.lookup import find_character, table_at
from ledger.text import person
from projections.audits import audit
from projections.death_counts import deaths
from projections.log import Filter, Log
from projections.show import show
from projections.timelines import timelines

LOG_PAGE = 100
REPLAYS = ("deaths", "lives", "audit", "keepsake")


@frozen
class Visit:
    site: Site
    seat: Seat
    page: str
    query: Fields
    version: str
    """Taken before the page is read, so that the page is never older than it claims."""
    answer: list[Line]
    refused: Fields | None = None

    def render(self, template: str, history: History | None = None, /, **values: object) -> str:
        forms = history and Forms(self.site, history, self.refused)
        return render(
            f"web/{template}.html",
            visit=self,
            seat=self.seat,
            forms=forms,
            player=person(self.seat.name),
            **values,
        )


def table(visit: Visit) -> str:
    site, query = visit.site, visit.query
    if query.get("at"):
        with site.apart() as campaign:
            now = campaign.history()
            at = now.find(read_number(query["at"]), last=now.head)
            past = now.at(at, corrected="corrected" in query)
            values = first_page.shared(site, past, past=True)
            return visit.render("past", at=at, head=now.head, **values)
    with site.reading() as history:
        values = first_page.shared(site, history)
        values |= first_page.panel(site, history.table, visit.seat, query)
        return visit.render("table", history, **values)


def odds(visit: Visit) -> str:
    with visit.site.reading() as history:
        return visit.render("odds", odds=first_page.odds(history.table, visit.query))


def log(visit: Visit) -> str:
    query = visit.query
    who, until = number_in(query, "who") or None, number_in(query, "until") or None
    wanted = Filter(
        who, search=query.get("search", ""), last=LOG_PAGE + 1, until=until, folded=True
    )
    with visit.site.apart() as campaign:
        history = campaign.history()
        rows = list(Log(history).rows(wanted))[::-1]
        older = rows[LOG_PAGE - 1].number - 1 if len(rows) > LOG_PAGE else None
        del rows[LOG_PAGE:]
        return visit.render("log", rows=rows, older=older, wanted=wanted, table=history.table)


def event(visit: Visit) -> str:
    with visit.site.apart() as campaign:
        history = campaign.history()
        shown = show(history, history.find(read_number(visit.query.get("n", "last"))))
        row, play = shown.row, shown.row.facts
        then = character = None
        if visit.seat.gm and isinstance(play, CharacterPlayBase):
            then = table_at(history, row.number)
            character = then.characters.get(play.character)
        return visit.render(
            "event",
            history,
            row=row,
            lines=styled(show_lines(shown)),
            stamp=digest(row, shown.rulings, shown.mismatches, visit.site.run),
            facts=facts_in(as_correction(history.current(history.entry(row.number))))
            if isinstance(play, PlayBase)
            else {},
            table=then or history.table,
            character=character,
            rebirths=first_page.rebirth_choices(then, character) if then and character else {},
            undos=history.table.undos,
        )


def gm(visit: Visit) -> str:
    site = _for_the_gm(visit)
    with site.reading() as history:
        return visit.render("gm", history, table=history.table, house=house)


def links(visit: Visit) -> str:
    site = _for_the_gm(visit)
    with site.reading() as history:
        site.links.invite_party(history.table)
        urls = {name: site.url(secret) for name, secret in site.links.players.items()}
        codes = {
            name: Markup(segno.make(url).svg_inline(scale=5, light="#fff", omitsize=True))
            for name, url in urls.items()
        }
        return visit.render("links", history, urls=urls, codes=codes, stamp=digest(urls))


def replayed(visit: Visit) -> str:
    return visit.render("replayed", body=Markup(_replayed(visit)))


def _replayed(visit: Visit) -> str:
    """These pages read every event. Twenty phones that ask for one get one replay."""
    # The audit must see damage, which leaves the version as it was.
    file = visit.site.path.stat()
    state = (visit.version, file.st_ino, file.st_mtime_ns, file.st_ctime_ns, file.st_size)
    who = number_in(visit.query, "who")
    return _replay(visit.site, visit.page, 0 if visit.page in ("audit", "deaths") else who, state)


@lru_cache(maxsize=16)
def _replay(site: Site, page: str, who: int, _state: object) -> str:
    if page == "audit":
        return render("web/audit.html", lines=styled(audit_lines(audit(site.path))))
    with site.apart() as campaign:
        history = campaign.history()
        table = history.table
        if page == "deaths":
            return render("web/deaths.html", counts=deaths(history))
        shown = [find_character(table, f"@{who}")] if who or page == "keepsake" else table.party
        told = timelines(history, [each.number for each in shown]) if shown else []
        kept = Keepsake(told, foot_of(campaign.path, history, past=False))
        if page == "keepsake":
            return kept.document("html")
        return render("web/lives.html", who=who, table=table, kept=kept.values() if told else None)


def _for_the_gm(visit: Visit) -> Site:
    if not visit.seat.gm:
        raise Forbidden("This page is the GM's.", "Go back to the table.")
    return visit.site


PAGES: dict[str, Callable[[Visit], str]] = {
    "": table,
    "odds": odds,
    "log": log,
    "event": event,
    "gm": gm,
    "links": links,
    "keepsake": _replayed,
    **dict.fromkeys(("deaths", "lives", "audit"), replayed),
}

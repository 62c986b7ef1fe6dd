"""Each page: the projections that it shows, and its template."""

from collections.abc import Callable

import segno
from markupsafe import Markup

from cli.parsing.numbers import read_number
from cli.render.lines import styled
from cli.render.log import show_lines
from cli.seats import Forbidden
from cli.web import front_page as first_page
from cli.web.log_page import log
from cli.web.replays import body, replayed
from cli.web.site import Site, digest
from cli.web.visit import Visit
from ledger import house
from ledger.commands.decide.facts import as_correction, facts_in
from ledger.events.base import CharacterPlayBase, PlayBase
from ledger.replay.lookup import table_at
from projections.show import show

REPLAYS = ("deaths", "lives", "audit", "keepsake")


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
    "keepsake": body,
    **dict.fromkeys(("deaths", "lives", "audit"), replayed),
}

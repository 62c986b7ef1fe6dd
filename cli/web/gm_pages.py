"""The GM's desk, the players' links, and settling what rulings have left."""

from urllib.parse import urlencode

import segno
from markupsafe import Markup

from cli.render.lines import Line, offered
from cli.render.preview import detail_lines
from cli.seats.staleness import digest
from cli.web.addresses import is_loopback
from cli.web.house_rule_forms import rule_forms
from cli.web.page_request import PageRequest
from cli.web.ruling_forms import would_refuse
from ledger.model.commands import Remedy
from ledger.replay.history import History
from ledger.rulings.commands import Undo
from projections.log import Log
from projections.rulings.questions import Question, unsettled


def desk_page(request: PageRequest) -> str:
    table = request.view.history.table
    return request.render("gm", table=table, rule_forms=rule_forms(table.rules))


def links_page(request: PageRequest) -> str:
    site, table = request.site, request.view.history.table
    with site.turn():
        site.links.invite_party(table)
    urls = {name: site.url(secret) for name, secret in site.links.players.items()}
    for_phones = not is_loopback(site.address)
    codes = {
        name: Markup(segno.make(url).svg_inline(scale=5, light="#fff", omitsize=True))
        for name, url in urls.items()
        if for_phones
    }
    return request.render(
        "links",
        urls=urls,
        codes=codes,
        for_phones=for_phones,
        withdrawn=site.links.withdrawn,
        fresh=site.links.newest if request.query.get("said") else None,
        stamp=digest(urls),
    )


def settle_page(request: PageRequest) -> str:
    """The first question that was not skipped."""
    history = request.view.history
    skipped = request.query.get("skip", "").split()
    questions = unsettled(history)
    left = [each for each in questions if _key(each) not in skipped]
    lines, onward = [], ""
    if left:
        question = left[0]
        lines = [Line(question.text, "title"), *detail_lines(question)]
        lines += offered(_possible(history, question))
        onward = urlencode({"skip": " ".join([*skipped, _key(question)])})
    log = Log(history)
    values = {
        "left": len(left),
        "skipped": len(questions) - len(left),
        "onward": onward,
        "loose": bool(history.table.loose_ends),
        "disputed": [log.row(history.entry(number)) for number in history.table.open_disputes],
    }
    return request.render("settle", lines=lines, stamp=digest(lines, values), **values)


def _key(question: Question) -> str:
    """By which an address says that it was skipped."""
    return digest(question.kind, question.events, question.text)[:6]


def _possible(history: History, question: Question) -> list[Remedy]:
    return [
        remedy
        for remedy in question.remedies
        if not isinstance(remedy.command, Undo)
        or not would_refuse(history, question.events[0], remedy.command)
    ]

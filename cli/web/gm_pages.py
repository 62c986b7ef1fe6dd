"""The pages that only the GM can open."""

from urllib.parse import urlencode

import segno
from attrs import evolve
from markupsafe import Markup

from cli.parsing.dates import read_day
from cli.parsing.numbers import read_number
from cli.render.lines import Line, offered, refusal_lines
from cli.seats import Forbidden
from cli.seats.stamps import digest
from cli.web.event_page import in_the_way
from cli.web.forms import Form, Forms, number_in
from cli.web.front_page import rebirth_labels
from cli.web.visit import Visit
from ledger.facade import Batch, rehearse
from ledger.model import house
from ledger.model.errors import Refusal
from ledger.model.mismatch import Option
from ledger.model.outcomes import Choice
from ledger.model.state import Character, Table
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.tokens.commands import BENEFITS
from ledger.play.tokens.rules.challenge import could_help
from ledger.replay.history import History
from ledger.rulings.commands import Undo
from projections.rulings.questions import unsettled


def gm(visit: Visit) -> str:
    history = _for_the_gm(visit)
    return visit.render("gm", table=history.table, house=house)


def links(visit: Visit) -> str:
    site, history = visit.site, _for_the_gm(visit)
    with site.turn():
        site.links.invite_party(history.table)
    urls = {name: site.url(secret) for name, secret in site.links.players.items()}
    codes = {
        name: Markup(segno.make(url).svg_inline(scale=5, light="#fff", omitsize=True))
        for name, url in urls.items()
    }
    values = {"urls": urls, "codes": codes, "withdrawn": site.links.withdrawn}
    fresh = visit.query.get("said") and site.links.newest
    return visit.render("links", fresh=fresh, stamp=digest(urls), **values)


def settle(visit: Visit) -> str:
    skipped = visit.query.get("skip", "").split()
    lines, onward = [], ""
    history = _for_the_gm(visit)
    questions = unsettled(history)
    keyed = ((digest(each.kind, each.events, each.text)[:6], each) for each in questions)
    left = [(key, each) for key, each in keyed if key not in skipped]
    for key, question in left[:1]:
        possible = [
            each
            for each in question.remedies
            if not isinstance(each.command, Undo)
            or not in_the_way(history, question.events[0], each.command)
        ]
        lines = [Line(question.text, "title"), *offered(possible)]
        onward = urlencode({"skip": " ".join([*skipped, key])})
    values = {"left": len(left), "skipped": len(questions) - len(left), "onward": onward}
    return visit.render("settle", lines=lines, stamp=digest(lines, values), **values)


def late(visit: Visit) -> str:
    """Play that was forgotten, with its forms filled from the table at its place."""
    history, query = _for_the_gm(visit), visit.query
    place = {name: query[name] for name in ("after", "after-session", "on") if query.get(name)}
    values: dict[str, object] = {"sessions": history.table.sessions, "table": None}
    if place.keys() - {"on"}:
        try:
            values |= _at_the_place(visit, history, place)
        except Refusal as refusal:
            visit = evolve(visit, answer=refusal_lines(refusal))
    return visit.render("late", place=place, house=house, **values)


def _at_the_place(visit: Visit, history: History, place: dict[str, str]) -> dict[str, object]:
    if "on" in place:
        place["on"] = read_day(place["on"])
    after = read_number(place["after"]) if "after" in place else None
    tables: list[Table] = []
    looking = Batch(lambda draft: tables.append(draft.table), after=after)
    rehearse(history, evolve(looking, after_session=place.get("after-session")))
    table, forms = tables[0], Forms(visit.view, visit.refused)

    def late_form(command: str, who: int = 0, variant: str = "") -> Form:
        form = forms(command, variant="-".join(filter(None, (str(who or ""), variant, "late"))))
        return evolve(form, hidden=form.hidden | {"who": who} | place)

    chosen = table.characters.get(number_in(visit.query, "who")) or next(iter(table.party), None)
    values = {"table": table, "late_form": late_form, "character": chosen}
    return (
        values | {"after": after and history.find(after, last=history.head)} | _able(table, chosen)
    )


def _able(table: Table, character: Character | None) -> dict[str, object]:
    if character is None:
        return {}
    # Before the dice are known, any of these may be the rebirth.
    any_choice = [
        Option(kind, number, held.text, False)
        for kind, texts in (
            (Choice.PROMOTE, character.moments),
            (Choice.ADD_TO, character.defining),
            (Choice.LOSE_FROM, character.defining),
        )
        for number, held in texts.items()
    ]
    any_choice.append(Option(Choice.PASS, None, "", False))
    options = any_choice if character.alive else rebirth_options(table, character)
    return {
        "helpers": could_help(table, character),
        "miss": killing_miss(character),
        "due": death_dice(character),
        "rebirths": rebirth_labels(character, options),
        "benefits": BENEFITS,
    }


def _for_the_gm(visit: Visit) -> History:
    if not visit.seat.gm:
        raise Forbidden("This page is the GM's.", "Go back to the table.")
    return visit.view.history

"""The first page: the party and the latest play for all, and one character's forms for a seat."""

from cli.render.odds import Odds, of_challenge, of_roll
from cli.seats import PendingCalls
from cli.web.forms import number_in
from cli.web.page_request import PageRequest
from cli.web.panel import panel
from ledger.model import house
from ledger.model.outcomes import RollOutcome
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from projections.log import Filter, Log
from projections.rulings.ruling_news import latest_ruling
from projections.sheets import sheets

RECENT = 15
MOST_DISPUTES = 10


def front_page(request: PageRequest) -> str:
    view = request.view
    values = shared(view.history, view.pending) | panel(request)
    return request.render("table", **values)


def past_front_page(request: PageRequest) -> str:
    now = request.view.history
    values = shared(request.when.history(now), PendingCalls())
    return request.render("past", head=now.head, sessions=now.table.sessions, **values)


def odds_fragment(request: PageRequest) -> str:
    """The odds of the roll or challenge that a form describes so far."""
    table, form = request.view.history.table, request.query
    character = find_character(table, f"@{number_in(form, 'who')}")
    if form.get("command") == "challenge":
        odds = of_challenge(
            table,
            character,
            skill=form.get("skill", ""),
            no_gear="no-gear" in form,
            helping=form.getlist("helper"),
        )
    elif ("using" in form) == ("unaided" in form):
        odds = Odds("Tap what applies to see the odds.", {})
    else:
        odds = of_roll(table, character, tuple(form.getlist("using")), number_in(form, "target"))
    return request.render(
        "odds",
        odds=odds,
        sure_miss=odds.chances.get(RollOutcome.MISS) == 1,
        no_success=odds.chances.get(RollOutcome.SUCCESS) == 0,
    )


def shared(history: History, pending: PendingCalls) -> dict[str, object]:
    """The values of shared.html, which is the same for every seat."""
    table, log = history.table, Log(history)
    disputed = list(table.open_disputes)
    return {
        "table": table,
        "sheets": sheets(table, table.party),
        "pending": pending,
        "meanings": house.MEANINGS,
        "rows": list(log.rows(Filter(last=RECENT, folded=True)))[::-1],
        "ruled": latest_ruling(history),
        "disputed": [log.row(history.entry(number)) for number in disputed[-MOST_DISPUTES:]],
        "open": len(disputed),
        "loose": len(table.loose_ends),
    }

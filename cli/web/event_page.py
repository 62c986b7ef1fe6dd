"""One event, now or as it was: what happened, its disputes, what can be done, and its facts."""

from attrs import evolve

from cli.parsing.numbers import read_number
from cli.render.times import time_with_zone
from cli.seats import permit
from cli.seats.disputes import own_dispute
from cli.seats.staleness import digest
from cli.web.page_request import PageRequest
from cli.web.places import where_moved
from cli.web.ruling_forms import Rulings, rulings_on
from ledger.facade import narrate
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Part, Play
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.replay.history import History
from ledger.rulings.commands import AcceptLooseEnds, Narrate
from projections.log import LogRow
from projections.rulings.dispute_records import disputes_about
from projections.show import Shown, show
from projections.wording.events import chance_text
from projections.wording.facts import label_of
from projections.wording.names import named, what_it_was

# By the name of a fact. Any other name reads well as it is.
_AS_A_GM_SAYS = {
    "gm_dice": "The GM's dice",
    "using": "Drew on",
    "miss": "Killed by",
    "result": "Narration",
    "text": "Wording",
    "no_gear": "Lacked gear",
    "as_played": "Kept as played",
    "how": "How they died",
    "moment": "First Defining Moment",
    "deaths": "Earlier deaths",
    "brought_in": "From a paper sheet",
    "add_skills": "Skills learnt",
    "drop_skills": "Skills forgotten",
}
_LABELS = {label_of(fact): label for fact, label in _AS_A_GM_SAYS.items()}


def event_page(request: PageRequest) -> str:
    history = request.view.history
    shown = _asked_for(request, history)
    row = shown.row
    if row.loose_end and row.disputed:  # Upholding it would close the dispute too.
        accept = AcceptLooseEnds(events=row.number)
        stands = Remedy("Let it stand as played, and leave the dispute open", accept)
        shown = evolve(shown, remedies=[*shown.remedies, stands])
    can = rulings_on(history, row) if request.seat.gm else Rulings()
    values = _in_words(history, shown)
    return request.render(
        "event",
        facts_stamp=digest(values),
        stamp=digest(row, values["disputes"], shown.rulings, shown.mismatches, can),
        head=history.head,
        can=can,
        own_dispute=own_dispute(history, request.seat, row.number),
        narrates=_can_narrate(request, history, row.number),
        **values,
    )


def past_event_page(request: PageRequest) -> str:
    history = request.when.history(request.view.history)
    shown = _asked_for(request, history)
    # Today's story up to an event knows of the later rulings, but not of the later play.
    effects = [row for row in shown.effects if history.place(row.number) < history.stop]
    used_by = [number for number in shown.used_by if history.place(number) < history.stop]
    shown = evolve(shown, effects=effects, used_by=used_by, remedies=[])
    return request.render("past_event", head=history.head, **_in_words(history, shown))


def _asked_for(request: PageRequest, history: History) -> Shown:
    return show(history, history.find(read_number(request.query.get("n", "last"))))


def _in_words(history: History, shown: Shown) -> dict[str, object]:
    """The values of happened.html and facts.html."""
    row = shown.row
    title = what_it_was(history, history.current(history.entry(row.number)), quoting=False)
    rulings = sorted(shown.rulings + shown.other_rulings, key=lambda ruling: ruling.number)
    return {
        "shown": shown,
        "row": row,
        "title": title,
        "facts": {_LABELS.get(label, label.capitalize()): v for label, v in shown.in_words.items()},
        "moved": where_moved(history, [row]),
        "played": isinstance(row.facts, Play),
        "recorded": time_with_zone(row.recorded),
        "came_of": _named(history, shown.causes),
        "led_to": _named(history, [each for each in shown.effects if each.stands]),
        "disputes": disputes_about(history, row.number),
        "odds": [
            (OUTCOME_WORDS[outcome].one, chance_text(chance), outcome == row.outcome)
            for outcome, chance in shown.odds.items()
        ],
        "rulings": [(ruling, time_with_zone(ruling.recorded)) for ruling in rulings],
    }


def _named(history: History, rows: list[LogRow]) -> list[str]:
    """A roll's moment, or a line of a paper sheet, would only say the same again."""
    return [named(history, row.number) for row in rows if not isinstance(row.facts, Part)]


def _can_narrate(request: PageRequest, history: History, number: int) -> bool:
    command = Narrate(number, "anything")
    try:
        permit(request.seat, command, history, request.view.pending)
        narrate(history, command)
    except Refusal:
        return False
    return True

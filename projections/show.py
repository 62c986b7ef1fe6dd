"""One event in full: its facts, its odds, its causes, what came of it and its rulings."""

from fractions import Fraction

from attrs import field, frozen

from ledger.facade import move_back, take_back
from ledger.model.commands import Remedy
from ledger.model.events import Entry, Event, Play, Throw
from ledger.model.facts import declared_facts
from ledger.model.odds import MOST_DICE_FOR_ODDS
from ledger.play.moments.choices import choosing
from ledger.play.moments.events import CharacterReborn, FateTempted
from ledger.play.odds import attempt_of
from ledger.play.tokens.events import TokensRecovered
from ledger.replay.history import History
from ledger.rulings.commands import Correct
from ledger.rulings.events import PlayCorrected, PlayMoved
from projections.auditing.retries import Retry, retries_of
from projections.json_keys import NOT_IN_JSON
from projections.log import Log, LogRow, remarks
from projections.wording.facts import (
    Changed,
    changes_in_words,
    corrections_made,
    fact_label,
    fact_text,
    facts_in_words,
)


@frozen
class RulingShown:
    number: int
    type: str
    by: str
    recorded: str
    text: str
    changes: list[Changed]
    remarks: list[str]


@frozen
class Shown:
    row: LogRow
    details: dict[str, str]
    in_words: dict[str, str] = field(metadata=NOT_IN_JSON)
    """`details` as people read them."""
    odds: dict[str, Fraction]
    causes: list[LogRow]
    effects: list[LogRow]
    used_by: list[int]
    """Later play that drew on what this event made."""
    rulings: list[RulingShown]
    other_rulings: list[RulingShown]
    """Those that do not name it, and yet kept it or closed a dispute about it."""
    mismatches: list[str]
    remedies: list[Remedy]
    retries: list[Retry]
    """Those of which it is the first or the second."""


def show(history: History, number: int) -> Shown:
    log = Log(history)
    stored = history.entry(number)
    event = history.current(stored).event
    effects: list[LogRow] = []
    used_by: list[int] = []
    rulings: list[RulingShown] = []
    family = {number}
    for later in history.store.entries(number, history.head):
        play = history.current(later).event
        if not isinstance(play, Play):
            if number in play.targets:
                rulings.append(_ruling(log, later))
        elif play.cause in family or (isinstance(play, CharacterReborn) and play.subject == number):
            effects.append(log.row(later))
            if play.cause in family:
                family.add(later.number)
        elif number in _draws_on(play) and later.number not in history.table.left_out:
            used_by.append(later.number)
    others = _bearing_on(log, number) - {ruling.number for ruling in rulings}
    mismatches = history.table.mismatches.get(number, ())
    mends = (each for found in mismatches for each in choosing(Correct(number), found.options))
    return Shown(
        row=log.row(stored),
        details=_details(history, stored, event),
        in_words=_in_words(history, stored, event),
        odds=odds_of(event),
        causes=[log.row(cause) for cause in _causes(history, event)],
        effects=effects,
        used_by=used_by,
        rulings=rulings,
        other_rulings=[_ruling(log, history.entry(each)) for each in sorted(others)],
        mismatches=[mismatch.cause for mismatch in mismatches],
        remedies=[*mends, *_taking_back(history, stored)],
        retries=retries_of(log, stored),
    )


def _bearing_on(log: Log, number: int) -> set[int]:
    table = log.history.table
    closing = (log.closures.ruling.get(dispute) for dispute in table.disputes.get(number, ()))
    keep = table.kept.get(number)
    return set(filter(None, (*closing, keep.ruling if keep else None)))


def _taking_back(history: History, entry: Entry) -> list[Remedy]:
    """A ruling that is the latest of its kind on its target, or an event's latest move."""
    event = entry.event
    target = event.target if isinstance(event, PlayMoved | PlayCorrected) else entry.number
    if isinstance(event, PlayCorrected):
        latest = history.table.corrections.get(target, (0,))[-1]
        return take_back(history, entry) if latest == entry.number == entry.command else []
    return [
        move_back(history, number)
        for number, move in history.moves.get(target, [])[-1:]
        if entry.number in (number, move.target)
    ]


def odds_of(event: Event) -> dict[str, Fraction]:
    if not isinstance(event, Throw):
        return {}
    _, formula, figures = attempt_of(event)
    return formula(*figures) if max(figures) <= MOST_DICE_FOR_ODDS else {}


def _in_words(history: History, stored: Entry, event: Event) -> dict[str, str]:
    if isinstance(event, Play):
        return facts_in_words(history, event)
    return {each.fact: each.text for each in changes_in_words(history, stored)}


def _details(history: History, stored: Entry, event: Event) -> dict[str, str]:
    if isinstance(event, PlayCorrected):
        return {each.fact: each.text for each in corrections_made(history, stored)}
    if not isinstance(event, Play):
        return {}
    return {
        fact_label(fact): fact_text(history, event, fact)
        for fact in declared_facts(type(event))
        if getattr(event, fact.name) != fact.default
    }


def _causes(history: History, event: Event) -> list[Entry]:
    if not isinstance(event, Play):
        return [history.entry(target) for target in event.targets]
    causes: list[Entry] = []
    while isinstance(event, Play) and event.cause and len(causes) < 3:
        causes.insert(0, history.entry(event.cause))
        event = history.current(causes[0]).event
    return causes


def _draws_on(play: Play) -> tuple[int, ...]:
    if isinstance(play, FateTempted):
        return play.using
    return (play.trigger,) if isinstance(play, TokensRecovered) else ()


def _ruling(log: Log, entry: Entry) -> RulingShown:
    row = log.row(entry)
    changes = corrections_made(log.history, entry)
    return RulingShown(row.number, row.type, row.by, row.recorded, row.text, changes, remarks(row))

"""One event in full: its facts, its odds, its causes, what came of it and its rulings."""

from fractions import Fraction

from attrs import fields, frozen

from ledger.events import Entry, Event
from ledger.events.base import PlayBase
from ledger.events.moments import CharacterDied, CharacterReborn, FateTempted
from ledger.events.rulings import PlayCorrected
from ledger.events.tokens import ChallengeFaced, TokensRecovered
from ledger.history import History
from ledger.rules.odds import MOST_DICE, challenge_odds, death_odds, roll_odds
from projections.log import Log, LogRow
from projections.wording import corrections_made, fact_text


@frozen
class Changed:
    fact: str
    before: str
    after: str


@frozen
class RulingShown:
    number: int
    type: str
    by: str
    recorded: str
    text: str
    changes: list[Changed]


@frozen
class Shown:
    row: LogRow
    details: dict[str, str]
    odds: dict[str, Fraction]
    causes: list[LogRow]
    effects: list[LogRow]
    used_by: list[int]
    """Later play that drew on what this event made."""
    rulings: list[RulingShown]
    mismatches: list[str]


def show(history: History, number: int) -> Shown:
    log = Log(history)
    stored = history.entry(number)
    event = history.current(stored).event
    effects: list[LogRow] = []
    used_by: list[int] = []
    rulings: list[RulingShown] = []
    family = {number}
    for later in history.source.entries(number, history.head):
        play = history.current(later).event
        if not isinstance(play, PlayBase):
            if number in play.targets:
                rulings.append(_ruling(log, later))
        elif play.cause in family or (isinstance(play, CharacterReborn) and play.subject == number):
            effects.append(log.row(later))
            if play.cause in family:
                family.add(later.number)
        elif number in _draws_on(play) and later.number not in history.table.down:
            used_by.append(later.number)
    return Shown(
        row=log.row(stored),
        details=_details(history, stored, event),
        odds=odds_of(event),
        causes=[log.row(cause) for cause in _causes(history, event)],
        effects=effects,
        used_by=used_by,
        rulings=rulings,
        mismatches=[
            f"{m.cause} {m.next_step if m.mends else ''}".strip()
            for m in history.table.mismatches.get(number, ())
        ],
    )


def odds_of(event: Event) -> dict[str, Fraction]:
    """The odds of the dice that were really thrown."""
    if isinstance(event, CharacterDied):
        if max(event.dice.count, event.gm_dice.count) <= MOST_DICE:
            return death_odds(event.dice.count, event.gm_dice.count)
    elif isinstance(event, FateTempted | ChallengeFaced) and event.dice.count <= MOST_DICE:
        if isinstance(event, FateTempted):
            return roll_odds(event.dice.count, event.target)
        return challenge_odds(event.dice.count)
    return {}


def _details(history: History, stored: Entry, event: Event) -> dict[str, str]:
    if isinstance(event, PlayCorrected):
        return {fact: f"{old} → {new}" for fact, old, new in corrections_made(history, stored)}
    if not isinstance(event, PlayBase):
        return {}
    return {
        field.name.replace("_", " "): fact_text(history, event, field.name, value)
        for field in fields(type(event))
        if (value := getattr(event, field.name)) != field.default
    }


def _causes(history: History, event: Event) -> list[Entry]:
    if not isinstance(event, PlayBase):
        return [history.entry(target) for target in event.targets]
    causes: list[Entry] = []
    while isinstance(event, PlayBase) and event.cause and len(causes) < 3:
        causes.insert(0, history.entry(event.cause))
        event = history.current(causes[0]).event
    return causes


def _draws_on(play: PlayBase) -> tuple[int, ...]:
    if isinstance(play, FateTempted):
        return play.using
    return (play.trigger,) if isinstance(play, TokensRecovered) else ()


def _ruling(log: Log, entry: Entry) -> RulingShown:
    row = log.row(entry)
    changes = [Changed(*change) for change in corrections_made(log.history, entry)]
    return RulingShown(row.number, row.type, row.by, row.recorded, row.text, changes)

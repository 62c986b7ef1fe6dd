"""The audit: one replay from the first event, and everything that a doubter would ask about."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import chain
from typing import get_args

from attrs import frozen

from ledger.dice import Dice, Source
from ledger.errors import Damage
from ledger.events import Entry
from ledger.events.base import PlayBase
from ledger.events.moments import CharacterDied, FateTempted
from ledger.events.party import SheetEdited
from ledger.events.rulings import PlayCorrected, Ruling
from ledger.events.tokens import ChallengeFaced
from ledger.history import History
from ledger.lookup import current_event
from ledger.state import Table
from ledger.story import hugs_its_roll
from ledger.text import fold
from projections.forgery import Detective
from projections.loose_ends import LooseGroup, grouped
from projections.watching import Calendar, concerned
from projections.wording import describe

_THROWS = (FateTempted, CharacterDied, ChallengeFaced)
_SIGNED = frozenset({SheetEdited, *get_args(Ruling)})


@frozen
class Problem:
    number: int | None
    message: str


@frozen
class RulingMade:
    number: int
    type: str
    """A ruling's type, `late` for a late entry, or `edit` for a purse set by hand."""
    by: str
    text: str
    own: bool
    """Was it made by the player of a character whom it concerns?"""


@frozen
class Dispute:
    number: int
    text: str
    complaints: list[str]


@frozen
class DiceCount:
    rolled: int
    entered: int
    highest_only: int
    rerolled: int
    down: int


@frozen
class Findings:
    """What the replay saw. `report` turns it into an `Audit` of the whole or of a part."""

    history: History
    events: int
    problems: dict[int, str]
    marked: list[tuple[Entry, bool]]
    dice: dict[tuple[int, int, str], int]
    """By session, character and kind."""


@frozen
class Audit:
    campaign: str
    intact: bool
    events: int
    problems: list[Problem]
    disputes: list[int]
    loose_ends: list[int]
    open_disputes: list[Dispute]
    loose: list[LooseGroup]
    rulings: list[RulingMade]
    dice: DiceCount


def examine(
    history: History, pause: int | None = None, paused: Callable[[int, Table], None] | None = None
) -> Findings:
    """Replay everything. At event `pause`, hand the table over for comparison with a snapshot."""
    table = Table()
    detective = Detective(history, table)
    marked: list[tuple[Entry, bool]] = []
    dice: dict[tuple[int, int, str], int] = defaultdict(int)

    def first_part() -> Iterable[Entry]:
        if pause and paused:
            yield from history.replay(table, 0, pause)
            paused(pause, table)

    events = 0
    for entry in chain(first_part(), history.replay(table, pause or 0)):
        events += 1
        detective.watch(entry)
        event = entry.event
        if isinstance(event, _THROWS):
            for thrown in _dice_of(event):
                kind = "down" if entry.number in table.down else thrown.source
                dice[len(table.sessions), event.character, kind] += thrown.count
        if (entry.after or type(event) in _SIGNED) and _needs_a_name(entry):
            marked.append((entry, _by_own_player(history, table, entry)))
    detective.finish()
    history.table = table
    return Findings(history, events, detective.problems, sorted(marked, key=_number), dice)


def report(
    findings: Findings,
    damage: Iterable[Damage] = (),
    character: int | None = None,
    session: int | None = None,
) -> Audit:
    """Integrity and rule checks always cover the whole ledger. The rest can be narrowed."""
    history = findings.history
    table, calendar = history.table, Calendar(history)

    def within(entry: Entry) -> bool:
        if character and character not in concerned(history, history.current(entry)):
            return False
        about = () if isinstance(entry.event, PlayBase) else entry.event.targets
        entries = filter(None, (entry, *map(history.source.entry, about if session else ())))
        return not session or any(calendar.session_of(each) == session for each in entries)

    def among(numbers: Iterable[int]) -> list[Entry]:
        return [e for e in map(history.source.entry, sorted(numbers)) if e and within(e)]

    problems = _problems(list(damage), findings.problems)
    loose = [entry.number for entry in among(table.loose_ends.keys() - findings.problems.keys())]
    disputes = [_dispute(history, entry) for entry in among(table.open_disputes)]
    marked = [(entry, own) for entry, own in findings.marked if within(entry)]
    dice: Counter[str] = Counter()
    for (in_session, of_character, kind), count in findings.dice.items():
        if session in (None, in_session) and character in (None, of_character):
            dice[kind] += count
    rerolled = sum(_rerolled(entry) for entry, _ in marked)
    return Audit(
        campaign=table.title,
        intact=not problems,
        events=findings.events,
        problems=problems,
        disputes=[dispute.number for dispute in disputes],
        loose_ends=loose,
        open_disputes=disputes,
        loose=grouped(history, loose),
        rulings=[_ruling(history, entry, own) for entry, own in marked],
        dice=DiceCount(dice["rolled"], dice["entered"], dice["highest"], rerolled, dice["down"]),
    )


def _number(marked: tuple[Entry, bool]) -> int:
    return marked[0].number


def _dice_of(event: object) -> tuple[Dice, ...]:
    if isinstance(event, CharacterDied):
        return event.dice, event.gm_dice
    return (event.dice,) if isinstance(event, _THROWS) else ()


def _rerolled(entry: Entry) -> int:
    event = entry.event
    if not (isinstance(event, PlayCorrected) and event.rerolled):
        return 0
    return sum(dice.count for dice in _dice_of(event.play) if dice.source is Source.ROLLED)


def _needs_a_name(entry: Entry) -> bool:
    event = entry.event
    if entry.after is not None:
        return entry.number == entry.command and not hugs_its_roll(entry)
    if isinstance(event, SheetEdited):
        return event.tokens is not None
    return not isinstance(event, PlayBase)


def _by_own_player(history: History, table: Table, entry: Entry) -> bool:
    """Judged by who played the character at the time."""
    then = History(history.source, history.head)
    then.table = table
    for number in concerned(then, entry):
        sheet = table.characters.get(number) or current_event(then, number)
        player = sheet.player if sheet and hasattr(sheet, "player") else ""
        if player and fold(player) == fold(entry.by):
            return True
    return False


def _ruling(history: History, entry: Entry, own: bool) -> RulingMade:
    text = describe(history, entry)
    if entry.after is not None:
        text = f"{entry.by} entered late, after @{entry.after}: {text}"
    return RulingMade(entry.number, "late" if entry.after else entry.event.TAG, entry.by, text, own)


def _dispute(history: History, entry: Entry) -> Dispute:
    raised = filter(None, map(history.source.entry, history.table.disputes[entry.number]))
    complaints = [describe(history, dispute) for dispute in raised]
    return Dispute(entry.number, describe(history, history.current(entry)), complaints)


def _problems(damage: list[Damage], broken_rules: dict[int, str]) -> list[Problem]:
    problems = [Problem(each.number, str(each)) for each in damage]
    first = min((each.number for each in damage if each.number), default=None)
    for number, cause in broken_rules.items():
        echo = f" This may follow from the damage at @{first}." if first and number > first else ""
        problems.append(Problem(number, f"@{number} {cause}{echo}"))
    return sorted(problems, key=lambda problem: (problem.number is None, problem.number or 0))


def unreadable(problem: Problem) -> Audit:
    """The audit of a file that cannot even be opened."""
    return Audit("", False, 0, [problem], [], [], [], [], [], DiceCount(0, 0, 0, 0, 0))

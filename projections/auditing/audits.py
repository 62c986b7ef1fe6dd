"""The audit: one replay from the first event, and everything that a doubter would ask about."""

from collections import Counter
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from attrs import Factory, define

from ledger.merging.conflict_copies import conflict_copies
from ledger.model.commands import Name
from ledger.model.errors import Damage
from ledger.model.events import Entry, Part, Play, Throw
from ledger.model.state import Settable
from ledger.model.text import same_person
from ledger.play.party.events import SheetEdited
from ledger.proof.receipts import Pasted, read_receipts
from ledger.proof.verification import Verification, verifying
from ledger.replay.history import History
from ledger.replay.lookup import current_event, find_character
from ledger.replay.revisions import is_earned_moment
from ledger.replay.sessions import find_session
from projections.auditing.interventions import intervenes, interventions
from projections.auditing.problems import Problem, problems_in
from projections.auditing.receipt_checks import check_receipts
from projections.auditing.remakes import ThrowIndex
from projections.auditing.report import Audit, DiceCount, OpenDispute, RulingMade
from projections.auditing.retries import rerolled_dice, retries
from projections.log import Log
from projections.replaying import concerned
from projections.rulings.loose_ends import by_character, offer_to_accept
from projections.wording.events import describe


def audit(
    ledger: str | PathLike[str],
    *,
    receipt: str | Iterable[str] | None = None,
    character: Name | None = None,
    session: int | str | None = None,
) -> Audit:
    """The checks always cover the whole ledger. A character or a session narrows the rest."""
    given = read_receipts([receipt] if isinstance(receipt, str) else receipt or ())
    seen = _Tally()
    try:
        with verifying(Path(ledger).expanduser(), seen.observe) as verified:
            table = verified.history.table
            who = None if character is None else find_character(table, character).number
            when = None if session is None else find_session(table, str(session))
            return _report(verified, seen, given, who, when)
    except Damage as damage:
        return Audit("", False, 0, [Problem(None, str(damage), "damage")])


_LEFT_OUT = "left out"


@define
class _Tally:
    """What can be known only as the replay goes by."""

    intervening: list[Entry] = Factory(list)
    own: set[int] = Factory(set)
    dice: Counter[tuple[int, int, str]] = Factory(Counter)
    """By session, character and kind."""
    throws: ThrowIndex = Factory(ThrowIndex)

    def observe(self, history: History, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, Throw):
            table = history.table
            self.throws.add(entry.number, event)
            for thrown in event.sides.values():
                kind = _LEFT_OUT if entry.number in table.left_out else thrown.source
                self.dice[len(table.sessions), event.character, kind] += thrown.count
        if intervenes(entry):
            self.intervening.append(entry)
            if not isinstance(event, Part) and _by_own_player(history, entry):
                self.own.add(entry.number)


def _report(
    verified: Verification,
    seen: _Tally,
    given: Pasted,
    character: int | None,
    session: int | None,
) -> Audit:
    history = verified.history
    table, log = history.table, Log(history)

    def within(entry: Entry) -> bool:
        if character and character not in concerned(history, history.current(entry)):
            return False
        about = () if isinstance(entry.event, Play) else entry.event.targets
        entries = filter(None, (entry, *map(history.store.entry, about if session else ())))
        return not session or any(log.calendar.session_of(each) == session for each in entries)

    def among(numbers: Iterable[int]) -> list[Entry]:
        return [e for e in map(history.store.entry, sorted(numbers)) if e and within(e)]

    checked = check_receipts(verified, given.receipts)
    problems = problems_in(
        verified.damage, checked.contradictions, verified.forged, verified.clearing
    )
    loose = [entry.number for entry in among(table.loose_ends.keys() - verified.forged.keys())]
    disputes = [_dispute(history, entry) for entry in among(table.open_disputes)]
    signed = sorted(filter(within, filter(_is_listed, seen.intervening)), key=lambda e: e.number)
    dice: Counter[str] = Counter()
    for (in_session, of_character, kind), count in seen.dice.items():
        if session in (None, in_session) and character in (None, of_character):
            dice[kind] += count
    rerolled = sum(rerolled_dice(history, entry) for entry in signed)
    retried = retries(log, seen.throws)
    if character or session:
        retried = [retry for retry in retried if among((retry.first, retry.second))]
    name = table.characters[character].name if character else None
    scope = [name] if name else []
    if session:
        scope.append(f"session {session}")
    groups = by_character(history, loose)
    return Audit(
        campaign=table.title,
        intact=not problems,
        events=verified.events,
        problems=problems,
        disputes=[dispute.number for dispute in disputes],
        loose_ends=loose,
        open_disputes=disputes,
        loose=groups,
        rulings=[_ruling(history, entry, entry.number in seen.own) for entry in signed],
        dice=DiceCount(
            rolled=dice["rolled"],
            entered=dice["entered"],
            highest_only=dice["highest"],
            rerolled=rerolled,
            down=dice[_LEFT_OUT],
            remade=sum(retry.remade_dice for retry in retried),
        ),
        gaps=verified.gaps,
        only_slips=bool(problems) and checked.slips == len(problems),
        seals=verified.seals.reports,
        scope=", ".join(scope),
        receipt=None if problems else str(verified.receipt(history.head)),
        not_covered=checked.not_covered,
        interventions=interventions(log, seen.intervening, within, seen.own),
        character=name,
        remedies=offer_to_accept(
            [g for g in groups if name in (None, g.name)], session is not None
        ),
        receipts=checked.receipts,
        garbled=given.garbled,
        bracket=checked.bracket,
        conflict_copies=[str(each) for each in conflict_copies(verified.inspection.path)],
        retries=retried,
    )


def _is_listed(entry: Entry) -> bool:
    event = entry.event
    if entry.after is not None:
        return entry.number == entry.command and not is_earned_moment(entry)
    if isinstance(event, SheetEdited):
        return event.tokens is not None
    return not isinstance(event, Play)


def _by_own_player(then: History, entry: Entry) -> bool:
    """Judged by who played the character at the time, on either side of a change of player."""
    for fact, before, _ in then.table.replaced.get(entry.number, ()):
        if fact == Settable.PLAYER and same_person(before, entry.by):
            return True
    for number in concerned(then, entry):
        sheet = then.table.characters.get(number) or current_event(then, number)
        player = sheet.player if sheet and hasattr(sheet, "player") else ""
        if same_person(player or "", entry.by):
            return True
    return False


def _ruling(history: History, entry: Entry, own: bool) -> RulingMade:
    text = describe(history, entry)
    if entry.after is not None:
        text = f"{entry.by} entered late, after @{entry.after}: {text}"
    return RulingMade(entry.number, "late" if entry.after else entry.event.TAG, entry.by, text, own)


def _dispute(history: History, entry: Entry) -> OpenDispute:
    raised = filter(None, map(history.store.entry, history.table.disputes[entry.number]))
    complaints = [describe(history, dispute) for dispute in raised]
    return OpenDispute(entry.number, describe(history, history.current(entry)), complaints)

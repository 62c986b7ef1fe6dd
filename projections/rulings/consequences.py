"""What a ruling or late entry does, in words that a table can read aloud."""

from attrs import frozen

from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.state import Why
from ledger.model.text import count, dice_count, series
from ledger.replay.change import Change
from ledger.replay.history import History
from ledger.results import NeedsConfirmation, Result
from ledger.rulings.events import PlayRedone
from ledger.rulings.rules import does_not_stand
from projections.log import why_down
from projections.rulings.death_choices import death_choices
from projections.rulings.loose_ends import LooseGroup, grouped
from projections.rulings.questions import Question, note_questions
from projections.sheets import Sheet, sheets
from projections.wording.events import describe

MOST_TOLD = 12


@frozen
class Told:
    number: int
    text: str
    why: str = ""


@frozen
class SheetChange:
    name: str
    before: Sheet | None
    after: Sheet | None
    differences: list[str]


@frozen
class Consequences:
    stored: list[Told]
    falls: list[int]
    returns: list[int]
    loose_ends: list[int]
    looser: list[int]
    mended: list[int]
    fallen: list[Told]
    returned: list[Told]
    """Both are cut short at a length that can still be read aloud."""
    loose: list[LooseGroup]
    sheets: list[SheetChange]
    remedies: list[Remedy]
    """In a preview that takes a death away, the table's choices."""
    kept: list[int]
    notes: list[Question]
    """Later notes that may no longer be true."""
    changing_session: list[int]
    closed_disputes: list[int]
    still_down: list[Refusal]
    """Why play that a redo was meant to bring back still does not stand."""


def consequences(result: Result) -> Consequences:
    """Of any command, stored or previewed. Plain play changes no other event."""
    change, previewed = result.change, isinstance(result, NeedsConfirmation)
    history = change.after
    falls, returns, loosened = change.falls, change.returns, change.loosened
    return Consequences(
        stored=[Told(e.number, describe(history, e)) for e in change.entries[:MOST_TOLD]],
        falls=falls,
        returns=returns,
        loose_ends=loosened,
        looser=change.looser,
        mended=change.mended,
        fallen=[_told(history, number) for number in falls[:MOST_TOLD]],
        returned=[_told(history, number) for number in returns[:MOST_TOLD]],
        loose=grouped(history, loosened),
        sheets=_sheet_changes(change),
        remedies=death_choices(result.command, change) if previewed else [],
        kept=sorted(history.table.kept.keys() - change.before.table.kept.keys()),
        notes=list(note_questions(history, since=change.before.head)) if result.revises else [],
        changing_session=change.changing_session,
        closed_disputes=change.closed_disputes,
        still_down=_still_down(change),
    )


def _told(history: History, number: int) -> Told:
    down = why_down(history, number)
    why = down.text if down and down.why is not Why.UNDONE else ""
    return Told(number, describe(history, history.current(history.entry(number))), why)


def _still_down(change: Change) -> list[Refusal]:
    ruling, down = change.main, change.after.table.left_out
    targets = ruling.targets if isinstance(ruling, PlayRedone) else ()
    return [does_not_stand(number, down) for number in targets if number in down][:MOST_TOLD]


def _sheet_changes(change: Change) -> list[SheetChange]:
    before, after = change.before.table.characters, change.after.table.characters
    moved = [n for n in before | after if before.get(n) != after.get(n)]
    old = {
        s.number: s for s in sheets(change.before.table, (before[n] for n in moved if n in before))
    }
    new = {s.number: s for s in sheets(change.after.table, (after[n] for n in moved if n in after))}
    changes = [
        SheetChange(
            (new.get(n) or old[n]).name,
            old.get(n),
            new.get(n),
            _differences(old.get(n), new.get(n)),
        )
        for n in moved
    ]
    return [each for each in changes if each.differences]


def _differences(before: Sheet | None, after: Sheet | None) -> list[str]:
    if before is None or after is None:
        return ["joins the campaign" if after else "leaves the campaign"]
    old, new = _facts(before), _facts(after)
    lines = [
        f"{label}: {old.get(key, (label, 'none'))[1]} → {new.get(key, (label, 'gone'))[1]}"
        for key, (label, _) in (old | new).items()
        if old.get(key, ("", None))[1] != new.get(key, ("", None))[1]
    ]
    for key in old.keys() & new.keys():
        if old[key][0] != new[key][0]:
            lines.append(f"{old[key][0]} → {new[key][0]}")
    if before.moments != after.moments and len(before.moments) == len(after.moments):
        pairs = zip(before.moments, after.moments, strict=True)
        lines += [
            f'moment: "{a.text}" ({a.outcome}) → "{b.text}" ({b.outcome})'
            for a, b in pairs
            if a != b
        ]
    return lines


def _facts(sheet: Sheet) -> dict[object, tuple[str, str]]:
    """Each line of a sheet under a lasting key, with its label and its value."""
    plain = {
        "name": sheet.name,
        "player": sheet.player or "nobody",
        "state": ("alive" if sheet.alive else "dead") + (", retired" if sheet.retired else ""),
        "deaths": str(sheet.deaths),
        "dice": str(sheet.dice),
        "gathered moments": str(len(sheet.moments)),
        "purse": "none" if sheet.tokens is None else count(sheet.tokens, "token"),
        "skills": series(sheet.skills) or "none",
        "archetype": sheet.archetype or "none",
        "open opportunities": str(len(sheet.opportunities)),
    }
    facts: dict[object, tuple[str, str]] = {label: (label, value) for label, value in plain.items()}
    for held in sheet.defining_moments:
        facts[held.number] = (f'"{held.text}"', dice_count(held.dice))
    return facts

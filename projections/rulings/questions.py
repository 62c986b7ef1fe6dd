"""What rulings have left for the table to settle, one question at a time."""

from collections.abc import Iterator

from attrs import evolve, field, frozen

from ledger.facade import take_back
from ledger.model.commands import Name, Remedy
from ledger.model.mismatch import Miscount, MismatchKind
from ledger.model.text import dice_count, numbers
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name, find_character
from ledger.replay.notes import doubtful_notes
from ledger.rulings.commands import AcceptLooseEnds, Correct, Undo, Uphold
from ledger.rulings.events import PlayMoved
from projections.json_keys import NOT_IN_JSON
from projections.rulings.loose_ends import LooseRun, all_runs
from projections.wording.events import describe
from projections.wording.names import MOST_NAMED, named
from projections.wording.nouns import noun_of


@frozen
class Question:
    kind: str
    """`rebirth`, `loose_ends` or `note`."""
    events: list[int]
    text: str
    remedies: list[Remedy]
    details: list[str] = field(factory=list, metadata=NOT_IN_JSON)
    """The play that it is about, and what else bears on the answer."""


def unsettled(history: History, character: Name | None = None) -> list[Question]:
    """What is left to settle. Ask again after each answer.

    Rebirths come first, since a new choice may mend the rest.
    """
    who = None if character is None else find_character(history.table, character).number
    rebirths, others = [], []
    by_owner = all_runs(history)
    everyones = [run for runs in by_owner.values() for run in runs]
    for owner, runs in by_owner.items():
        if who not in (None, owner):
            continue
        for run in runs:
            if run.mends:
                rebirths.append(_about_a_rebirth(history, run))
            else:
                others.append(_about_loose_ends(history, owner, run, everyones))
    return [*rebirths, *others, *note_questions(history, who)]


def open_disputes(history: History, character: Name | None = None) -> list[int]:
    """The play that is disputed. No ruling left it, so it is not among the questions."""
    disputed = sorted(history.table.open_disputes)
    if character is None:
        return disputed
    who = find_character(history.table, character).number
    return [n for n in disputed if who in cast_of(history.current(history.entry(n)))]


def note_questions(
    history: History, character: int | None = None, since: int = 0
) -> Iterator[Question]:
    for number, ruling in doubtful_notes(history, since).items():
        entry = history.current(history.entry(number))
        if character in (None, *cast_of(entry)):
            text = f"{_told(history, number)} [written before the ruling @{ruling}]"
            disputed = number in history.table.open_disputes
            remedies = [
                Remedy("Keep it", AcceptLooseEnds(events=number) if disputed else Uphold(number)),
                Remedy("Reword it", Correct(number), needs="text"),
                Remedy("Undo it", Undo(number)),
            ]
            yield Question("note", [number], text, remedies)


def _about_a_rebirth(history: History, run: LooseRun) -> Question:
    number = run.numbers[0]
    text = f"{named(history, number)} needs a new choice: {run.gist}."
    if number in history.table.open_disputes:
        text += " It is disputed too, and a new choice closes that dispute."
    stands = Remedy("Leave it, so that no die moves", AcceptLooseEnds(events=number))
    return Question("rebirth", [number], text, [*run.mends, stands])


def _about_loose_ends(
    history: History, owner: int, run: LooseRun, runs: list[LooseRun]
) -> Question:
    accept, events = AcceptLooseEnds(events=run.numbers), run.numbers
    if len(events) == 1:
        text = run.summary
        remedies = [Remedy("Let it stand as played", accept), Remedy("Undo it", Undo(events[0]))]
    else:
        text = f"{character_name(history, owner)}, at {run.summary}"
        remedies = [Remedy("Let them stand as played", accept)]
    first = events[:MOST_NAMED]
    rulings = dict(each for number in first for each in _to_take_back(history, number, run.kind))
    for ruling, target in rulings.items():
        entry = history.entry(ruling)
        label = f"Take back the {noun_of(entry.event).one} @{ruling} of @{target}"
        remedies += (evolve(back, label=label) for back in take_back(history, entry))
    for number in first:
        remedies += _other_dice(history, number, run.kind)
    details = [_told(history, number) for number in (*first, *rulings)]
    details += _accepted_with(run, runs)
    if run.kind is MismatchKind.DEFINING:
        details.append("To mend one instead, correct what it draws on, and its dice.")
    return Question("loose_ends", events, text, remedies, details)


def _accepted_with(run: LooseRun, runs: list[LooseRun]) -> Iterator[str]:
    """An event is accepted whole, though it may be loose in several ways."""
    events = set(run.numbers)
    for other in runs:
        if other is not run and (both := events.intersection(other.numbers)):
            yield f"Letting {numbers(sorted(both), most=6)} stand accepts this too: {other.gist}."


def _told(history: History, number: int) -> str:
    return f"@{number} {describe(history, history.current(history.entry(number)))}"


def _to_take_back(history: History, number: int, kind: MismatchKind) -> Iterator[tuple[int, int]]:
    """The latest correction of a miscount, and a move that made play loose, with their targets."""
    corrections = history.table.corrections.get(number)
    if corrections and _miscount(history, number, kind):
        yield corrections[-1], number
    if moves := history.moves.get(number):
        latest, _ = moves[-1]
        first = history.entry(history.entry(latest).command)
        before, after = History(history.store, first.number - 1), history.at(latest)
        loosened = number in after.table.loose_ends and number not in before.table.loose_ends
        if loosened and isinstance(first.event, PlayMoved):
            yield first.number, first.event.target


def _other_dice(history: History, number: int, kind: MismatchKind) -> Iterator[Remedy]:
    miscount = _miscount(history, number, kind)
    if miscount and miscount.due:
        dice = dice_count(miscount.due)
        if kind is MismatchKind.GM_DICE:
            yield Remedy(f"Enter the GM's {dice} for @{number}", Correct(number), "gm_dice")
        else:
            yield Remedy(f"Enter {dice} for @{number}", Correct(number), "dice")


def _miscount(history: History, number: int, kind: MismatchKind) -> Miscount | None:
    detail = next(each.detail for each in history.table.loose_ends[number] if each.kind is kind)
    return detail if isinstance(detail, Miscount) else None

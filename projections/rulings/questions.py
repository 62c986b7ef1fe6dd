"""What rulings have left for the table to settle, one question at a time."""

from collections.abc import Iterator

from attrs import frozen

from ledger.model.commands import Name, Remedy
from ledger.model.text import numbers
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.replay.notes import doubtful_notes
from ledger.rulings.commands import Correct, Undo, Uphold
from projections.rulings.loose_ends import LooseRun, grouped
from projections.wording.events import describe


@frozen
class Question:
    kind: str
    """`rebirth`, `loose_ends` or `note`."""
    events: list[int]
    text: str
    remedies: list[Remedy]


def unsettled(history: History, character: Name | None = None) -> list[Question]:
    """Rebirths come first, since a new choice may mend the rest. Ask again after each answer."""
    table = history.table
    who = None if character is None else find_character(table, character)
    groups = [
        g
        for g in grouped(history, table.loose_ends, every_choice=True)
        if not who or g.name == who.name
    ]
    runs = sorted(
        ((g.name, run) for g in groups for run in g.runs), key=lambda each: not each[1].mends
    )
    notes = note_questions(history, who.number if who else None)
    return [*(_about_run(history, name, run) for name, run in runs), *notes]


def note_questions(
    history: History, character: int | None = None, since: int = 0
) -> Iterator[Question]:
    for number, ruling in doubtful_notes(history, since).items():
        entry = history.current(history.entry(number))
        if character in (None, *cast_of(entry)):
            text = f"@{number} {describe(history, entry)} [written before the ruling @{ruling}]"
            remedies = [
                Remedy("Keep it", Uphold(number)),
                Remedy("Reword it", Correct(number), "text"),
                Remedy("Undo it", Undo(number)),
            ]
            yield Question("note", [number], text, remedies)


def _about_run(history: History, name: str, run: LooseRun) -> Question:
    first, one = run.numbers[0], len(run.numbers) == 1
    if run.mends:
        death = history.table.loose_ends[first][0].cause
        stands = Remedy("Let it stand, and move no die", Uphold(first))
        return Question(
            "rebirth", [first], f"@{first} needs a new choice. {death}", [*run.mends, stands]
        )
    text = f"{name}, at {numbers(run.numbers, most=6)}: {run.gist}."
    remedies = [Remedy(f"Let {'it' if one else 'them'} stand as played", Uphold(run.numbers))]
    remedies += [Remedy("Undo it", Undo(first))] * one
    return Question("loose_ends", run.numbers, text, remedies)

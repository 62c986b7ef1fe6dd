"""What rulings have left for the table to settle, one question at a time."""

from collections.abc import Iterator

from attrs import frozen

from ledger.model.commands import Name, Remedy
from ledger.model.text import numbers
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name, find_character
from ledger.replay.notes import doubtful_notes
from ledger.rulings.commands import Correct, Undo, Uphold
from projections.rulings.loose_ends import LooseRun, all_runs
from projections.wording.events import describe


@frozen
class Question:
    kind: str
    """`rebirth`, `loose_ends` or `note`."""
    events: list[int]
    text: str
    remedies: list[Remedy]


def unsettled(history: History, character: Name | None = None) -> list[Question]:
    """What is left to settle. Ask again after each answer.

    Rebirths come first, since a new choice may mend the rest.
    """
    who = None if character is None else find_character(history.table, character).number
    rebirths, others = [], []
    for owner, runs in all_runs(history).items():
        if who not in (None, owner):
            continue
        for run in runs:
            if run.mends:
                rebirths.append(_about_a_rebirth(history, run))
            else:
                others.append(_about_loose_ends(character_name(history, owner), run))
    return [*rebirths, *others, *note_questions(history, who)]


def note_questions(
    history: History, character: int | None = None, since: int = 0
) -> Iterator[Question]:
    for number, ruling in doubtful_notes(history, since).items():
        entry = history.current(history.entry(number))
        if character in (None, *cast_of(entry)):
            text = f"@{number} {describe(history, entry)} [written before the ruling @{ruling}]"
            remedies = [
                Remedy("Keep it", Uphold(number)),
                Remedy("Reword it", Correct(number), needs="text"),
                Remedy("Undo it", Undo(number)),
            ]
            yield Question("note", [number], text, remedies)


def _about_a_rebirth(history: History, run: LooseRun) -> Question:
    number = run.numbers[0]
    text = f"@{number} needs a new choice. {history.table.loose_ends[number][0].cause}"
    stands = Remedy("Let it stand, and move no die", Uphold(number))
    return Question("rebirth", [number], text, [*run.mends, stands])


def _about_loose_ends(name: str, run: LooseRun) -> Question:
    text = f"{name}, at {numbers(run.numbers, most=6)}: {run.gist}."
    if len(run.numbers) == 1:
        remedies = [
            Remedy("Let it stand as played", Uphold(run.numbers)),
            Remedy("Undo it", Undo(run.numbers[0])),
        ]
    else:
        remedies = [Remedy("Let them stand as played", Uphold(run.numbers))]
    return Question("loose_ends", run.numbers, text, remedies)

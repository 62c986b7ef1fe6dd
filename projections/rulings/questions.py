"""What rulings have left for the table to settle, one question at a time."""

from collections.abc import Iterator

from attrs import frozen

from ledger.model.commands import Name, Remedy
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import character_name, find_character
from ledger.replay.notes import doubtful_notes
from ledger.rulings.commands import AcceptLooseEnds, Correct, Undo, Uphold
from projections.rulings.loose_ends import LooseRun, all_runs
from projections.wording.events import describe
from projections.wording.names import named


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
            disputed = number in history.table.open_disputes
            remedies = [
                Remedy("Keep it", AcceptLooseEnds(events=number) if disputed else Uphold(number)),
                Remedy("Reword it", Correct(number), needs="text"),
                Remedy("Undo it", Undo(number)),
            ]
            yield Question("note", [number], text, remedies)


def _about_a_rebirth(history: History, run: LooseRun) -> Question:
    number, table = run.numbers[0], history.table
    text = f"{named(history, number)} needs a new choice. {table.loose_ends[number][0].cause}"
    if number in table.open_disputes:
        text += " It is disputed too, and a new choice closes that dispute."
    stands = Remedy("Let it stand, and move no die", AcceptLooseEnds(events=number))
    return Question("rebirth", [number], text, [*run.mends, stands])


def _about_loose_ends(name: str, run: LooseRun) -> Question:
    accept = AcceptLooseEnds(events=run.numbers)
    if len(run.numbers) > 1:
        remedies = [Remedy("Let them stand as played", accept)]
        return Question("loose_ends", run.numbers, f"{name}, at {run.summary}", remedies)
    remedies = [Remedy("Let it stand as played", accept), Remedy("Undo it", Undo(run.numbers[0]))]
    return Question("loose_ends", run.numbers, run.summary, remedies)

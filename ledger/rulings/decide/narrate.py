"""Saying how it goes, once the dice have fallen."""

from ledger.model.commands import Number, Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Action
from ledger.model.text import required, tidy
from ledger.replay.history import History
from ledger.rulings.commands import Correct, Narrate
from ledger.rulings.events import ResultNarrated
from ledger.rulings.rules import does_not_stand


def narrate(history: History, command: Narrate) -> ResultNarrated:
    number, throw = to_narrate(history, command.event)
    if throw.result:
        reword = Remedy("Reword it", Correct(number, result=command.text))
        cause = f"@{number} was recorded with its narration."
        raise Refusal(cause, "Only a correction can change that.", [reword])
    read = tidy if number in history.table.narrations else required
    return ResultNarrated(number, read(command.text, "narration"))


def to_narrate(history: History, event: Number) -> tuple[int, Action]:
    """Without what an earlier narration added. "last" is the latest roll or challenge."""
    throws = (e.number for e in history.standing_play() if isinstance(e.event, Action))
    number = history.find(event, last=next(throws, history.head) if event == "last" else None)
    throw = history.versions(history.entry(number))[-1].event
    if not isinstance(throw, Action):
        raise Refusal(f"@{number} is no roll or challenge.", "Name one, or write a note.")
    if number in history.table.left_out:
        raise does_not_stand(number, history.table.left_out)
    return number, throw

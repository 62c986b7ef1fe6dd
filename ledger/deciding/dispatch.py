"""Deciding: from what a person asked for, by name, to events that hold resolved facts."""

from typing import Any, assert_never

from ledger.deciding.recorder import Decider, Recorder
from ledger.model.commands import Command, PlayCommand
from ledger.model.errors import Refusal
from ledger.play.moments import decide as moments
from ledger.play.party import decide as party
from ledger.play.tokens import decide as tokens
from ledger.replay.history import History
from ledger.rulings.commands import (
    AcceptLooseEnds,
    AnyRuling,
    Correct,
    Dispute,
    Move,
    Narrate,
    Redo,
    Undo,
    Uphold,
)

_DECIDERS: tuple[Decider[Any], ...] = (*moments.DECIDERS, *tokens.DECIDERS, *party.DECIDERS)
PLAY_COMMANDS: tuple[type[PlayCommand], ...] = tuple(each.command for each in _DECIDERS)


def decide_play(recorder: Recorder, command: PlayCommand) -> None:
    for decider in _DECIDERS:
        if isinstance(command, decider.command):
            decider.decide(recorder, command)
            return
    raise does_nothing(command)


def decide_ruling(recorder: Recorder, history: History, command: AnyRuling) -> None:
    # Plain play starts faster without these.
    from ledger.rulings.decide import correct, dispute, move, narrate, undo

    match command:
        case Dispute():
            recorder.add(dispute.dispute(history, command))
        case Uphold():
            recorder.add(dispute.uphold(history, command))
        case AcceptLooseEnds():
            recorder.add(dispute.accept_loose_ends(history, command))
        case Undo():
            recorder.add(undo.undo(history, command))
        case Redo():
            recorder.add(undo.redo(history, command))
        case Narrate():
            recorder.add(narrate.narrate(history, command))
        case Move():
            for moved in move.move(history, command):
                recorder.add(moved)
        case Correct():
            correct.correct(recorder, history, command)
        case _:
            assert_never(command)


def does_nothing(command: Command) -> Refusal:
    cause = f"A bare {type(command).__name__} does nothing."
    return Refusal(cause, "Give one of the commands, such as Roll or Undo.", fact="command")

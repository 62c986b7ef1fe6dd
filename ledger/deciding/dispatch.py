"""Deciding: from what a person asked for, by name, to events that hold resolved facts."""

from typing import assert_never

from ledger.deciding.recorder import Recorder
from ledger.play.moments import decide as moments
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule, Start
from ledger.play.party.decide import edit, house_rule, join, note, session, start
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.play.tokens.decide import challenge, opportunity, recover, rest, trigger
from ledger.play.unions import AnyPlay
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


def decide_play(turn: Recorder, command: AnyPlay) -> None:
    match command:
        case Roll():
            moments.roll(turn, command)
        case Die():
            moments.die(turn, command)
        case Rebirth():
            moments.rebirth(turn, command)
        case Challenge():
            challenge(turn, command)
        case TakeOpportunity():
            opportunity(turn, command)
        case Rest():
            rest(turn, command)
        case SetTrigger():
            trigger(turn, command)
        case Recover():
            recover(turn, command)
        case Start():
            start(turn, command)
        case BeginSession():
            session(turn, command)
        case Note():
            note(turn, command)
        case SetHouseRule():
            house_rule(turn, command)
        case Join():
            join(turn, command)
        case Edit():
            edit(turn, command)
        case _:
            assert_never(command)


def decide_ruling(turn: Recorder, history: History, command: AnyRuling) -> None:
    from ledger.rulings.decide.dispute import accept_loose_ends, dispute, uphold
    from ledger.rulings.decide.undo import redo, undo

    match command:
        case Dispute():
            turn.add(dispute(history, command))
        case Uphold():
            turn.add(uphold(history, command))
        case AcceptLooseEnds():
            turn.add(accept_loose_ends(history, command))
        case Undo():
            turn.add(undo(history, command))
        case Redo():
            turn.add(redo(history, command))
        case Narrate():
            from ledger.rulings.decide import narrate as narrating

            turn.add(narrating.narrate(history, command))
        case Move():
            from ledger.rulings.decide import move as moves

            turn.add(moves.move(history, command))
        case Correct():
            from ledger.rulings.decide import correct as corrections

            corrections.correct(turn, history, command)
        case _:
            assert_never(command)

"""Deciding: from what a person asked for, by name, to events that hold resolved facts."""

from typing import assert_never

from ledger.commands import play as plays
from ledger.commands import rulings as asked
from ledger.commands.decide import moments, party, tokens
from ledger.commands.decide.turn import Turn
from ledger.replay.history import History


def decide_play(turn: Turn, command: plays.AnyPlay) -> None:
    match command:
        case plays.Roll():
            moments.roll(turn, command)
        case plays.Die():
            moments.die(turn, command)
        case plays.Rebirth():
            moments.rebirth(turn, command)
        case plays.Challenge():
            tokens.challenge(turn, command)
        case plays.TakeOpportunity():
            tokens.opportunity(turn, command)
        case plays.Rest():
            tokens.rest(turn, command)
        case plays.SetTrigger():
            tokens.trigger(turn, command)
        case plays.Recover():
            tokens.recover(turn, command)
        case plays.Start():
            party.start(turn, command)
        case plays.BeginSession():
            party.session(turn, command)
        case plays.Note():
            party.note(turn, command)
        case plays.SetHouseRule():
            party.house_rule(turn, command)
        case plays.Join():
            party.join(turn, command)
        case plays.Edit():
            party.edit(turn, command)
        case _:
            assert_never(command)


def decide_ruling(turn: Turn, history: History, command: asked.AnyRuling) -> None:
    from ledger.commands.decide import rulings

    match command:
        case asked.Dispute():
            turn.add(rulings.dispute(history, command))
        case asked.Uphold():
            turn.add(rulings.uphold(history, command))
        case asked.AcceptLooseEnds():
            turn.add(rulings.accept_loose_ends(history, command))
        case asked.Undo():
            turn.add(rulings.undo(history, command))
        case asked.Redo():
            turn.add(rulings.redo(history, command))
        case asked.Narrate():
            from ledger.commands.decide import narrating

            turn.add(narrating.narrate(history, command))
        case asked.Move():
            from ledger.commands.decide import moves

            turn.add(moves.move(history, command))
        case asked.Correct():
            from ledger.commands.decide import corrections

            corrections.correct(turn, history, command)
        case _:
            assert_never(command)

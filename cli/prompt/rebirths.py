"""Choosing a rebirth, with the chance to reword the moment that it promotes."""

from attrs import evolve

from cli.prompt.interjections import Interjection
from cli.terminal.asking import choose
from cli.terminal.executing import execute, with_shared_fields
from cli.terminal.invocation import Ask, Invocation
from ledger.facade import Batch, rehearse
from ledger.model.commands import Command
from ledger.model.dice import entered
from ledger.model.errors import ChoiceNeeded, Refusal
from ledger.play.moments.commands import Die, Promote, Rebirth, rebirth_choice
from ledger.play.moments.events import CharacterReborn
from ledger.replay.lookup import moment_text


def lead_rebirth(call: Invocation, ask: Ask, name: str) -> None:
    rebirth = with_shared_fields(Rebirth(name), call)
    execute_reworded(call, ask, _chosen(call, ask, rebirth, trial=rebirth))


def with_its_rebirth(call: Invocation, ask: Ask, command: Command) -> Command:
    """A late death is stored with its rebirth, or it would leave them dead in all later play."""
    if not isinstance(command, Die) or not command.late or command.choice:
        return command
    # A side without dice is then refused, unless it has none to throw.
    dice, gm_dice = command.dice or entered(()), command.gm_dice or entered(())
    death = evolve(command, dice=dice, gm_dice=gm_dice, after=None, after_session=None)
    rebirth = Rebirth(command.character)
    both = Batch([death, rebirth], after=command.after, after_session=command.after_session)
    chosen = _reworded(call, ask, _chosen(call, ask, rebirth, trial=both))
    return evolve(command, choice=chosen.choice) if isinstance(chosen, Rebirth) else command


def execute_reworded(call: Invocation, ask: Ask, command: Command) -> None:
    try:
        command = _reworded(call, ask, command)
    except Interjection:
        execute(call, command)  # The choice is made, and needs no new wording.
        raise
    execute(call, command)


def _chosen(call: Invocation, ask: Ask, rebirth: Rebirth, trial: Command) -> Command:
    """The rebirth with the only choice that `trial` leaves it, or with the table's."""
    try:
        only = rehearse(call.history(), trial).entries[-1].event
    except ChoiceNeeded as need:
        return choose(ask, need.cause, need.remedies)
    except Refusal:
        return rebirth  # It is refused again when it is given.
    if isinstance(only, CharacterReborn):
        return evolve(rebirth, choice=rebirth_choice(only.choice, only.subject))
    return rebirth


def _reworded(call: Invocation, ask: Ask, command: Command) -> Command:
    match command:
        case Rebirth(choice=Promote(subject=int(subject), text="")):
            question = f'Reword "{moment_text(call.history(), subject)}" (Enter keeps it): '
            return evolve(command, choice=Promote(subject, ask(question)))
    return command

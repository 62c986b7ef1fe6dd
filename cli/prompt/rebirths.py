"""Choosing a rebirth, with the chance to reword the moment that it promotes."""

from attrs import evolve

from cli.prompt.interjections import Interjection
from cli.terminal.asking import choose
from cli.terminal.executing import execute
from cli.terminal.invocation import Ask, Invocation
from ledger.model.commands import Command
from ledger.model.errors import ChoiceNeeded
from ledger.play.moments.commands import Promote, Rebirth, rebirth_choice
from ledger.play.moments.events import CharacterReborn
from ledger.replay.lookup import moment_text


def lead_rebirth(call: Invocation, ask: Ask, name: str) -> None:
    command: Command = Rebirth(name)
    try:
        only = call.campaign.preview(command).entries[0].event
    except ChoiceNeeded as need:
        command = choose(ask, need.cause, need.remedies)
    else:
        if isinstance(only, CharacterReborn):
            command = Rebirth(name, rebirth_choice(only.choice, only.subject))
    execute_reworded(call, ask, command)


def execute_reworded(call: Invocation, ask: Ask, command: Command) -> None:
    match command:
        case Rebirth(choice=Promote(subject=int(subject), text="")):
            question = f'Reword "{moment_text(call.history(), subject)}" (Enter keeps it): '
            try:
                command = evolve(command, choice=Promote(subject, ask(question)))
            except Interjection:
                execute(call, command)  # The choice is made, and needs no new wording.
                raise
    execute(call, command)

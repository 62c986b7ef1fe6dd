"""Asking for the player's word, as the last thing before a sealed throw."""

from attrs import fields_dict

from cli.render.lines import Line
from cli.terminal.invocation import Ask, Invocation
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.facts import with_facts
from ledger.sealing.commands import as_word, word_of

QUESTION = "The player's word (Enter for none): "
PURPOSE = (
    "The dice are sealed. Let the player call out any word: the throw follows from it, so nobody "
    "could have chosen or foreseen the dice."
)


def with_player_word(call: Invocation, command: Command, agreed: bool) -> Command:
    """The command with a word, if executing it now would make a sealed throw."""
    lacks_word = "word" in fields_dict(type(command)) and not word_of(command)
    if call.ask is None or not lacks_word or call.campaign.history().table.seal is None:
        return command
    if call.request is not None and call.campaign.stored_by(call.request):
        return command  # It will only be answered again.
    preview = call.campaign.preview(command)
    if not preview.sealed or (preview.hides_dice and not agreed):
        return command
    return with_facts(command, word=_asked(call, call.ask))


def _asked(call: Invocation, ask: Ask) -> str:
    if call.console.once("the word's purpose"):
        call.console.say([Line(PURPOSE, "dim")])
    while True:
        # Every answer fits, so that a player who calls out "undo" undoes nothing.
        answer = ask(QUESTION, lambda _: True)
        try:
            return as_word(answer)
        except Refusal as refusal:
            call.console.say([Line(f"{refusal.cause} {refusal.next_step}", "warn")])

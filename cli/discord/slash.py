"""The bot, with its slash commands."""

from collections.abc import Callable, Collection

from cli.discord import gm_commands, player_commands
from cli.discord.bot import Bot
from cli.discord.table import ChannelTable
from ledger.play.moments.commands import Die, Roll
from ledger.play.party.commands import Edit, Join, SetHouseRule, Start
from ledger.play.tokens.commands import Challenge, Recover, SetTrigger, TakeOpportunity
from ledger.rulings.commands import AcceptLooseEnds, Correct, Move, Narrate, Undo

COMMANDS_LEFT_OUT = {
    *(Start, Edit, SetHouseRule, SetTrigger, Recover),
    *(TakeOpportunity, Narrate, AcceptLooseEnds),  # These have buttons.
}
"""What has no slash command, on purpose."""

FIELDS_LEFT_OUT: dict[type, set[str]] = {
    Join: {"player", "tokens", "defining", "gathered", "deaths"},
    Roll: {"moment", "result"},
    Die: {"dice", "word", "choice"},  # The player gives these, by a button.
    Challenge: {"helpers", "result"},
    Undo: {"character"},
    Move: {"after_session", "with_effects"},  # A refused move offers that as a button.
    Correct: {
        "result",
        "moment",
        "using",
        "story",
        "choice",
        "skills",
        "no_gear",
        "helpers",
        "benefit",
        "trigger",
        "rename",
        "player",
        "archetype",
        "tokens",
        "deaths",
        "about",
        "value",
        "outcome",
        "why_death_fails",
        "played_on",
    },
}
"""What a slash command has no option for, on purpose."""


def new_bot(table: ChannelTable, gms: Collection[int], tell: Callable[[str], None]) -> Bot:
    bot = Bot(table, gms, tell)
    bot.tree.add_command(gm_commands.gm)
    for command in player_commands.COMMANDS:
        bot.tree.add_command(command)
    return bot

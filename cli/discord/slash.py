"""The bot, with its slash commands."""

from collections.abc import Callable, Collection

from cli.discord import gm_commands, player_commands
from cli.discord.bot import Bot
from cli.discord.table import ChannelTable


def new_bot(table: ChannelTable, gms: Collection[int], tell: Callable[[str], None]) -> Bot:
    bot = Bot(table, gms, tell)
    bot.tree.add_command(gm_commands.gm)
    for command in player_commands.COMMANDS:
        bot.tree.add_command(command)
    return bot

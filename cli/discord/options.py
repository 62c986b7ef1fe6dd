"""The options of slash commands: completing them, and reading what was typed."""

import re
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from discord import app_commands

from cli.discord.bot import Interaction
from cli.parsing.dice import read_dice
from cli.render.chat import clipped
from cli.render.lines import plain
from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.names import pick_word
from ledger.model.outcomes import Choice
from ledger.model.state import Character, Table
from ledger.model.text import comparable, dice_count
from ledger.play.moments.choices import choosing
from ledger.play.moments.commands import Rebirth, RebirthChoice, Using, rebirth_choice
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.replay.lookup import find_character

MOST_CHOICES = 25
LONGEST_CHOICE = 100
Offers = Callable[[Table, list[Character]], Iterable[tuple[str, str]]]
"""Labels and values, given the characters that the command may be about."""
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def completing(offers: Offers) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        bot = interaction.client
        if interaction.channel_id != bot.table.channel:
            return []
        table = bot.table.latest
        about = _characters_meant(interaction, table)
        fitting = {
            value: name
            for name, value in offers(table, about)
            if comparable(typed) in comparable(name)
        }
        return [
            app_commands.Choice(
                name=clipped(plain(name), LONGEST_CHOICE), value=value[:LONGEST_CHOICE]
            )
            for value, name in list(fitting.items())[:MOST_CHOICES]
        ]

    return complete


def _characters_meant(interaction: Interaction, table: Table) -> list[Character]:
    """The one that the half-typed command names, or else the person's own."""
    if named := interaction.namespace.character:
        try:
            return [find_character(table, named)]
        except Refusal:
            return []
    bot, user = interaction.client, interaction.user.id
    seat = bot.table.seat_of(user, user in bot.gms)
    return seat.characters(table) if seat else []


def _defining(_: Table, about: list[Character]) -> Iterable[tuple[str, str]]:
    yield from (("All of them", "all"), ("None of them", "none"))
    held = (each for character in about for each in character.defining.items())
    for number, (text, dice) in sorted(held, key=lambda each: -each[1].dice):
        yield f"{text} ({dice_count(dice)})", f"@{number}"


def _rebirths(table: Table, about: list[Character]) -> Iterable[tuple[str, str]]:
    for character in about:
        options = rebirth_options(table, character)[::-1]
        for option, remedy in zip(options, choosing(Rebirth(""), options), strict=True):
            yield remedy.label, f"{option.choice} @{option.subject}"


characters = completing(lambda table, _: ((each.name, f"@{each.number}") for each in table.party))
players = completing(lambda table, _: ((c.player, c.player) for c in table.party if c.player))
skills = completing(lambda _, about: ((each, each) for c in about for each in c.skills))
defining = completing(_defining)
rebirths = completing(_rebirths)


def dice_of(typed: str | None) -> Dice | None:
    return read_dice(typed) if typed else None


def listed(typed: str | None) -> list[str]:
    return [each.strip() for each in re.split("[,;]", typed or "") if each.strip()]


def using_of(*typed: str | None) -> Using | None:
    named = tuple(filter(None, typed))
    words = {comparable(each) for each in named}
    if "all" in words:
        return "all"
    if words == {"none"}:
        return ()
    return named or None


def choice_of(typed: str, wording: str) -> RebirthChoice:
    word, _, subject = typed.strip().partition(" ")
    kind = Choice(pick_word(word, tuple(Choice), "choice"))
    return rebirth_choice(kind, subject, wording)

"""The options of slash commands: completing them, and reading what was typed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from discord import app_commands

from cli.discord.bot import Bot, Interaction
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
LONGEST_MARK = 24
_CHANGING = re.compile(r" \((no dice|[0-9,]+ (die|dice)|suggested)\)| \([^()]*…")
"""What play may change in a label, whole or as it was clipped."""
Offers = Callable[[Table, list[Character]], Iterable[tuple[str, str]]]
"""Labels and values, given the characters that the command may be about."""


class Completion(app_commands.Transformer[Bot]):
    """An option that is completed as it is typed.

    After a paste or a change of channel, Discord's client sends a choice's label and not its value.
    """

    def __init__(self, offers: Offers) -> None:
        self._offers = offers

    async def autocomplete(
        self, interaction: Interaction, typed: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        if interaction.channel_id != interaction.client.table.channel:
            return []
        offered, wanted = self._offered(interaction), comparable(str(typed))
        alike = Counter(comparable(_shown(label)) for label in offered.values())
        choices: list[app_commands.Choice[int | float | str]] = []
        for value, label in offered.items():
            name = _shown(label)
            if alike[comparable(name)] > 1:
                name = _told_apart(label, value)
            if wanted in comparable(label) or wanted in comparable(name):
                sent = value if clipped(value, LONGEST_CHOICE) == value else name
                choices.append(app_commands.Choice(name=name, value=sent))
        return choices[:MOST_CHOICES]

    async def transform(self, interaction: Interaction, sent: str, /) -> str:
        return _value_of(sent, self._offered(interaction))

    def _offered(self, interaction: Interaction) -> dict[str, str]:
        """Each label by its value."""
        table = interaction.client.table.latest
        about = _characters_meant(interaction, table)
        return {value: label for label, value in self._offers(table, about)}


def _shown(label: str) -> str:
    return clipped(plain(label), LONGEST_CHOICE)


def _told_apart(label: str, value: str) -> str:
    """For a label that would look like another."""
    mark = f" ({clipped(plain(value), LONGEST_MARK)})"
    return clipped(plain(label), LONGEST_CHOICE - LONGEST_MARK - len(" ()")) + mark


def _value_of(sent: str, offered: dict[str, str]) -> str:
    """The value of the one choice with this label. Anything else is left as it was typed."""
    meant = _labelled(sent, offered, comparable) or _labelled(sent, offered, _lasting)
    return meant[0] if len(meant) == 1 and sent not in offered else sent


def _labelled(sent: str, offered: dict[str, str], form: Callable[[str], str]) -> list[str]:
    return [
        value
        for value, label in offered.items()
        if form(sent) in map(form, (_shown(label), _told_apart(label, value)))
    ]


def _lasting(label: str) -> str:
    """A pasted label may be from before its moment gained or lost a die."""
    return comparable(_CHANGING.sub("", label))


def _characters_meant(interaction: Interaction, table: Table) -> list[Character]:
    """The one that the half-typed command names, or else the person's own."""
    if named := interaction.namespace.character:
        names = {value: name for name, value in _characters(table, [])}
        try:
            return [find_character(table, _value_of(named, names))]
        except Refusal:
            return []
    bot, user = interaction.client, interaction.user.id
    seat = bot.table.seat_of(user, user in bot.gms)
    return seat.characters(table) if seat else []


def _characters(table: Table, _: list[Character]) -> Iterable[tuple[str, str]]:
    return ((each.name, f"@{each.number}") for each in table.party)


def _players(table: Table, _: list[Character]) -> Iterable[tuple[str, str]]:
    return ((each.player, each.player) for each in table.party if each.player)


def _skills(_: Table, about: list[Character]) -> Iterable[tuple[str, str]]:
    return ((each, each) for character in about for each in character.skills)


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


CharacterName = app_commands.Transform[str, Completion(_characters)]
PlayerName = app_commands.Transform[str, Completion(_players)]
SkillName = app_commands.Transform[str, Completion(_skills)]
DefiningMoment = app_commands.Transform[str, Completion(_defining)]
RebirthOption = app_commands.Transform[str, Completion(_rebirths)]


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

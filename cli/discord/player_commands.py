"""Everyone's slash commands. A docstring is what Discord shows."""

from typing import Any, Literal

from discord.app_commands import Command, command, describe

from cli.discord import buttons, views
from cli.discord.bot import Interaction, answer, submit
from cli.discord.messages import Reply
from cli.discord.options import (
    CharacterName,
    DefiningMoment,
    PlayerName,
    RebirthOption,
    SkillName,
    choice_of,
    dice_of,
    listed,
    using_of,
)
from cli.discord.sealing import WORD
from cli.discord.suggestions import needs_help
from cli.discord.table import Context
from cli.parsing.numbers import read_number
from ledger.play.moments.commands import Rebirth, Roll
from ledger.play.party.commands import Join, Note
from ledger.play.tokens.commands import Challenge
from ledger.rulings.commands import Dispute

WHO = "Default: your only character."
DICE = "Your real dice, such as 3 5. Default: the bot rolls."


@command()
@describe(name="Your name as a player, as the sheets have it")
async def seat(interaction: Interaction, name: PlayerName) -> None:
    """Ask the GM for a player's seat."""
    await answer(interaction, lambda context: buttons.ask_for_seat(context, name))


@command()
@describe(name="The character's name", moment="Their first Defining Moment")
@describe(skills="For D6 Tokens, with commas between", archetype="Such as ranger or wizard")
async def join(
    interaction: Interaction, name: str, moment: str | None, skills: str | None, archetype: str = ""
) -> None:
    """Bring a character into the campaign."""
    joining = Join(name, moment=moment, skills=listed(skills), archetype=archetype)
    await submit(interaction, lambda: joining)


@command()
@describe(action="What is attempted", target="Default: what the GM has called for", character=WHO)
@describe(using="A Defining Moment that applies", also="Another", and_also="A third", dice=DICE)
@describe(word=WORD)
async def roll(
    interaction: Interaction,
    action: str,
    target: int | None,
    using: DefiningMoment | None,
    also: DefiningMoment | None,
    and_also: DefiningMoment | None,
    dice: str | None,
    character: CharacterName | None,
    word: str = "",
) -> None:
    """Tempt fate."""

    def work(context: Context) -> Reply:
        who = context.seat.only(context.history.table, character).number
        call = context.pending.calls.get(who)
        drawn = using_of(using, also, and_also)
        against = call.target if call and target is None else target
        rolling = Roll(who, action, target=against, using=drawn, dice=dice_of(dice), word=word)
        return context.submit(rolling)

    await answer(interaction, work)


@command()
@describe(action="What is overcome", skill="A skill that applies", dice=DICE, character=WHO)
@describe(no_gear="The needed gear is missing", ask_for_help="Let friends offer a token first")
@describe(word=WORD)
async def challenge(
    interaction: Interaction,
    action: str,
    skill: SkillName | None,
    dice: str | None,
    character: CharacterName | None,
    no_gear: bool = False,
    ask_for_help: bool = False,
    word: str = "",
) -> None:
    """Face a challenge, with whatever help has been offered."""

    def work(context: Context) -> Reply:
        table = context.history.table
        who = context.seat.only(table, character).number
        facing = Challenge(
            who, action, skills=skill or (), no_gear=no_gear, dice=dice_of(dice), word=word
        )
        helped = context.pending.with_helpers(table, facing)
        if ask_for_help or needs_help(context.history, helped):
            return buttons.ask_for_help(context, facing)
        return context.submit(helped)

    await answer(interaction, work)


@command()
@describe(
    choice="What this death changes", wording="New words for a promoted moment", character=WHO
)
async def rebirth(
    interaction: Interaction,
    choice: RebirthOption,
    character: CharacterName | None,
    wording: str = "",
) -> None:
    """Live again."""

    def work(context: Context) -> Reply:
        who = context.seat.only(context.history.table, character).number
        return context.submit(Rebirth(who, choice_of(choice, wording)))

    await answer(interaction, work)


@command()
@describe(text="What to note", character=f"Whom it is about. {WHO}")
async def note(interaction: Interaction, text: str, character: CharacterName | None) -> None:
    """Write a public note, for the chronicle. The GM may write one about the campaign."""

    def work(context: Context) -> Reply:
        general = context.seat.gm and character is None
        about = None if general else context.seat.only(context.history.table, character).number
        return context.submit(Note(text, about))

    await answer(interaction, work)


@command()
@describe(event="Its number, or last", reason="Your complaint")
async def dispute(interaction: Interaction, event: str, reason: str) -> None:
    """Question a roll, or any other play."""
    await submit(interaction, lambda: Dispute(read_number(event), reason))


@command()
@describe(character="Default: your own")
async def sheet(interaction: Interaction, character: CharacterName | None) -> None:
    """See a sheet, and whatever waits for its player."""
    await answer(interaction, lambda context: views.sheet(context, character))


@command()
@describe(target="Default: each", using="Default: all Defining Moments", character=WHO)
async def odds(
    interaction: Interaction,
    target: int | None,
    using: DefiningMoment | None,
    character: CharacterName | None,
) -> None:
    """See the odds of a roll, a death and a challenge."""
    await answer(
        interaction, lambda context: views.odds(context, character, using_of(using), target)
    )


@command()
@describe(character="Default: everyone")
async def deaths(interaction: Interaction, character: CharacterName | None) -> None:
    """Count the deaths."""
    await answer(interaction, lambda context: views.deaths(context, character))


@command()
@describe(character=WHO, kind="The kind of file")
async def timeline(
    interaction: Interaction,
    character: CharacterName | None,
    kind: Literal["png", "html", "md", "svg"] | None,
) -> None:
    """Get a character's lives and deaths as a picture or a file."""
    await answer(interaction, lambda context: views.timeline(context, character, kind))


COMMANDS: list[Command[Any, ..., None]] = [
    seat,
    join,
    roll,
    challenge,
    rebirth,
    note,
    dispute,
    sheet,
    odds,
    deaths,
    timeline,
]

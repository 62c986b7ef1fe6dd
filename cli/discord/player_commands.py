"""Everyone's slash commands. A docstring is what Discord shows."""

from typing import Any, Literal

from discord.app_commands import Command, autocomplete, command, describe

from cli.discord import options, pressing, reading
from cli.discord.bot import Asked
from cli.discord.messages import Reply
from cli.discord.options import dice_of, listed, using_of
from cli.discord.table import Visit
from cli.parsing.numbers import read_number
from cli.seats.scene import needs_help
from ledger.play.moments.commands import Rebirth, Roll
from ledger.play.party.commands import Join, Note
from ledger.play.tokens.commands import Challenge
from ledger.rulings.commands import Dispute

WHO = "Default: your only character."
DICE = "Your real dice, such as 3 5. Default: the bot rolls."


@command()
@describe(name="Your name as a player, as the sheets have it")
@autocomplete(name=options.players)
async def seat(asked: Asked, name: str) -> None:
    """Ask the GM for a player's seat."""
    await asked.client.answer(asked, lambda visit: pressing.claim(visit, name))


@command()
@describe(name="The character's name", moment="Their first Defining Moment")
@describe(skills="For D6 Tokens, with commas between", archetype="Such as ranger or wizard")
async def join(
    asked: Asked, name: str, moment: str | None, skills: str | None, archetype: str = ""
) -> None:
    """Bring a character into the campaign."""
    joining = Join(name, "", moment, listed(skills), archetype)
    await asked.client.answer(asked, lambda visit: visit.execute(joining))


@command()
@describe(action="What is attempted", target="Default: what the GM has called for", character=WHO)
@describe(using="A Defining Moment that applies", also="Another", and_also="A third", dice=DICE)
@autocomplete(
    character=options.characters, **dict.fromkeys(("using", "also", "and_also"), options.defining)
)
async def roll(
    asked: Asked,
    action: str,
    target: int | None,
    using: str | None,
    also: str | None,
    and_also: str | None,
    dice: str | None,
    character: str | None,
) -> None:
    """Tempt fate."""

    def work(visit: Visit) -> Reply:
        who = visit.seat.only(visit.history.table, character).number
        call, drawn = visit.said.calls.get(who), using_of(using, also, and_also)
        against = call.target if call and target is None else target
        return visit.execute(Roll(who, action, against, drawn, dice_of(dice)))

    await asked.client.answer(asked, work)


@command()
@describe(action="What is overcome", skill="A skill that applies", dice=DICE, character=WHO)
@describe(no_gear="The needed gear is missing", ask_for_help="Let friends offer a token first")
@autocomplete(character=options.characters, skill=options.skills)
async def challenge(
    asked: Asked,
    action: str,
    skill: str | None,
    dice: str | None,
    character: str | None,
    no_gear: bool = False,
    ask_for_help: bool = False,
) -> None:
    """Face a challenge, with whatever help has been offered."""

    def work(visit: Visit) -> Reply:
        table = visit.history.table
        who = visit.seat.only(table, character).number
        facing = Challenge(who, action, skill or (), no_gear, (), dice_of(dice))
        helped = visit.said.helped(table, facing)
        if ask_for_help or needs_help(visit.history, helped):
            return pressing.ask_for_help(visit, facing)
        return visit.execute(helped)

    await asked.client.answer(asked, work)


@command()
@describe(
    choice="What this death changes", wording="New words for a promoted moment", character=WHO
)
@autocomplete(character=options.characters, choice=options.rebirths)
async def rebirth(asked: Asked, choice: str, character: str | None, wording: str = "") -> None:
    """Live again."""

    def work(visit: Visit) -> Reply:
        who = visit.seat.only(visit.history.table, character).number
        return visit.execute(Rebirth(who, options.choice_of(choice, wording)))

    await asked.client.answer(asked, work)


@command()
@describe(text="What to note", character=f"Whom it is about. {WHO}")
@autocomplete(character=options.characters)
async def note(asked: Asked, text: str, character: str | None) -> None:
    """Write a note about your character, or as the GM about the campaign."""

    def work(visit: Visit) -> Reply:
        general = visit.seat.gm and character is None
        about = None if general else visit.seat.only(visit.history.table, character).number
        return visit.execute(Note(text, about))

    await asked.client.answer(asked, work)


@command()
@describe(event="Its number, or last", reason="Your complaint")
async def dispute(asked: Asked, event: str, reason: str) -> None:
    """Question a roll, or any other play."""
    await asked.client.answer(asked, lambda v: v.execute(Dispute(read_number(event), reason)))


@command()
@describe(character="Default: your own")
@autocomplete(character=options.characters)
async def sheet(asked: Asked, character: str | None) -> None:
    """See a sheet, and whatever waits for its player."""
    await asked.client.answer(asked, lambda visit: reading.sheet(visit, character))


@command()
@describe(target="Default: each", using="Default: all Defining Moments", character=WHO)
@autocomplete(character=options.characters, using=options.defining)
async def odds(asked: Asked, target: int | None, using: str | None, character: str | None) -> None:
    """See the odds of a roll, a death and a challenge."""
    await asked.client.answer(asked, lambda v: reading.odds(v, character, using_of(using), target))


@command()
@describe(character="Default: everyone")
@autocomplete(character=options.characters)
async def deaths(asked: Asked, character: str | None) -> None:
    """Count the deaths."""
    await asked.client.answer(asked, lambda visit: reading.deaths(visit, character))


@command()
@describe(character=WHO, kind="The kind of file")
@autocomplete(character=options.characters)
async def timeline(
    asked: Asked, character: str | None, kind: Literal["html", "md", "svg"] = "html"
) -> None:
    """Get a character's lives and deaths as a file."""
    await asked.client.answer(asked, lambda visit: reading.timeline(visit, character, kind))


COMMANDS: list[Command[Any, ..., None]] = [seat, join, roll, challenge, rebirth, note, dispute]
COMMANDS += [sheet, odds, deaths, timeline]

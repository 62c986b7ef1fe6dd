"""The GM's slash commands. Discord shows them to everyone, and the seat decides."""

from discord.app_commands import Group, describe

from cli.discord import views
from cli.discord.bot import Interaction, answer, submit
from cli.discord.messages import Reply
from cli.discord.options import CharacterName, PlayerName, dice_of
from cli.discord.table import Context
from cli.parsing.numbers import read_number
from ledger.play.moments.commands import Die
from ledger.play.party.commands import BeginSession
from ledger.play.tokens.commands import Rest
from ledger.proof.verification import checked_receipt
from ledger.rulings.commands import Correct, Move, Redo, Undo, Uphold
from ledger.sealing.commands import Seal

EVENT = "Its number, or last"
REASON = "Why. It is kept with the ruling."
KEEP = "A death goes, but what its rebirth did stays"
gm = Group(name="gm", description="For the GM")


@gm.command()
async def here(interaction: Interaction) -> None:
    """Make this channel the campaign's table."""

    def work(context: Context) -> Reply:
        context.seat.must_be_gm()
        context.table.bind(interaction.channel_id or 0)
        told = [f'This is now the table of "{context.history.table.title}".']
        return Reply(
            [*told, "Players ask for a seat with /seat, and then /join or /roll."], public=True
        )

    await answer(interaction, work, anywhere=True)


@gm.command()
@describe(name="The player's name")
async def unseat(interaction: Interaction, name: PlayerName) -> None:
    """Take a player's seat away from whoever holds it."""

    def work(context: Context) -> Reply:
        context.seat.must_be_gm()
        freed = context.table.memory.unseat(name)
        return Reply(
            [f"The seat of {name} is free." if freed else f"Nobody has the seat of {name}."]
        )

    await answer(interaction, work)


@gm.command()
@describe(
    character="Who rolls", target="Leave it out to withdraw a call or a killing", action="For what"
)
async def call(
    interaction: Interaction, character: CharacterName, target: int | None, action: str = ""
) -> None:
    """Call for a roll."""

    def work(context: Context) -> Reply:
        told = context.table.service.call(context.seat, character, target, action)
        # The feed announces a call, but not that one is withdrawn.
        return Reply([told] if target is None else [], public=True)

    await answer(interaction, work)


@gm.command()
@describe(character="Who dies", how="How they die", story="A death by story, which needs no miss")
@describe(gm_dice="Your real dice. Default: the bot rolls.")
async def kill(
    interaction: Interaction,
    character: CharacterName,
    how: str,
    gm_dice: str | None,
    story: bool = False,
) -> None:
    """Kill a character. Their player then throws."""

    def work(context: Context) -> Reply:
        death = Die(character, how, gm_dice=dice_of(gm_dice), story=story)
        context.table.service.kill(context.seat, death)
        return Reply()

    await answer(interaction, work)


@gm.command()
@describe(title="Its title")
async def session(interaction: Interaction, title: str = "") -> None:
    """Begin a session."""
    await submit(interaction, lambda: BeginSession(title))


@gm.command()
@describe(character="Default: the whole party", text="Where and how")
async def rest(interaction: Interaction, character: CharacterName | None, text: str = "") -> None:
    """Fill purses by resting."""
    resting = Rest(character or (), everyone=character is None, text=text)
    await submit(interaction, lambda: resting)


@gm.command()
@describe(event=EVENT, reason=REASON, keep_rebirth=KEEP, since="Undo all the play after it too")
async def undo(
    interaction: Interaction,
    event: str,
    reason: str = "",
    keep_rebirth: bool = False,
    since: bool = False,
) -> None:
    """Undo play, after a preview."""
    await submit(
        interaction,
        lambda: Undo(read_number(event), reason, since=since, keep_rebirth=keep_rebirth),
    )


@gm.command()
@describe(event="The undo, or what it undid", reason=REASON)
async def redo(interaction: Interaction, event: str = "last", reason: str = "") -> None:
    """Take an undo back, after a preview."""
    await submit(interaction, lambda: Redo(read_number(event), reason))


@gm.command()
@describe(event=EVENT, reason=REASON)
async def uphold(interaction: Interaction, event: str, reason: str = "") -> None:
    """Let disputed play stand."""
    await submit(interaction, lambda: Uphold(read_number(event), reason))


@gm.command()
@describe(
    event=EVENT, dice="The right dice", gm_dice="The GM's, at a death", target="The right target"
)
@describe(text="The right wording", character="Whose throw it really was", reroll="Roll it again")
@describe(reason=REASON, keep_rebirth=KEEP, word="Leave it out: Store it asks for the word")
async def correct(
    interaction: Interaction,
    event: str,
    dice: str | None,
    gm_dice: str | None,
    target: int | None,
    text: str | None,
    character: CharacterName | None,
    reroll: bool = False,
    keep_rebirth: bool = False,
    reason: str = "",
    word: str = "",
) -> None:
    """Correct play, after a preview."""

    def work(context: Context) -> Reply:
        correction = Correct(
            read_number(event),
            text=text,
            target=target,
            dice=dice_of(dice),
            gm_dice=dice_of(gm_dice),
            reroll=reroll,
            reason=reason,
            character=character,
            keep_rebirth=keep_rebirth,
            word=word,
        )
        return context.submit(correction)

    await answer(interaction, work)


@gm.command()
@describe(event=EVENT, after="The event that it should follow", reason=REASON)
async def move(interaction: Interaction, event: str, after: str, reason: str = "") -> None:
    """Put play at another place in the story, after a preview."""
    await submit(
        interaction, lambda: Move(read_number(event), after=read_number(after), reason=reason)
    )


@gm.command()
@describe(character="Default: everyone")
async def settle(interaction: Interaction, character: CharacterName | None) -> None:
    """Take the next question that a ruling has left."""
    await answer(interaction, lambda context: views.settle(context, character))


@gm.command()
async def seal(interaction: Interaction) -> None:
    """Seal the bot's dice, so that nobody can quietly throw again, and post the receipt."""

    def work(context: Context) -> Reply:
        context.seat.must_be_gm()
        # Without a receipt, a seal binds nobody.
        checked_receipt(context.table.campaign.path, context.history.head)
        return context.submit(Seal())

    await answer(interaction, work)


@gm.command()
async def audit(interaction: Interaction) -> None:
    """Audit the ledger, and post the report."""
    await answer(interaction, views.audit)


@gm.command()
@describe(session="Its number or title. Default: the latest.")
async def recap(interaction: Interaction, session: str | None) -> None:
    """Post a session's recap, with the receipt."""
    await answer(interaction, lambda context: views.recap(context, session))

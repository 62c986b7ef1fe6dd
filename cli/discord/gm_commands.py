"""The GM's slash commands. Discord shows them to everyone, and the seat decides."""

from discord.app_commands import Group, autocomplete, describe

from cli.discord import options, pressing, reading
from cli.discord.bot import Asked
from cli.discord.messages import Reply
from cli.discord.options import dice_of
from cli.discord.table import Visit
from cli.parsing.numbers import read_number
from ledger.play.moments.commands import Die
from ledger.play.party.commands import BeginSession
from ledger.play.tokens.commands import Rest
from ledger.rulings.commands import Correct, Move, Redo, Undo, Uphold

EVENT = "Its number, or last"
REASON = "Why. It is kept with the ruling."
KEEP = "A death goes, but what its rebirth did stays"
gm = Group(name="gm", description="For the GM")


@gm.command()
async def here(asked: Asked) -> None:
    """Make this channel the campaign's table."""

    def work(visit: Visit) -> Reply:
        visit.seat.must_be_gm()
        visit.table.bind(asked.channel_id or 0)
        told = [f'This is now the table of "{visit.history.table.title}".']
        return Reply(
            [*told, "Players ask for a seat with /seat, and then /join or /roll."], public=True
        )

    await asked.client.answer(asked, work, anywhere=True)


@gm.command()
@describe(name="The player's name")
@autocomplete(name=options.players)
async def unseat(asked: Asked, name: str) -> None:
    """Take a player's seat away from whoever holds it."""

    def work(visit: Visit) -> Reply:
        visit.seat.must_be_gm()
        freed = visit.table.memory.unseat(name)
        return Reply(
            [f"The seat of {name} is free." if freed else f"Nobody has the seat of {name}."]
        )

    await asked.client.answer(asked, work)


@gm.command()
@describe(
    character="Who rolls", target="Leave it out to withdraw a call or a killing", action="For what"
)
@autocomplete(character=options.characters)
async def call(asked: Asked, character: str, target: int | None, action: str = "") -> None:
    """Call for a roll."""

    def work(visit: Visit) -> Reply:
        with visit.table.kept_calls.open(visit.history) as said:
            said.spare(visit.history.table, visit.seat, character)
            told = said.call(visit.history.table, visit.seat, character, target, action)
        return Reply([told] * (target is None), public=True)

    await asked.client.answer(asked, work)


@gm.command()
@describe(character="Who dies", how="How they die", story="A death by story, which needs no miss")
@describe(gm_dice="Your real dice. Default: the bot rolls.")
@autocomplete(character=options.characters)
async def kill(
    asked: Asked, character: str, how: str, gm_dice: str | None, story: bool = False
) -> None:
    """Kill a character. Their player then throws."""
    await asked.client.answer(
        asked, lambda v: pressing.kill(v, Die(character, how, None, dice_of(gm_dice), story))
    )


@gm.command()
@describe(title="Its title")
async def session(asked: Asked, title: str = "") -> None:
    """Begin a session."""
    await asked.client.answer(asked, lambda visit: visit.execute(BeginSession(title)))


@gm.command()
@describe(character="Default: the whole party", text="Where and how")
@autocomplete(character=options.characters)
async def rest(asked: Asked, character: str | None, text: str = "") -> None:
    """Fill purses by resting."""
    resting = Rest(character or (), character is None, text)
    await asked.client.answer(asked, lambda visit: visit.execute(resting))


@gm.command()
@describe(event=EVENT, reason=REASON, keep_rebirth=KEEP, since="Undo all the play after it too")
async def undo(
    asked: Asked, event: str, reason: str = "", keep_rebirth: bool = False, since: bool = False
) -> None:
    """Undo play, after a preview."""
    await asked.client.answer(
        asked,
        lambda v: v.execute(Undo(read_number(event), reason, since, None, keep_rebirth)),
    )


@gm.command()
@describe(event="The undo, or what it undid", reason=REASON)
async def redo(asked: Asked, event: str = "last", reason: str = "") -> None:
    """Take an undo back, after a preview."""
    await asked.client.answer(asked, lambda v: v.execute(Redo(read_number(event), reason)))


@gm.command()
@describe(event=EVENT, reason=REASON)
async def uphold(asked: Asked, event: str, reason: str = "") -> None:
    """Let disputed play stand."""
    await asked.client.answer(asked, lambda v: v.execute(Uphold(read_number(event), reason)))


@gm.command()
@describe(
    event=EVENT, dice="The right dice", gm_dice="The GM's, at a death", target="The right target"
)
@describe(text="The right wording", character="Whose throw it really was", reroll="Roll it again")
@describe(reason=REASON, keep_rebirth=KEEP)
@autocomplete(character=options.characters)
async def correct(
    asked: Asked,
    event: str,
    dice: str | None,
    gm_dice: str | None,
    target: int | None,
    text: str | None,
    character: str | None,
    reroll: bool = False,
    keep_rebirth: bool = False,
    reason: str = "",
) -> None:
    """Correct play, after a preview."""

    def work(visit: Visit) -> Reply:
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
        )
        return visit.execute(correction)

    await asked.client.answer(asked, work)


@gm.command()
@describe(event=EVENT, after="The event that it should follow", reason=REASON)
async def move(asked: Asked, event: str, after: str, reason: str = "") -> None:
    """Put play at another place in the story, after a preview."""
    await asked.client.answer(
        asked,
        lambda v: v.execute(Move(read_number(event), read_number(after), None, reason)),
    )


@gm.command()
@describe(character="Default: everyone")
@autocomplete(character=options.characters)
async def settle(asked: Asked, character: str | None) -> None:
    """Take the next question that a ruling has left."""
    await asked.client.answer(asked, lambda visit: reading.settle(visit, character))


@gm.command()
async def audit(asked: Asked) -> None:
    """Audit the ledger, and post the report."""
    await asked.client.answer(asked, reading.audit)


@gm.command()
@describe(session="Its number or title. Default: the latest.")
async def recap(asked: Asked, session: str | None) -> None:
    """Post a session's recap, with the receipt."""
    await asked.client.answer(asked, lambda visit: reading.recap(visit, session))

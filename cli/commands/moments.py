from typing import Annotated

from cli import storing
from cli.commands import options
from cli.commands.options import argument, flag, valued
from cli.desk import Desk
from ledger.commands import moments


def roll(
    desk: Desk,
    name: options.Name,
    action: Annotated[str, argument("ACTION", "What they attempt.")],
    target: options.Target = None,
    using: options.Using = None,
    all_: options.All = False,
    unaided: options.Unaided = False,
    dice: options.Faces = None,
    highest: options.Highest = None,
    as_played: options.AsPlayed = False,
    moment: Annotated[
        str | None, valued("--moment", "TEXT", "The moment's wording. Default: ACTION.")
    ] = None,
    result: options.Result = None,
) -> None:
    """Tempt fate. Without --dice, the product rolls.

    A character with only one Defining Moment draws on it unless --unaided is given.
    """
    storing.record(
        desk,
        moments.roll,
        name=name,
        action=action,
        target=target,
        drawing=options.drawing_of(using, all_, unaided),
        dice=options.dice_of(dice, highest),
        moment=moment,
        result=result or "",
        as_played=as_played,
    )


def die(
    desk: Desk,
    name: options.Name,
    how: Annotated[str, argument("HOW", "How they die.")],
    dice: options.Faces = None,
    highest: options.Highest = None,
    gm_dice: options.GmFaces = None,
    gm_highest: options.GmHighest = None,
    as_played: options.AsPlayed = False,
    story: Annotated[bool, flag("--story", "A death by story, with no miss behind it.")] = False,
    promote: options.Promote = None,
    as_: options.As = None,
    add_to: options.AddTo = None,
    lose_from: options.LoseFrom = None,
    pass_: options.Pass = False,
) -> None:
    """Kill a character whose latest roll was a miss.

    With both sides' dice entered, the flags of `rebirth` record the rebirth too.
    """
    storing.record(
        desk,
        moments.die,
        name=name,
        how=how,
        dice=options.dice_of(dice, highest),
        gm_dice=options.dice_of(gm_dice, gm_highest, "gm_"),
        story=story,
        wish=options.wish_of(promote, as_, add_to, lose_from, pass_),
        as_played=as_played,
    )


def rebirth(
    desk: Desk,
    name: options.Name,
    promote: options.Promote = None,
    as_: options.As = None,
    add_to: options.AddTo = None,
    lose_from: options.LoseFrom = None,
    pass_: options.Pass = False,
) -> None:
    """Bring a dead character back. If only one choice is possible, it is taken."""
    wish = options.wish_of(promote, as_, add_to, lose_from, pass_)
    storing.record(desk, moments.rebirth, name=name, wish=wish)

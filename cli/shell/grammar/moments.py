"""The grammar of Defining Moments."""

from typing import Annotated

from cli.terminal import options
from cli.terminal.options import Takes, argument, flag, valued
from ledger.model.commands import Command
from ledger.play.moments.commands import Die, Rebirth, Roll


def roll(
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
        str | None,
        valued("--moment", "TEXT", "The moment's wording. Default: ACTION."),
        Takes.PROSE,
    ] = None,
    result: options.Result = None,
    word: options.Word = "",
) -> Command:
    """Tempt fate. Without --dice, the product rolls.

    A character with only one Defining Moment draws on it unless --unaided is given.
    """
    return Roll(
        name,
        action,
        target=target,
        using=options.using_of(using, all_, unaided),
        dice=options.dice_of(dice, highest),
        moment=moment,
        result=result or "",
        as_played=as_played,
        word=word,
    )


def die(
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
    word: options.Word = "",
) -> Command:
    """Kill a character whose latest roll was a miss.

    With both sides' dice entered, the flags of `rebirth` record the rebirth too.
    """
    return Die(
        name,
        how,
        dice=options.dice_of(dice, highest),
        gm_dice=options.dice_of(gm_dice, gm_highest, "gm_"),
        story=story,
        choice=options.choice_of(promote, as_, add_to, lose_from, pass_),
        as_played=as_played,
        word=word,
    )


def rebirth(
    name: options.Name,
    promote: options.Promote = None,
    as_: options.As = None,
    add_to: options.AddTo = None,
    lose_from: options.LoseFrom = None,
    pass_: options.Pass = False,
) -> Command:
    """Bring a dead character back. If only one choice is possible, it is taken."""
    choice = options.choice_of(promote, as_, add_to, lose_from, pass_)
    return Rebirth(name, choice)

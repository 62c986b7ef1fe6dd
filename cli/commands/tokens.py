from typing import Annotated

import typer

from cli import storing
from cli.commands import options
from cli.commands.options import argument, flag, valued
from cli.desk import Desk
from ledger.commands import tokens as game


def challenge(
    desk: Desk,
    name: options.Name,
    action: Annotated[str, argument("ACTION", "What they overcome.")],
    skill: Annotated[
        list[str] | None, valued("--skill", "S", "A skill that applies: 1 token fewer.", "skill")
    ] = None,
    no_gear: Annotated[bool, flag("--no-gear", "The needed gear is missing: 1 more.")] = False,
    helper: options.Helpers = None,
    dice: options.Faces = None,
    highest: options.Highest = None,
    as_played: options.AsPlayed = False,
    result: options.Result = None,
) -> None:
    """Overcome a challenge by paying tokens, with one die for each."""
    storing.record(
        desk,
        game.challenge,
        name=name,
        action=action,
        skills=skill or (),
        no_gear=no_gear,
        helpers=helper or (),
        dice=options.dice_of(dice, highest),
        result=result or "",
        as_played=as_played,
    )


def opportunity(
    desk: Desk,
    name: options.Name,
    benefit: Annotated[
        str | None, argument("effect|information|token", "What they make of it.", "benefit")
    ] = None,
    text: Annotated[str, argument("[TEXT]", "What they achieve or learn.")] = "",
) -> None:
    """Take a character's oldest open opportunity."""
    storing.record(desk, game.opportunity, name=name, benefit=benefit, text=text)


def rest(
    desk: Desk,
    names: Annotated[list[str] | None, argument("[NAME]...", "Who rests.", "names")] = None,
    all_: Annotated[bool, flag("--all", "Every living character with a purse.")] = False,
    text: Annotated[str, valued("--text", "TEXT", "Where and how they rest.")] = "",
) -> None:
    """Rest, which fills the purse."""
    if names and all_:
        raise typer.BadParameter("Give names or --all, not both.")
    storing.record(desk, game.rest, names=names or (), everyone=all_, text=text)


def trigger(
    desk: Desk,
    title: Annotated[str, argument("NAME", 'The act, such as "shared meal".')],
    tokens: Annotated[int, valued("--tokens", "N", "How many tokens it gives.")],
    archetype: Annotated[str, valued("--archetype", "A", "It works only for this archetype.")] = "",
) -> None:
    """Name an act that brings tokens back. It replaces an earlier trigger of that name."""
    storing.record(desk, game.trigger, name=title, tokens=tokens, archetype=archetype)


def recover(
    desk: Desk,
    names: Annotated[list[str], argument("NAME...", "Who recovers.", "names")],
    trigger: Annotated[str | None, valued("--trigger", "TRIGGER", "By what.", "trigger")] = None,
) -> None:
    """Get tokens back by a trigger."""
    storing.record(desk, game.recover, names=names, trigger=trigger)

"""The grammar of D6 Tokens."""

from typing import Annotated

import typer

from cli.terminal import options
from cli.terminal.completion import Names
from cli.terminal.options import argument, flag, valued
from ledger.model.commands import Command
from ledger.model.outcomes import Benefit
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity


def challenge(
    name: options.Name,
    action: Annotated[str, argument("ACTION", "What they overcome.")],
    skill: Annotated[
        list[str] | None,
        valued("--skill", "S", "A skill that applies: 1 token fewer.", Names.SKILLS),
    ] = None,
    no_gear: Annotated[bool, flag("--no-gear", "The needed gear is missing: 1 more.")] = False,
    helper: options.Helpers = None,
    dice: options.Faces = None,
    highest: options.Highest = None,
    as_played: options.AsPlayed = False,
    result: options.Result = None,
    word: options.Word = "",
) -> Command:
    """Overcome a challenge by paying tokens, with one die for each."""
    return Challenge(
        name,
        action,
        skills=skill or (),
        no_gear=no_gear,
        helpers=helper or (),
        dice=options.dice_of(dice, highest),
        result=result or "",
        as_played=as_played,
        word=word,
    )


def opportunity(
    name: options.Name,
    benefit: Annotated[
        str | None, argument("|".join(Benefit), "What they make of it.", Names.BENEFITS)
    ] = None,
    text: Annotated[str, argument("[TEXT]", "What they achieve or learn.")] = "",
    named: Annotated[
        str | None, valued("--benefit", "B", "The same as a flag, as in `correct`.", Names.BENEFITS)
    ] = None,
) -> Command:
    """Take a character's oldest open opportunity."""
    if named is None:
        return TakeOpportunity(name, benefit=benefit, text=text)
    if text:
        raise typer.BadParameter("Give the benefit once, and put text of several words in quotes.")
    return TakeOpportunity(name, benefit=named, text=benefit or "")


def rest(
    names: Annotated[
        list[str] | None, argument("[NAME]...", "Who rests.", Names.CHARACTERS)
    ] = None,
    all_: Annotated[bool, flag("--all", "Every living character with a purse.")] = False,
    text: Annotated[str, valued("--text", "TEXT", "Where and how they rest.")] = "",
) -> Command:
    """Rest, which fills the purse."""
    if names and all_:
        raise typer.BadParameter("Give names or --all, not both.")
    return Rest(names or (), everyone=all_, text=text)


def trigger(
    title: Annotated[str, argument("NAME", 'The act, such as "shared meal".')],
    tokens: Annotated[int, valued("--tokens", "N", "How many tokens it gives.")],
    archetype: Annotated[str, valued("--archetype", "A", "It works only for this archetype.")] = "",
) -> Command:
    """Name an act that brings tokens back. It replaces an earlier trigger of that name."""
    return SetTrigger(name=title, tokens=tokens, archetype=archetype)


def recover(
    names: Annotated[list[str], argument("NAME...", "Who recovers.", Names.CHARACTERS)],
    trigger: Annotated[
        str | None, valued("--trigger", "TRIGGER", "By what.", Names.TRIGGERS)
    ] = None,
) -> Command:
    """Get tokens back by a trigger."""
    return Recover(names, trigger=trigger)

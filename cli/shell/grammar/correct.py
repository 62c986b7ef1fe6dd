"""`moth correct`, which takes the flags of every kind of play."""

from typing import Annotated

from cli.parsing.dates import read_day
from cli.parsing.numbers import read_number
from cli.terminal import options
from cli.terminal.completion import Names
from cli.terminal.options import flag, valued
from ledger.model.commands import Command
from ledger.model.text import comparable
from ledger.rulings.commands import Correct

Text = str | None


def correct(
    number: options.Number,
    text: Annotated[Text, valued("--text", "TEXT", "Its action, cause, title or text.")] = None,
    character: Annotated[
        Text, valued("--character", "NAME", "Whose roll or challenge it was.", Names.CHARACTERS)
    ] = None,
    result: options.Result = None,
    moment: Annotated[
        Text, valued("--moment", "TEXT", "A roll's moment, or a joining's Defining Moment.")
    ] = None,
    target: options.Target = None,
    using: options.Using = None,
    all_: options.All = False,
    unaided: options.Unaided = False,
    dice: options.Faces = None,
    highest: options.Highest = None,
    gm_dice: options.GmFaces = None,
    gm_highest: options.GmHighest = None,
    as_played: options.AsPlayed = False,
    reroll: Annotated[bool, flag("--reroll", "Have the product roll its dice again.")] = False,
    word: options.Word = "",
    story: Annotated[
        bool | None, flag("--story/--no-story", "Make it a death by story, or by its miss.")
    ] = None,
    promote: options.Promote = None,
    as_: options.As = None,
    add_to: options.AddTo = None,
    lose_from: options.LoseFrom = None,
    pass_: options.Pass = False,
    skill: Annotated[
        list[str] | None,
        valued("--skill", "S", "A challenge's skill, or a joining's.", Names.SKILLS),
    ] = None,
    no_skill: Annotated[bool, flag("--no-skill", "No skill.")] = False,
    gear: Annotated[bool | None, flag("--gear/--no-gear", "Whether the gear was there.")] = None,
    helper: options.Helpers = None,
    no_helpers: Annotated[bool, flag("--no-helpers", "Nobody helped.")] = False,
    benefit: Annotated[
        Text,
        valued("--benefit", "B", "An opportunity's effect, information or token.", Names.BENEFITS),
    ] = None,
    trigger: Annotated[
        Text, valued("--trigger", "TRIGGER", "A recovery's.", Names.TRIGGERS)
    ] = None,
    rename: Annotated[Text, valued("--rename", "NEW", "A character's or trigger's name.")] = None,
    player: options.Player = None,
    archetype: options.Archetype = None,
    tokens: Annotated[int | None, valued("--tokens", "N", "A purse, or a trigger's gift.")] = None,
    no_purse: Annotated[bool, flag("--no-purse", "They joined without a purse.")] = False,
    deaths: Annotated[int | None, valued("--deaths", "N", "A paper sheet's deaths.")] = None,
    about: Annotated[
        Text, valued("--about", "NAME", 'Whom a note is about, or "".', Names.CHARACTERS)
    ] = None,
    value: Annotated[
        Text, valued("--value", "V", "A house rule's value, or a paper Defining Moment's dice.")
    ] = None,
    outcome: Annotated[Text, valued("--outcome", "success|miss", "A paper moment's.")] = None,
    why_death_fails: Annotated[
        Text, valued("--why-death-fails", "TEXT", "The campaign's reason.")
    ] = None,
    played_on: Annotated[
        Text,
        valued(
            "--played-on",
            "DATE",
            "The day of event N, or none for its first. --on dates the ruling.",
        ),
    ] = None,
    keep_rebirth: options.KeepRebirth = False,
    reason: options.Reason = "",
) -> Command:
    """Replace some of an event's facts, and follow that through what came after.

    It takes the flags of the event's own command. The event keeps its number and place, and its
    old values stay on record.
    """
    options.at_most_one(skill=skill, no_skill=no_skill)
    options.at_most_one(helper=helper, no_helpers=no_helpers)
    options.at_most_one(text=text, as_=as_)
    if played_on is not None:
        played_on = "" if comparable(played_on) == "none" else read_day(played_on)
    return Correct(
        read_number(number),
        text=text if as_ is None else as_,
        result=result,
        moment=moment,
        target=target,
        using=options.using_of(using, all_, unaided),
        dice=options.dice_of(dice, highest),
        gm_dice=options.dice_of(gm_dice, gm_highest, "gm_"),
        story=story,
        choice=options.choice_of(promote, None, add_to, lose_from, pass_),
        skills=() if no_skill else skill or None,
        no_gear=None if gear is None else not gear,
        helpers=() if no_helpers else helper or None,
        benefit=benefit,
        trigger=trigger,
        rename=rename,
        player=player,
        archetype=archetype,
        tokens="none" if no_purse else tokens,
        deaths=deaths,
        about=about,
        value=value,
        outcome=outcome,
        why_death_fails=why_death_fails,
        played_on=played_on,
        reroll=reroll,
        word=word,
        as_played=as_played,
        reason=reason,
        character=character,
        keep_rebirth=keep_rebirth,
    )

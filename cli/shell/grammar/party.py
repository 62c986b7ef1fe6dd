"""The grammar of the campaign, its sessions and its characters."""

from collections.abc import Callable
from typing import Annotated

from cli.parsing.paper import read_defining, read_gathered
from cli.render.sheets import house_lines
from cli.terminal import options
from cli.terminal.completion import Names
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument, flag, valued
from ledger.model import house
from ledger.model.commands import Command
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule, Start


def init(
    title: Annotated[str, argument("TITLE", "The campaign's title.")],
    why_death_fails: Annotated[
        str, valued("--why-death-fails", "TEXT", "The story's reason that death does not last.")
    ] = "",
) -> Command:
    """Start a campaign in a new ledger."""
    return Start(title, why_death_fails)


def session(title: Annotated[str, argument("[TITLE]", "Its title.")] = "") -> Command:
    """Begin a session. With --on, its play inherits that date."""
    return BeginSession(title=title)


def note(
    text: Annotated[str, argument("TEXT", "What to remember.")],
    about: Annotated[
        str | None,
        valued("--about", "NAME", "Put it on this character's timeline.", Names.CHARACTERS),
    ] = None,
) -> Command:
    """Write a note. It is public: the chronicle and the recap tell every one."""
    return Note(text=text, about=about)


def join(
    newcomer: Annotated[str, argument("NAME", "The character's name.")],
    player: options.Player = None,
    moment: Annotated[
        str | None, valued("--moment", "TEXT", "The first Defining Moment. It holds one die.")
    ] = None,
    skills: Annotated[list[str] | None, valued("--skill", "S", "A skill. Repeat for more.")] = None,
    archetype: options.Archetype = None,
    tokens: Annotated[int | None, valued("--tokens", "N", "The purse. Default: full.")] = None,
    defining: Annotated[
        list[str] | None, valued("--defining", "TEXT=DICE", "A Defining Moment on a paper sheet.")
    ] = None,
    gathered: Annotated[
        list[str] | None,
        valued("--gathered", "TEXT=success|miss", "A gathered moment on a paper sheet."),
    ] = None,
    deaths: Annotated[int, valued("--deaths", "N", "Deaths before the ledger was kept.")] = 0,
) -> Command:
    """Add a character, new or from a paper sheet.

    --moment or --defining starts Defining Moments. --skill, --archetype or --tokens starts
    D6 Tokens. A character can play both.
    """
    return Join(
        newcomer,
        player=player or "",
        moment=moment,
        skills=skills or (),
        archetype=archetype or "",
        tokens=tokens,
        defining=[read_defining(each) for each in defining or ()],
        gathered=[read_gathered(each) for each in gathered or ()],
        deaths=deaths,
    )


def edit(
    name: options.Name,
    rename: Annotated[str | None, valued("--rename", "NEW", "A new name.")] = None,
    player: options.Player = None,
    add_skill: Annotated[list[str] | None, valued("--add-skill", "S", "Learn a skill.")] = None,
    drop_skill: Annotated[
        list[str] | None, valued("--drop-skill", "S", "Forget a skill.", Names.SKILLS)
    ] = None,
    archetype: options.Archetype = None,
    tokens: Annotated[int | None, valued("--tokens", "N", "Set the purse by hand.")] = None,
    moment: Annotated[
        str | None, valued("--moment", "TEXT", "Take up Defining Moments, with this first one.")
    ] = None,
    retire: Annotated[bool, flag("--retire", "Leave the party.")] = False,
    return_: Annotated[bool, flag("--return", "Come back from retirement.")] = False,
    note: Annotated[
        str | None, valued("--note", "TEXT", "A public note, such as a farewell.")
    ] = None,
) -> Command:
    """Adjust a sheet by hand. The history shows that it was."""
    options.at_most_one(retire=retire, return_=return_)
    return Edit(
        name,
        rename=rename,
        player=player,
        add_skills=add_skill or (),
        drop_skills=drop_skill or (),
        archetype=archetype,
        tokens=tokens,
        moment=moment,
        retired=retire if retire or return_ else None,
        note=note,
    )


def rule(
    house_rule: Annotated[
        str | None, argument("[NAME]", f"One of: {', '.join(house.MEANINGS)}.", Names.HOUSE_RULES)
    ] = None,
    value: Annotated[str | None, argument("[VALUE]", "Its value from here on.")] = None,
) -> Command | Callable[[Invocation], None]:
    """Show the house rules and triggers, or set a house rule."""
    if house_rule is not None and value is not None:
        return SetHouseRule(house_rule, value)

    def show(call: Invocation) -> None:
        names = list(house.MEANINGS) if house_rule is None else [house.rule_name(house_rule)]
        table = call.history().table
        call.show({name: table.rules.value(name) for name in names}, house_lines(table, names))

    return show

from collections.abc import Callable
from typing import Annotated, Any, cast

from attrs import evolve

from cli import storing
from cli.commands import options
from cli.commands.options import flag, valued
from cli.desk import Desk
from cli.formats.dates import read_day
from cli.formats.paper import read_outcome
from cli.output import Line
from cli.render.preview import reroll_lines
from ledger.change import Change
from ledger.commands import corrections
from ledger.commands.facts import Facts
from ledger.dice import Roller
from ledger.draft import Draft
from ledger.errors import Refusal
from ledger.stakes import reroll_stakes
from ledger.text import fold

Text = str | None


def correct(
    desk: Desk,
    number: options.Number,
    text: Annotated[Text, valued("--text", "TEXT", "Its action, cause, title or text.")] = None,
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
    story: Annotated[
        bool | None, flag("--story/--no-story", "Make it a death by story, or by its miss.")
    ] = None,
    promote: options.Promote = None,
    as_: options.As = None,
    add_to: options.AddTo = None,
    lose_from: options.LoseFrom = None,
    pass_: options.Pass = False,
    skill: Annotated[
        list[str] | None, valued("--skill", "S", "A challenge's skill, or a joining's.", "skill")
    ] = None,
    no_skill: Annotated[bool, flag("--no-skill", "No skill.")] = False,
    gear: Annotated[bool | None, flag("--gear/--no-gear", "Whether the gear was there.")] = None,
    helper: options.Helpers = None,
    no_helpers: Annotated[bool, flag("--no-helpers", "Nobody helped.")] = False,
    benefit: Annotated[
        Text, valued("--benefit", "B", "An opportunity's effect, information or token.", "benefit")
    ] = None,
    trigger: Annotated[Text, valued("--trigger", "TRIGGER", "A recovery's.", "trigger")] = None,
    rename: Annotated[Text, valued("--rename", "NEW", "A character's or trigger's name.")] = None,
    player: options.Player = None,
    archetype: options.Archetype = None,
    tokens: Annotated[int | None, valued("--tokens", "N", "A purse, or a trigger's gift.")] = None,
    no_purse: Annotated[bool, flag("--no-purse", "They joined without a purse.")] = False,
    deaths: Annotated[int | None, valued("--deaths", "N", "A paper sheet's deaths.")] = None,
    about: Annotated[
        Text, valued("--about", "NAME", 'Whom a note is about, or "".', "about")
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
    reason: options.Reason = "",
) -> None:
    """Replace some of an event's facts, and follow that through what came after.

    It takes the flags of the event's own command. The event keeps its number and place, and its
    old values stay on record.
    """
    options.at_most_one(skill=skill, no_skill=no_skill)
    options.at_most_one(helper=helper, no_helpers=no_helpers)
    options.at_most_one(text=text, as_=as_)
    given: dict[str, Any] = {
        "text": text if as_ is None else as_,
        "result": result,
        "moment": moment,
        "target": target,
        "using": options.drawing_of(using, all_, unaided),
        "dice": options.dice_of(dice, highest),
        "gm_dice": options.dice_of(gm_dice, gm_highest, "gm_"),
        "story": story,
        "wish": options.wish_of(promote, None, add_to, lose_from, pass_),
        "skills": () if no_skill else skill or None,
        "no_gear": None if gear is None else not gear,
        "helpers": () if no_helpers else helper or None,
        "benefit": benefit,
        "trigger": trigger,
        "rename": rename,
        "player": player,
        "archetype": archetype,
        "tokens": tokens,
        "deaths": deaths,
        "about": about,
        "value": value,
        "outcome": None if outcome is None else read_outcome(outcome),
        "why_death_fails": why_death_fails,
    }
    facts = cast(Facts, {name: fact for name, fact in given.items() if fact is not None})
    if no_purse:
        facts["tokens"] = None
    if played_on is not None:
        facts["played_on"] = None if fold(played_on) == "none" else read_day(played_on)
    if desk.on and not (facts or reroll or as_played):
        raise Refusal(
            "--on dates the ruling itself.", "To change the event's day, use --played-on."
        )

    def ruling(draft: Draft, roller: Roller | None = None) -> Change:
        throws = (roller or draft.roller) if reroll else None
        target = draft.history.number(number)
        return draft.rule(corrections.correct, target, facts, throws, as_played, reason)

    if reroll and not desk.console.draft:
        _reroll(desk, ruling)
    else:
        storing.rule(desk, ruling)


def _reroll(desk: Desk, ruling: Callable[[Draft, Roller | None], Change]) -> None:
    """Confirmed first, then rolled and stored, and only then shown: nobody can fish for dice."""
    stakes = reroll_stakes(desk.campaign, ruling)
    lines = reroll_lines(stakes)
    if desk.dry_run:
        could = {key: getattr(stakes, key) for key in ("falls", "returns", "loose_ends")}
        answer = {"number": stakes.head + 1, **could, "stored": False}
        desk.show(answer, [*lines, Line("Nothing was rolled or stored.", "dim")])
        return
    if not desk.yes:
        storing.confirm(desk, lines, stakes.head)
    seen = None if desk.yes else stakes.head
    storing.rule(evolve(desk, yes=True), lambda draft: ruling(draft, None), seen)

"""A posted form as a command."""

from collections.abc import Callable

from attrs import evolve

from cli.parsing.dates import read_day
from cli.parsing.fields import filled_in
from cli.parsing.numbers import read_number
from cli.parsing.paper import read_defining
from cli.seats import Forbidden
from cli.seats.remedies import unpacked
from cli.web.correcting import correction_in
from cli.web.forms import Fields
from cli.web.posted import Posted
from ledger.model.commands import Command, Number, PlayCommand
from ledger.model.errors import Refusal
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.rulings.commands import AcceptLooseEnds, Dispute, Move, Narrate, Redo, Undo, Uphold


def command_of(fields: Fields) -> Command:
    """A preview's button may choose another ruling `instead` of its form's."""
    if data := fields.get("instead") or fields.get("remedy"):
        remedy = unpacked(data)
        return filled_in(remedy, fields.get("filled", "")) if remedy.needs else remedy.command
    make = _COMMANDS.get(fields.get("command", ""))
    if make is None:
        raise Forbidden("That cannot be done at the web table.", "Load the page again.")
    form = Posted(fields)
    command = make(form)
    if day := form.given("on"):
        command = evolve(command, on=read_day(day))
    if isinstance(command, PlayCommand):
        command = evolve(command, after=_after(form), after_session=form.given("after-session"))
    if form.unread:
        raise Forbidden("That form is not one of this table's.", "Load the page again.")
    return command


def _after(f: Posted) -> Number | None:
    return None if (typed := f.given("after")) is None else read_number(typed)


def _join(f: Posted) -> Command:
    successes = [(text, "success") for text in f.lines("successes")]
    return Join(
        f.text("what"),
        f.text("player"),
        f.given("moment"),
        f.every("skill"),
        f.text("archetype"),
        f.count("tokens"),
        defining=[read_defining(line) for line in f.lines("defining")],
        gathered=[*successes, *((text, "miss") for text in f.lines("misses"))],
        deaths=f.count("deaths") or 0,
    )


def _roll(f: Posted) -> Command:
    using = f.every("using")
    # A forgotten tap must not pass for a roll of no dice, which always misses.
    if bool(using) == f.ticked("unaided"):
        raise Refusal("Which Defining Moments apply?", 'Tap those that do, or "None of them".')
    told = f.given("moment"), f.text("result")
    return Roll(f.who, f.text("what"), f.count("target"), using, f.dice(), *told)


def _challenge(f: Posted) -> Command:
    terms = f.every("skill"), f.ticked("no-gear"), f.every("helper")
    return Challenge(f.who, f.text("what"), *terms, f.dice(), f.text("result"))


def _edit(f: Posted) -> Command:
    return Edit(
        f.who,
        rename=f.given("rename"),
        player=f.given("player"),
        add_skills=f.every("add-skill"),
        drop_skills=f.every("drop-skill"),
        archetype=f.given("archetype"),
        tokens=f.count("tokens"),
        moment=f.given("moment"),
        retired=f.either("retire", "return"),
        note=f.given("note"),
    )


_COMMANDS: dict[str, Callable[[Posted], Command]] = {
    "join": _join,
    "edit": _edit,
    "roll": _roll,
    "die": lambda f: Die(
        f.who, f.text("what"), f.dice(), f.dice("gm-dice"), f.ticked("story"), f.choice()
    ),
    "rebirth": lambda f: Rebirth(f.who, f.choice()),
    "challenge": _challenge,
    "opportunity": lambda f: TakeOpportunity(f.who, f.given("benefit"), f.text("what")),
    "rest": lambda f: Rest(f.every("names"), text=f.text("text")),
    "recover": lambda f: Recover(f.every("names"), f.given("trigger")),
    "trigger": lambda f: SetTrigger(f.text("what"), f.count("tokens") or 0, f.text("archetype")),
    "rule": lambda f: SetHouseRule(f.text("what"), f.text("value")),
    "session": lambda f: BeginSession(f.text("what")),
    "note": lambda f: Note(f.text("what"), f.given("about")),
    "narrate": lambda f: Narrate(f.n, f.text("text")),
    "dispute": lambda f: Dispute(f.n, f.text("reason")),
    "uphold": lambda f: Uphold(f.n, f.text("reason")),
    "accept": lambda f: AcceptLooseEnds(None, f.text("reason")),
    "undo": lambda f: Undo(
        f.n or "last", f.text("reason"), f.ticked("since"), keep_rebirth=f.ticked("keep-rebirth")
    ),
    "move": lambda f: Move(f.n, _after(f), f.given("after-session"), f.text("reason")),
    "redo": lambda f: Redo(f.n, f.text("reason")),
    "correct": correction_in,
}

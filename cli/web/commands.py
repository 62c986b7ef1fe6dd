"""A posted form as a command."""

from collections.abc import Callable

from attrs import evolve

from cli.parsing.dates import read_day
from cli.parsing.dice import read_dice
from cli.parsing.numbers import read_count
from cli.seats import Forbidden
from cli.web.forms import Fields, number_in
from ledger.commands import play, rulings
from ledger.commands.base import Command
from ledger.dice import Dice
from ledger.errors import Refusal
from ledger.events.moments import Choice

_ABOUT_THE_FORM = ("form", "command", "who", "n", "stamp", "once", "seen")


class Posted:
    """A form's fields. One that is empty counts as left out."""

    def __init__(self, fields: Fields) -> None:
        self.who, self.n = number_in(fields, "who"), number_in(fields, "n")
        self._fields = fields
        self.unread = {name for name, value in fields.multi_items() if value.strip()}
        self.unread -= set(_ABOUT_THE_FORM)

    def every(self, name: str) -> list[str]:
        self.unread.discard(name)
        return [value for value in self._fields.getlist(name) if value.strip()]

    def given(self, name: str) -> str | None:
        return next(reversed(self.every(name)), None)

    def text(self, name: str) -> str:
        return self.given(name) or ""

    def ticked(self, name: str) -> bool:
        return bool(self.every(name))

    def either(self, yes: str, no: str) -> bool | None:
        ticks = self.ticked(yes), self.ticked(no)
        return ticks[0] if any(ticks) else None

    def count(self, name: str) -> int | None:
        return None if (typed := self.given(name)) is None else read_count(typed)

    def dice(self, name: str = "dice") -> Dice | None:
        return None if (typed := self.given(name)) is None else read_dice(typed)

    def some(self, name: str, none: str) -> list[str] | None:
        named, cleared = self.every(name), self.ticked(none)
        if named and cleared:
            raise Refusal("Both some and none are ticked.", "Keep one or the other.")
        return [] if cleared else named or None

    def choice(self) -> play.RebirthChoice | None:
        """Its radio buttons hold KIND=SUBJECT."""
        kind, _, subject = self.text("choice").partition("=")
        if (wording := self.text("as")) and kind != Choice.PROMOTE:
            cause = "Only a moment that becomes a Defining Moment takes new wording."
            raise Refusal(cause, "Clear the wording, or choose a moment.")
        return (
            play.rebirth_choice(Choice(kind), subject, wording) if kind in tuple(Choice) else None
        )


def command_of(fields: Fields) -> Command:
    make = _COMMANDS.get(fields.get("command", ""))
    if make is None:
        raise Forbidden("That cannot be done at the web table.", "Load the page again.")
    form = Posted(fields)
    command = make(form)
    if day := form.given("on"):
        command = evolve(command, on=read_day(day))
    for name in form.unread:
        raise Forbidden(f'This form cannot set "{name[:40]}".', "Load the page again.")
    return command


def _roll(f: Posted) -> Command:
    using = f.every("using")
    # A forgotten tap must not pass for a roll of no dice, which always misses.
    if bool(using) == f.ticked("unaided"):
        raise Refusal("Which Defining Moments apply?", 'Tap those that do, or "None of them".')
    told = f.given("moment"), f.text("result")
    return play.Roll(f.who, f.text("what"), f.count("target"), using, f.dice(), *told)


def _challenge(f: Posted) -> Command:
    terms = f.every("skill"), f.ticked("no-gear"), f.every("helper")
    return play.Challenge(f.who, f.text("what"), *terms, f.dice(), f.text("result"))


def _edit(f: Posted) -> Command:
    return play.Edit(
        f.who,
        rename=f.given("rename"),
        player=f.given("player"),
        add_skills=f.every("add-skill"),
        drop_skills=f.every("drop-skill"),
        archetype=f.given("archetype"),
        tokens=f.count("tokens"),
        moment=f.given("moment"),
        retired=f.either("retire", "return"),
    )


def _correct(f: Posted) -> Command:
    return rulings.Correct(
        f.n,
        text=f.given("text"),
        result=f.given("result"),
        moment=f.given("moment"),
        target=f.count("target"),
        using=f.some("using", "unaided"),
        dice=f.dice(),
        gm_dice=f.dice("gm-dice"),
        story=f.either("story", "no-story"),
        choice=f.choice(),
        skills=f.some("skill", "no-skill"),
        no_gear=f.either("no-gear", "gear"),
        helpers=f.some("helper", "no-helpers"),
        benefit=f.given("benefit"),
        trigger=f.given("trigger"),
        rename=f.given("rename"),
        player=f.given("player"),
        archetype=f.given("archetype"),
        tokens=f.count("tokens"),
        deaths=f.count("deaths"),
        about=f.given("about"),
        value=f.given("value"),
        outcome=f.given("outcome"),
        why_death_fails=f.given("why-death-fails"),
        reroll=f.ticked("reroll"),
        as_played=f.ticked("as-played"),
        reason=f.text("reason"),
    )


_COMMANDS: dict[str, Callable[[Posted], Command]] = {
    "join": lambda f: play.Join(
        f.text("what"), f.text("player"), f.given("moment"), f.every("skill"), f.text("archetype")
    ),
    "edit": _edit,
    "roll": _roll,
    "die": lambda f: play.Die(
        f.who, f.text("what"), f.dice(), f.dice("gm-dice"), f.ticked("story")
    ),
    "rebirth": lambda f: play.Rebirth(f.who, f.choice()),
    "challenge": _challenge,
    "opportunity": lambda f: play.TakeOpportunity(f.who, f.given("benefit"), f.text("what")),
    "rest": lambda f: play.Rest(f.every("names"), text=f.text("text")),
    "recover": lambda f: play.Recover(f.every("names"), f.given("trigger")),
    "trigger": lambda f: play.SetTrigger(
        f.text("what"), f.count("tokens") or 0, f.text("archetype")
    ),
    "rule": lambda f: play.SetHouseRule(f.text("what"), f.text("value")),
    "session": lambda f: play.BeginSession(f.text("what")),
    "note": lambda f: play.Note(f.text("what"), f.given("about")),
    "dispute": lambda f: rulings.Dispute(f.n, f.text("reason")),
    "uphold": lambda f: rulings.Uphold(f.n, f.text("reason")),
    "accept": lambda f: rulings.AcceptLooseEnds(None, f.text("reason")),
    "undo": lambda f: rulings.Undo(f.n, f.text("reason")),
    "redo": lambda f: rulings.Redo(f.n, f.text("reason")),
    "correct": _correct,
}

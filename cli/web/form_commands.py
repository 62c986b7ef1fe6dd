"""A posted form as a command."""

from collections.abc import Callable

from attrs import evolve

from cli.parsing.dates import read_day
from cli.parsing.fields import filled_in
from cli.parsing.numbers import read_number
from cli.parsing.paper import read_defining
from cli.seats import Forbidden
from cli.seats.remedies import unpacked
from cli.web.correction_form import correction_in
from cli.web.form_reader import FormReader
from cli.web.forms import Fields, UnknownForm
from ledger.model.commands import Command, Number, PlayCommand
from ledger.model.errors import Refusal
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule, Start
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.rulings.commands import AcceptLooseEnds, Dispute, Move, Narrate, Redo, Undo, Uphold
from ledger.sealing.commands import Seal


def command_of(fields: Fields) -> Command:
    """The form's command, or that of the button which was pressed `instead` in its preview."""
    if data := fields.get("instead") or fields.get("remedy"):
        remedy = unpacked(data)
        return filled_in(remedy, fields.get("filled", "")) if remedy.needs else remedy.command
    make = _COMMANDS.get(fields.get("command", ""))
    if make is None:
        raise Forbidden("That cannot be done at the web table.", "Load the page again.")
    form = FormReader(fields)
    command = make(form)
    if day := form.given("on"):
        command = evolve(command, on=read_day(day))
    if isinstance(command, PlayCommand):
        command = evolve(command, after=_after(form), after_session=form.given("after-session"))
    if form.unread:
        raise UnknownForm
    return command


def _after(form: FormReader) -> Number | None:
    typed = form.given("after-event")
    return None if typed is None else read_number(typed)


def _join(form: FormReader) -> Command:
    successes = [(text, "success") for text in form.lines("successes")]
    misses = [(text, "miss") for text in form.lines("misses")]
    join = Join(
        form.text("what"),
        player=form.text("player"),
        moment=form.given("moment"),
        skills=form.every("skill"),
        archetype=form.text("archetype"),
        tokens=form.count("tokens"),
        defining=[read_defining(line) for line in form.lines("defining")],
        gathered=[*successes, *misses],
        deaths=form.count("deaths") or 0,
    )
    game = form.given("game")
    return _for_the_game(join, game) if game else join


def _for_the_game(join: Join, game: str) -> Join:
    """The other game's fields are out of sight, so what is left in them does not count."""
    if game == "moments":
        join = evolve(join, skills=(), archetype="")
    elif game == "tokens":
        join = evolve(join, moment=None)
    if game != "tokens" and not join.moment:
        step = 'Name an event that shaped them, such as "Escaped the mine".'
        raise Refusal("They need a first Defining Moment.", step, fact="moment")
    if game != "moments" and not (join.archetype or join.skills):
        step = 'Say what they are, such as "ranger", or what they are good at.'
        raise Refusal("They need an archetype or a skill.", step, fact="archetype")
    return join


def _roll(form: FormReader) -> Command:
    using = form.every("using")
    # A forgotten tap must not pass for a roll of no dice, which always misses.
    if bool(using) == form.ticked("unaided"):
        raise Refusal("Which Defining Moments apply?", 'Tap those that do, or "None of them".')
    return Roll(
        form.who,
        form.text("what"),
        target=form.count("target"),
        using=using,
        dice=form.dice(),
        moment=form.given("moment"),
        result=form.text("result"),
        word=form.word(),
    )


def _die(form: FormReader) -> Command:
    return Die(
        form.who,
        form.text("what"),
        dice=form.dice(),
        gm_dice=form.dice("gm-dice"),
        story=form.ticked("story"),
        choice=form.choice(),
        word=form.word(),
    )


def _challenge(form: FormReader) -> Command:
    return Challenge(
        form.who,
        form.text("what"),
        skills=form.every("skill"),
        no_gear=form.ticked("no-gear"),
        helpers=form.every("helper"),
        dice=form.dice(),
        result=form.text("result"),
        word=form.word(),
    )


def _edit(form: FormReader) -> Command:
    return Edit(
        form.who,
        rename=form.given("rename"),
        player=form.given("player"),
        add_skills=form.every("add-skill"),
        drop_skills=form.every("drop-skill"),
        archetype=form.given("archetype"),
        tokens=form.count("tokens"),
        moment=form.given("moment"),
        retired=form.either("retire", "return"),
        note=form.given("note"),
    )


def _rule(form: FormReader) -> Command:
    listed, other = form.text("value"), form.given("other-value")
    return SetHouseRule(form.text("what"), other or listed)


def _undo(form: FormReader) -> Command:
    return Undo(
        form.n or "last",
        form.text("reason"),
        since=form.ticked("since"),
        keep_rebirth=form.ticked("keep-rebirth"),
    )


def _move(form: FormReader) -> Command:
    after, session = _after(form), form.given("after-session")
    kind, _, listed = form.text("place").partition("=")
    if listed and after is not None:
        cause = "A place is chosen, and a number is typed too."
        raise Refusal(cause, "Keep one or the other.")
    if kind == "event":
        after = read_number(listed)
    elif kind == "session":
        session = listed
    return Move(
        form.n,
        after=after,
        after_session=session,
        reason=form.text("reason"),
        with_effects=form.ticked("with-effects"),
    )


_COMMANDS: dict[str, Callable[[FormReader], Command]] = {
    "join": _join,
    "edit": _edit,
    "roll": _roll,
    "die": _die,
    "rebirth": lambda form: Rebirth(form.who, form.choice()),
    "challenge": _challenge,
    "opportunity": lambda form: TakeOpportunity(form.who, form.given("benefit"), form.text("what")),
    "rest": lambda form: Rest(form.every("names"), text=form.text("text")),
    "recover": lambda form: Recover(form.every("names"), form.given("trigger")),
    "trigger": lambda form: SetTrigger(
        form.text("what"), form.count("tokens") or 0, form.text("archetype")
    ),
    "rule": _rule,
    "session": lambda form: BeginSession(form.text("what")),
    "note": lambda form: Note(form.text("what"), form.given("about")),
    "narrate": lambda form: Narrate(form.n, form.text("text")),
    "dispute": lambda form: Dispute(form.n, form.text("reason")),
    "uphold": lambda form: Uphold(form.n, form.text("reason")),
    "accept": lambda form: AcceptLooseEnds(reason=form.text("reason")),
    "undo": _undo,
    "move": _move,
    "redo": lambda form: Redo(form.n, form.text("reason")),
    "correct": correction_in,
    "seal": lambda form: Seal(),
}
COMMANDS_LEFT_OUT = {Start}
"""What has no form, on purpose."""

FIELDS_LEFT_OUT: dict[type, set[str]] = {
    Rest: {"everyone"},
    Undo: {"character"},
    AcceptLooseEnds: {"character", "events"},
}
"""What a form has no field for, on purpose."""

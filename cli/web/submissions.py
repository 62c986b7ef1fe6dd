"""A posted form, handed to the table's service, and what the next page should say of it."""

from operator import itemgetter

from attrs import frozen

from cli.parsing.dice import read_dice
from cli.render.lines import Line, refusal_lines
from cli.seats import Forbidden, PendingCalls, Seat
from cli.seats.service import PREVIEW_MOVED, Preview, Submission
from cli.seats.staleness import THROW, Basis, Resealed, Stale, Subject
from cli.web.answers import Answered, after_a_throw, thrown_in
from cli.web.form_commands import command_of
from cli.web.form_reader import FormReader
from cli.web.forms import Fields, UnknownForm, number_in, request_id
from cli.web.previews import stored_answer
from cli.web.site import Site
from ledger.model.commands import Command
from ledger.model.errors import Refusal, RequestReused
from ledger.play.moments.commands import Die
from ledger.play.party.commands import Join
from ledger.results import AlreadyStored, NeedsConfirmation, Stored
from ledger.sealing.commands import Seal

# These say how a form is sent, and are no part of its command.
_SENDING = ("ask", "called", "gone")
# Nor are these, which may differ from one try to the next.
_OF_ONE_TRY = ("form", "once", "stamp", "seen", "anchor", "drawn")


@frozen
class Done:
    key: str
    """Of its answer, in the site's `answers`."""
    joined: int | None = None
    """The character whom it added, and whose forms come next."""
    seal: int | None = None
    """The seal that it stored, whose receipt is still to be made."""


@frozen
class Declined:
    lines: list[Line]
    status: int
    typed: Fields
    """What its form comes back with."""
    fact: str = ""
    """The field that is at fault, if one is."""


@frozen
class Previewed:
    result: NeedsConfirmation
    warning: list[Line]


def post(site: Site, seat: Seat, fields: Fields) -> Done | Declined | Previewed:
    if "back" in fields:
        return Declined([], 200, fields)
    with site.turn() as view:
        view.must_be_readable()
        try:
            if told := _without_an_event(site, seat, fields):
                return Done(site.answers.keep(Answered([Line(told)])))
            result = site.service.submit(seat, _submission(seat, fields, view.pending))
        except RequestReused as reused:
            # Without its spent id, the form gets a new one, and can be sent again.
            return Declined(refusal_lines(reused), 409, _without(_typed(fields), "once"))
        except Resealed as resealed:
            return Declined(refusal_lines(resealed), 409, _without(fields, "word"))
        except Refusal as refusal:
            return Declined(refusal_lines(refusal), _status(refusal), _typed(fields), refusal.fact)
    return _previewed(result) if isinstance(result, Preview) else _done(site, result)


def _status(refusal: Refusal) -> int:
    if isinstance(refusal, Forbidden):
        return 403
    return 409 if isinstance(refusal, Stale) else 422


def _previewed(preview: Preview) -> Previewed:
    warning = refusal_lines(Stale(PREVIEW_MOVED)) if preview.moved else []
    return Previewed(preview.result, warning)


def _done(site: Site, result: Stored) -> Done:
    answered = Answered(
        after_a_throw(result) or stored_answer(result),
        thrown_in(result),
        repeat=isinstance(result, AlreadyStored),
        event=result.entries[0].event if result.entries else None,
    )
    joined = result.number if isinstance(result.command, Join) else None
    seal = result.number if isinstance(result.command, Seal) else None
    return Done(site.answers.keep(answered), joined, seal)


def _without_an_event(site: Site, seat: Seat, fields: Fields) -> str | None:
    """Carry out a form that changes only the calls or the links. None for any other form."""
    who, what = number_in(fields, "who"), fields.get("what", "")
    match fields.get("command"):
        case "call":
            return site.service.call(seat, who, number_in(fields, "target") or None, what)
        case "die" if fields.get("ask"):
            seat.must_be_gm()
            return site.service.kill(seat, _killing(fields), _basis(fields))
        case "spare":
            return site.service.spare(seat, who)
        case "offer":
            return site.service.offer(seat, who, number_in(fields, "to") or None)
        case "invite":
            seat.must_be_gm()
            site.links.invite(what, renew="renew" in fields)
            if "renew" in fields:
                return f"{what} has a link. The old one no longer works."
            return f"{what} has a link."
        case "withdraw":
            seat.must_be_gm()
            site.links.withdraw(what)
            return f"{what}'s link no longer works."
    return None


def _killing(fields: Fields) -> Die:
    death = command_of(_without(fields, *_SENDING))
    if not isinstance(death, Die):
        raise UnknownForm
    if death.dice:
        cause = "The player's dice are entered, so there is nothing left to ask for."
        raise Refusal(cause, "Clear them, or throw both sides.")
    return death


def _submission(seat: Seat, fields: Fields, pending: PendingCalls) -> Submission:
    once = fields.get("once")
    return Submission(
        command=_command(fields, pending),
        request=request_id(seat, fields.get("form"), once) if once else None,
        content=_content(fields),
        basis=_basis(fields),
        seen=fields.get("seen"),
    )


def _command(fields: Fields, pending: PendingCalls) -> Command:
    if fields.get("command") != THROW:
        return command_of(_without(fields, *_SENDING))
    who, typed = number_in(fields, "who"), fields.get("dice", "").strip()
    word = FormReader(fields).word()
    return pending.answer_to_killing(who, read_dice(typed) if typed else None, word)


def _basis(fields: Fields) -> Basis:
    return Basis(
        Subject(fields.get("command", ""), number_in(fields, "who"), number_in(fields, "n")),
        stamp=fields.get("stamp", ""),
        called=bool(fields.get("called")),
        lost_choice=fields.get("gone", ""),
        anchor=fields.get("anchor", ""),
        call=_call_shown(fields),
    )


def _call_shown(fields: Fields) -> str | None:
    """Only the table's own roll form shows a call. A late entry or a remedy's button does not."""
    elsewhere = any(fields.get(name) for name in ("after-event", "after-session", "remedy"))
    return fields.get("called", "") if fields.get("command") == "roll" and not elsewhere else None


def _content(fields: Fields) -> str:
    """What a form asks for. The order of its fields, and those left empty, make no difference."""
    asked = _without(_typed(fields), *_SENDING, *_OF_ONE_TRY).multi_items()
    filled = [(name, value) for name, value in asked if value.strip()]
    return ascii(sorted(filled, key=itemgetter(0)))


def _typed(fields: Fields) -> Fields:
    """Without a word that the browser drew. It keeps that itself, and knows when to send it."""
    return _without(fields, "word") if "drawn" in fields else fields


def _without(fields: Fields, *names: str) -> Fields:
    return Fields([(name, value) for name, value in fields.multi_items() if name not in names])

"""Carrying out a posted form: once, and only if it still describes the table."""

from operator import itemgetter

from attrs import frozen

from cli.parsing.dice import read_dice
from cli.render.lines import Line, refusal_lines, styled
from cli.render.results import answer_to
from cli.seats import CallsAndOffers, Forbidden, Seat, permit
from cli.seats.remedies import always_previewed
from cli.seats.repeats import explained
from cli.seats.stamps import PREVIEW_MOVED, Stale, Subject, changes
from cli.web.answers import Answered, fallen_in
from cli.web.commands import command_of
from cli.web.forms import Fields, number_in
from cli.web.previews import as_stored
from cli.web.site import Site
from ledger.model.commands import Command
from ledger.model.errors import LedgerMoved, Refusal, RequestReused
from ledger.play.moments.commands import Die
from ledger.play.party.commands import Join
from ledger.replay.history import History
from ledger.results import AlreadyStored, NeedsConfirmation, Stored

# These say how a form is sent, and are no part of its command.
_SENDING = ("ask", "called", "gone")
# Nor are these, which may differ from one try to the next.
_OF_ONE_TRY = ("form", "once", "stamp", "seen")


@frozen
class Done:
    key: str
    joined: int | None
    """The character whom it added, and whose forms come next."""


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
    lines: list[Line]
    seen: str
    warning: list[Line]


class Submissions:
    def __init__(self, site: Site) -> None:
        self._site = site

    def post(self, seat: Seat, fields: Fields) -> Done | Declined | Previewed:
        if "back" in fields:
            return Declined([], 200, fields)
        with self._site.turn() as view:
            history, said = view.history, view.said
            try:
                aside = self._aside(history, seat, fields)
                result = aside or self._execute(said, seat, fields)
            except RequestReused as reused:
                # Without its spent id, the form gets a new one, and can be sent again.
                return Declined(refusal_lines(reused), 409, _without(fields, "once"))
            except Refusal as refusal:
                status = _STATUS.get(type(refusal), 422)
                return Declined(refusal_lines(refusal), status, fields, refusal.fact)
            if isinstance(result, str):
                return Done(self._site.answers.keep(Answered([Line(result)])), None)
            lines = styled(answer_to(result).lines)
            if isinstance(result, NeedsConfirmation):
                moved = Stale(PREVIEW_MOVED)
                warning = refusal_lines(moved) if "seen" in fields else []
                return Previewed(lines, result.seen, warning)
            lines = as_stored(result, lines)
            answered = Answered(lines, fallen_in(result), isinstance(result, AlreadyStored))
            joined = result.number if isinstance(result.command, Join) else None
            return Done(self._site.answers.keep(answered), joined)

    def _aside(self, history: History, seat: Seat, fields: Fields) -> str | None:
        """What is done here without an event."""
        site, who, what = self._site, number_in(fields, "who"), fields.get("what", "")
        match fields.get("command"):
            case "call":
                target = number_in(fields, "target") or None
                with site.kept_calls.open(history) as said:
                    return said.call(history.table, seat, who, target, what)
            case "die" if fields.get("ask"):
                seat.must_be_gm()
                death = seat.signed(command_of(_without(fields, *_SENDING)))
                assert isinstance(death, Die)
                if death.dice:
                    cause = "The player's dice are entered, so there is nothing left to ask for."
                    raise Refusal(cause, "Clear them, or throw both sides.")
                with site.kept_calls.open(history) as said:
                    _must_be_fresh(history, said, fields)
                    return said.kill(history, seat, death)
            case "spare":
                with site.kept_calls.open(history) as said:
                    return said.spare(history.table, seat, who)
            case "offer":
                with site.kept_calls.open(history) as said:
                    return said.offer(history.table, seat, who, number_in(fields, "to") or None)
            case "invite":
                seat.must_be_gm()
                site.links.invite(what, "renew" in fields)
                return f"{what} has a link." + " The old one no longer works." * ("renew" in fields)
            case "withdraw":
                seat.must_be_gm()
                site.links.withdraw(what)
                return f"{what}'s link no longer works."
        return None

    def _execute(
        self, said: CallsAndOffers, seat: Seat, fields: Fields
    ) -> Stored | NeedsConfirmation:
        site, command = self._site, seat.signed(_command(said, fields))
        once = fields.get("once")
        request = ascii(("web", seat.gm, seat.name, fields.get("form"), once)) if once else None
        previewed = always_previewed(command)
        seen = fields.get("seen") if previewed else None

        def check(history: History) -> None:
            site.must_be_ours(history)
            said_by_now = site.kept_calls.read(history)
            if fields.get("command") == "throw":  # A withdrawn call is not the player's fault.
                _must_be_fresh(history, said_by_now, fields)
            permit(seat, command, history, said_by_now)
            if not previewed:
                _must_be_fresh(history, said_by_now, fields)

        if seen or not previewed:
            try:
                return site.campaign.execute(
                    command,
                    confirmed=previewed,
                    seen=seen,
                    precondition=check,
                    request=request,
                    content=_content(fields),
                )
            except RequestReused as reused:
                raise explained(reused, site.campaign, command, request) from None
            except LedgerMoved:
                pass  # It is previewed again.
        return site.campaign.preview(command, precondition=check)


_STATUS = {Forbidden: 403, Stale: 409}


def _command(said: CallsAndOffers, fields: Fields) -> Command:
    if fields.get("command") != "throw":
        return command_of(_without(fields, *_SENDING))
    who, typed = number_in(fields, "who"), fields.get("dice", "").strip()
    return said.answer(who, read_dice(typed) if typed else None)


def _content(fields: Fields) -> str:
    """What a form asks for. The order of its fields, and those left empty, make no difference."""
    asked = _without(fields, *_SENDING, *_OF_ONE_TRY).multi_items()
    filled = [(name, value) for name, value in asked if value.strip()]
    return ascii(sorted(filled, key=itemgetter(0)))


def _without(fields: Fields, *names: str) -> Fields:
    return Fields([(name, value) for name, value in fields.multi_items() if name not in names])


def _must_be_fresh(history: History, said: CallsAndOffers, fields: Fields) -> None:
    subject = Subject(fields.get("command", ""), number_in(fields, "who"), number_in(fields, "n"))
    if changed := changes(history, said, subject, fields):
        raise Stale(*changed)

"""Carrying out a posted form: once, and only if it still describes the table."""

from contextlib import suppress

from attrs import frozen

from cli.parsing.dice import read_dice
from cli.render.lines import Line, refusal_lines, styled
from cli.render.results import answer_to
from cli.seats import Forbidden, Seat, permit
from cli.seats.remedies import always_previewed
from cli.seats.stamps import PREVIEW_MOVED, Stale, Subject, changes
from cli.web.answers import Answered, fallen_in
from cli.web.commands import command_of
from cli.web.forms import Fields, number_in
from cli.web.previews import as_stored
from cli.web.site import Site
from ledger.commands.base import Command
from ledger.commands.play import Die, Join
from ledger.errors import LedgerMoved, Refusal
from ledger.replay.history import History
from ledger.results import AlreadyStored, NeedsConfirmation, Stored

# These say how a form is sent, and are no part of its command.
_SENDING = ("ask", "called", "gone")


@frozen
class Done:
    key: str
    joined: int | None
    """The character whom it added, and whose forms come next."""


@frozen
class Declined:
    lines: list[Line]
    status: int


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
            return Declined([], 200)
        with self._site.reading() as history:
            try:
                result = self._aside(history, seat, fields) or self._execute(seat, fields)
            except Refusal as refusal:
                return Declined(refusal_lines(refusal), _STATUS.get(type(refusal), 422))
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
                death = seat.signed(self._command(fields))
                assert isinstance(death, Die)
                if death.dice:
                    cause = "The player's dice are entered, so there is nothing left to ask for."
                    raise Refusal(cause, "Clear them, or throw both sides.")
                _must_be_fresh(site, history, fields)
                with site.kept_calls.open(history) as said:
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

    def _command(self, fields: Fields) -> Command:
        if fields.get("command") != "throw":
            return command_of(Fields([f for f in fields.multi_items() if f[0] not in _SENDING]))
        who, typed = number_in(fields, "who"), fields.get("dice", "").strip()
        return self._site.said.answer(who, read_dice(typed) if typed else None)

    def _execute(self, seat: Seat, fields: Fields) -> Stored | NeedsConfirmation:
        site, command = self._site, seat.signed(self._command(fields))
        once = fields.get("once")
        request = ascii(("web", seat.gm, seat.name, fields.get("form"), once)) if once else None
        previewed = always_previewed(command)

        def check(history: History) -> None:
            site.must_be_ours(history)
            if fields.get("command") == "throw":  # A withdrawn call is not the player's fault.
                _must_be_fresh(site, history, fields)
            permit(seat, command, history, site.said)
            if not previewed:
                _must_be_fresh(site, history, fields)

        if not previewed:
            return site.campaign.execute(command, precondition=check, request=request)
        if seen := fields.get("seen"):
            with suppress(LedgerMoved):
                return site.campaign.execute(
                    command, confirmed=True, seen=seen, precondition=check, request=request
                )
        return site.campaign.preview(command, precondition=check)


_STATUS = {Forbidden: 403, Stale: 409}


def _must_be_fresh(site: Site, history: History, fields: Fields) -> None:
    subject = Subject(fields.get("command", ""), number_in(fields, "who"), number_in(fields, "n"))
    if changed := changes(history, site.said, subject, fields):
        raise Stale(*changed)

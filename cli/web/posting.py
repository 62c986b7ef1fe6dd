"""Carrying out a posted form: once, and only if it still describes the table."""

from collections import OrderedDict
from contextlib import suppress

from attrs import frozen

from cli.render.lines import Line, refusal_lines, styled
from cli.render.results import answer_to
from cli.seats import Forbidden, Seat, permit
from cli.web.commands import command_of
from cli.web.forms import Fields, number_in, stamp
from cli.web.site import Site, digest
from ledger.commands.rulings import Correct, Redo, Undo
from ledger.errors import LedgerMoved, Refusal
from ledger.replay.history import History
from ledger.results import NeedsConfirmation, Stored
from ledger.text import comparable

REMEMBERED = 5_000


class Stale(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"The table has moved on since {what}, so nothing was stored.",
            "It is shown afresh. Check it, and send it again if it still applies.",
        )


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
        self._said: OrderedDict[str, list[Line]] = OrderedDict()

    def said(self, key: str) -> list[Line]:
        return self._said.get(key, [])

    def post(self, seat: Seat, fields: Fields) -> Done | Declined | Previewed:
        if "back" in fields:
            return Declined([], 200)
        key = digest(seat, fields.multi_items())
        # The lock makes the second of two taps wait, and then find the first one's answer.
        with self._site.reading() as history:
            try:
                if key not in self._said:
                    result = self._aside(history, seat, fields) or self._execute(seat, fields)
                    lines = styled([result] if isinstance(result, str) else answer_to(result).lines)
                    if isinstance(result, NeedsConfirmation):
                        warning = refusal_lines(Stale("the preview")) if "seen" in fields else []
                        return Previewed(lines, result.seen, warning)
                    self._remember(key, lines)
            except Refusal as refusal:
                return Declined(refusal_lines(refusal), _STATUS.get(type(refusal), 422))
            if fields.get("command") != "join":
                return Done(key, None)
            names = self._site.campaign.history().table.names
            return Done(key, names.get(comparable(fields.get("what", ""))))

    def _aside(self, history: History, seat: Seat, fields: Fields) -> str | None:
        """What is done here without an event."""
        site, who, what = self._site, number_in(fields, "who"), fields.get("what", "")
        match fields.get("command"):
            case "call":
                target = number_in(fields, "target") or None
                with site.kept_calls.open(history) as said:
                    return said.call(history.table, seat, who, target, what)
            case "offer":
                with site.kept_calls.open(history) as said:
                    return said.offer(history.table, seat, who, number_in(fields, "to") or None)
            case "invite":
                seat.must_be_gm()
                site.links.invite(what, "renew" in fields)
                return f"{what} has a link." + " The old one no longer works." * ("renew" in fields)
        return None

    def _execute(self, seat: Seat, fields: Fields) -> Stored | NeedsConfirmation:
        site, command = self._site, seat.signed(command_of(fields))
        always_previewed = isinstance(command, Undo | Redo | Correct)

        def check(history: History) -> None:
            site.must_be_ours(history)
            permit(seat, command, history, site.said)
            if not always_previewed and _is_stale(site, history, fields):
                raise Stale("this form was shown")

        if not always_previewed:
            return site.campaign.execute(command, precondition=check)
        if seen := fields.get("seen"):
            with suppress(LedgerMoved):
                return site.campaign.execute(command, confirmed=True, seen=seen, precondition=check)
        return site.campaign.preview(command, precondition=check)

    def _remember(self, key: str, said: list[Line]) -> None:
        self._said[key] = said
        if len(self._said) > REMEMBERED:
            self._said.popitem(last=False)


_STATUS = {Forbidden: 403, Stale: 409}


def _is_stale(site: Site, history: History, fields: Fields) -> bool:
    name, who, n = fields.get("command", ""), number_in(fields, "who"), number_in(fields, "n")
    fresh = fields.get("stamp") == stamp(site, history, name, who, n)
    return not (fresh and fields.get("once", "").startswith(site.run))

"""Carrying out a posted form: once, and only if it still describes the table."""

from collections import OrderedDict
from contextlib import suppress

import typer
from attrs import evolve, frozen

from cli import output, registry
from cli.desk import Console, Remote
from cli.output import Line
from cli.storing import Unconfirmed
from cli.web import asides
from cli.web.forms import Fields, stamp
from cli.web.hall import Hall, digest
from cli.web.links import Seat
from cli.web.moves import (
    MOVES,
    PREVIEWED,
    Forbidden,
    check_consent,
    command_words,
    number_in,
    own_character,
    unfolded,
)
from ledger.draft import Draft
from ledger.errors import Refusal
from ledger.text import fold

REMEMBERED = 5_000
_SEND_AGAIN = "Nothing was stored. Change what you entered, and send it again."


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
    """The character whom it added, and whose moves come next."""


@frozen
class Declined:
    lines: list[Line]
    status: int


@frozen
class Previewed:
    lines: list[Line]
    head: int
    warning: list[Line]


class Postbox:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._said: OrderedDict[str, list[Line]] = OrderedDict()

    def said(self, key: str) -> list[Line]:
        return self._said.get(key, [])

    def post(self, seat: Seat, fields: Fields) -> Done | Declined | Previewed:
        if "back" in fields:
            return Declined([], 200)
        key, fields = digest(seat, fields.multi_items()), unfolded(fields)
        # The lock makes the second of two taps wait, and then find the first one's answer.
        with self._hall.reading() as history:
            try:
                if key not in self._said:
                    name = fields.get("move", "")
                    if name in asides.ASIDES:
                        said = asides.ASIDES[name](self._hall, history.table, seat, fields)
                    else:
                        said = self._command(seat, name, fields)
                    self._remember(key, said)
            except Unconfirmed as ask:
                warning = told(Stale("the preview")) if "seen" in fields else []
                return Previewed(output.without_hints(ask.preview), ask.head, warning)
            except Refusal as refusal:
                return Declined(told(refusal), _STATUS.get(type(refusal), 422))
            except typer.TyperException as error:
                return Declined(told(Refusal(error.format_message(), "")), 422)
            if fields.get("move") != "join":
                return Done(key, None)
            return Done(
                key, self._hall.desk.history().table.names.get(fold(fields.get("what", "")))
            )

    def _command(self, seat: Seat, name: str, fields: Fields) -> list[Line]:
        words = command_words(name, fields, seat)
        if name in PREVIEWED and "seen" in fields:
            with suppress(Stale):  # Then it is previewed afresh, below.
                return self._run(seat, name, fields, words, agreed=True)
        return self._run(seat, name, fields, words, agreed=False)

    def _run(
        self, seat: Seat, name: str, fields: Fields, words: list[str], agreed: bool
    ) -> list[Line]:
        hall, said = self._hall, list[Line]()

        def guard(draft: Draft) -> None:
            if "who" in MOVES[name].arguments:
                own_character(draft.table, seat, number_in(fields, "who"))
            if agreed and number_in(fields, "seen") != draft.head:
                raise Stale("the preview")
            if name not in PREVIEWED and _is_stale(hall, draft, name, fields):
                raise Stale("this form was shown")
            check_consent(hall, draft.table, seat, name, fields)

        console = Console(
            hall.desk.campaign,
            say=lambda lines: said.extend(output.without_hints(lines)),
            remote=Remote(guard, wary=name in PREVIEWED),
        )
        desk = evolve(hall.desk, console=console, by=seat.name, json=False, yes=agreed)
        registry.run(desk, name, words)
        return said

    def _remember(self, key: str, said: list[Line]) -> None:
        self._said[key] = said
        if len(self._said) > REMEMBERED:
            self._said.popitem(last=False)


_STATUS = {Forbidden: 403, Stale: 409}


def _is_stale(hall: Hall, draft: Draft, name: str, fields: Fields) -> bool:
    now = stamp(hall, draft.history, name, number_in(fields, "who"), number_in(fields, "n"))
    return fields.get("stamp") != now or not fields.get("once", "").startswith(hall.sitting)


def told(refusal: Refusal, instead: str = _SEND_AGAIN) -> list[Line]:
    """A next step that is a flag or a command is no help on a phone."""
    step = refusal.next_step
    if not step or "--" in step or "`" in step:
        step = instead
    return [Line(refusal.cause, "bad"), Line(step)]

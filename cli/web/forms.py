"""Forms: what each was made from, and what was typed into one that was refused."""

import secrets
from collections.abc import Iterable

from attrs import frozen
from starlette.datastructures import ImmutableMultiDict

from cli.seats import Forbidden, Seat
from cli.seats.staleness import Subject, digest, stamp
from cli.web.view import View
from ledger.model.errors import Refusal
from ledger.model.names import event_number

Fields = ImmutableMultiDict[str, str]

# In a browser, a field hides its form's member of the same name, such as `after()`.
_RENAMED = {"after": "after-event"}


class UnknownForm(Forbidden):
    def __init__(self) -> None:
        super().__init__("That form is not one of this table's.", "Load the page again.")


def received(sent: Iterable[tuple[str, str]]) -> Fields:
    """The fields of a request, under their present names. The former ones still work."""
    return Fields([(_RENAMED.get(name, name), value) for name, value in sent])


def request_id(seat: Seat, form: str | None, once: str) -> str:
    """The same for every try of one form."""
    return ascii(("web", seat.gm, seat.name, form, once))


def number_in(fields: Fields, name: str) -> int:
    """The number in a field, with or without its @. 0 if the field is not there."""
    typed = fields.get(name, "").strip().lstrip("@") or "0"
    number = event_number(f"@{typed}")
    if number is None:
        raise Refusal(f'"{typed[:40]}" is not a number.', "Give one such as 12.")
    return number


@frozen
class Form:
    name: str
    hidden: dict[str, object]
    typed: Fields | None = None
    """What it held when it was refused."""
    anchor: str = ""
    """Of the current seal, if there is one."""

    def id(self, field: str, value: object = "") -> str:
        return f"{self.name}-{field}-{digest(value)[:6]}"

    def value(self, field: str, default: str = "", index: int = 0) -> str:
        if self.typed is None:
            return default
        values = self.typed.getlist(field)
        return values[index] if index < len(values) else ""

    def checked(self, field: str, value: object, default: bool = False) -> bool:
        return default if self.typed is None else str(value) in self.typed.getlist(field)


@frozen
class Forms:
    """Makes a page's forms. A template calls it with a form's name, and what that is about."""

    view: View
    refused: Fields | None = None

    def __call__(self, command: str, who: int = 0, n: int = 0, variant: str = "") -> Form:
        name = "-".join(str(part) for part in (command, who, n, variant) if part)
        typed = self.refused if self.refused and self.refused.get("form") == name else None
        # An earlier try may have been stored, so a refused form stays the same request.
        earlier_try = typed.get("once") if typed else None
        hidden = {
            "form": name,
            "command": command,
            "who": who,
            "n": n,
            "stamp": stamp(self.view.history, self.view.pending, Subject(command, who, n)),
            "once": earlier_try or secrets.token_hex(12),
        }
        seal = self.view.history.table.seal
        return Form(name, hidden, typed, seal.anchor if seal else "")

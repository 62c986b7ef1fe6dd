"""Remedies as a page's buttons, for one seat."""

from contextlib import suppress
from itertools import count

from attrs import evolve, frozen

from cli.parsing.fields import question_for, takes_text
from cli.render.lines import Line
from cli.seats import Seat
from cli.seats.remedies import may_use, packed, unpacked
from cli.seats.staleness import digest, subject_of
from cli.web.forms import Fields, Form, Forms
from cli.web.view import View
from ledger.model.commands import Remedy
from ledger.model.errors import Damage, Refusal
from ledger.sealing.commands import word_of


@frozen
class Button:
    form: Form
    label: str
    question: str
    """For the field that is still to be filled in, if there is one."""
    numeric: bool
    typed: str


class Buttons:
    def __init__(self, view: View, seat: Seat, refused: Fields | None) -> None:
        self._view = view
        self._seat = seat
        self._refused = refused or Fields()
        self._made = count()

    def of(self, remedy: Remedy) -> Button | None:
        """None if this seat may not use the remedy, or the ledger cannot be read."""
        with suppress(Refusal, Damage, OSError):
            if may_use(self._seat, remedy, self._view.history, self._view.pending):
                return self._button(remedy)
        return None

    def again(self, answer: list[Line]) -> Button | None:
        """The button whose field was refused. It came from an answer, which is gone by now."""
        asked = any(line.remedy and line.remedy.needs for line in answer)
        if asked or "filled" not in self._refused:
            return None
        with suppress(Refusal):
            return self.of(evolve(unpacked(self._refused.get("remedy", "")), label="Try again"))
        return None

    def _button(self, remedy: Remedy) -> Button:
        data = packed(remedy)
        form = Forms(self._view)(*subject_of(self._view.history, remedy.command))
        name = f"remedy-{next(self._made)}-{digest(data)[:6]}"
        was_refused = self._refused.get("remedy") == data
        hidden = form.hidden | {"form": name, "remedy": data}
        if word_of(remedy.command):
            hidden["anchor"] = form.anchor
        return Button(
            form=evolve(form, name=name, hidden=hidden),
            label=remedy.label,
            question=question_for(remedy) if remedy.needs else "",
            numeric=not takes_text(remedy),
            typed=self._refused.get("filled", "") if was_refused else "",
        )

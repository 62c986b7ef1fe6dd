"""What turns worded lines into a page's links and buttons, for one seat."""

from contextlib import suppress
from itertools import count

from attrs import evolve, frozen

from cli.parsing.fields import question_for
from cli.render.lines import Line
from cli.seats import Seat
from cli.seats.remedies import label_of, may_use, packed, unpacked
from cli.seats.stamps import digest, subject_of
from cli.web.forms import Fields, Form, Forms
from cli.web.view import View
from ledger.model.commands import Remedy
from ledger.model.errors import Damage, Refusal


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
        self._view, self._seat, self._refused = view, seat, refused or Fields()
        self._made = count()

    def of(self, remedy: Remedy) -> Button | None:
        view, command = self._view, remedy.command
        with suppress(Refusal, Damage, OSError):
            if may_use(self._seat, remedy, view.history, view.said):
                data = packed(remedy)
                form = Forms(view)(*subject_of(view.history, command))
                name = f"remedy-{next(self._made)}-{digest(data)[:6]}"
                hidden = form.hidden | {"form": name, "remedy": data}
                form = evolve(form, name=name, hidden=hidden)
                typed = self._refused.get("filled", "") * (self._refused.get("remedy") == data)
                numeric = remedy.needs in ("dice", "gm_dice", "target", "tokens")
                question = remedy.needs and question_for(remedy)
                return Button(form, label_of(remedy), question, numeric, typed)
        return None

    def again(self, answer: list[Line]) -> Button | None:
        """The button whose field was refused. It came from an answer, which is gone by now."""
        asked = any(line.remedy and line.remedy.needs for line in answer)
        if asked or "filled" not in self._refused:
            return None
        with suppress(Refusal):
            return self.of(evolve(unpacked(self._refused.get("remedy", "")), label="Try again"))
        return None

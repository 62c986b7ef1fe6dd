"""What turns worded lines into a page's links and buttons, for one seat."""

from contextlib import suppress
from functools import cached_property
from itertools import count

from attrs import evolve, frozen

from cli.parsing.fields import question_for
from cli.render.lines import Line
from cli.seats import Seat
from cli.seats.remedies import may_use, packed, unpacked
from cli.web.forms import Fields, Form, Forms
from cli.web.site import Site, digest
from ledger.commands import play
from ledger.commands.base import Command, Remedy
from ledger.commands.rulings import AcceptLooseEnds, Uphold
from ledger.errors import Damage, Refusal
from ledger.replay.history import History
from ledger.replay.lookup import find_character

_WORDS: dict[type, str] = {
    play.Roll: "roll",
    play.Die: "die",
    play.Rebirth: "rebirth",
    play.Challenge: "challenge",
    play.TakeOpportunity: "opportunity",
    play.Edit: "edit",
    play.BeginSession: "session",
    AcceptLooseEnds: "accept",
    Uphold: "accept",
}


@frozen
class Button:
    form: Form
    label: str
    question: str
    """For the field that is still to be filled in, if there is one."""
    numeric: bool
    typed: str


class Buttons:
    def __init__(self, site: Site, seat: Seat, refused: Fields | None) -> None:
        self._site, self._seat, self._refused = site, seat, refused or Fields()
        self._made = count()

    @cached_property
    def head(self) -> int:
        """The last event that has a page. A damaged ledger has none."""
        with suppress(Refusal, Damage, OSError), self._site.reading() as history:
            return history.head
        return 0

    def of(self, remedy: Remedy) -> Button | None:
        site, command = self._site, remedy.command
        with suppress(Refusal, Damage, OSError), site.reading() as history:
            if may_use(self._seat, remedy, history, site.said):
                data = packed(remedy)
                form = Forms(site, history)(*_rests_on(history, command))
                name = f"remedy-{next(self._made)}-{digest(data)[:6]}"
                hidden = form.hidden | {"form": name, "remedy": data}
                form = evolve(form, name=name, hidden=hidden)
                typed = self._refused.get("filled", "") * (self._refused.get("remedy") == data)
                numeric = remedy.needs in ("dice", "gm_dice", "target", "tokens")
                question = remedy.needs and question_for(remedy)
                return Button(form, _label(remedy), question, numeric, typed)
        return None

    def again(self, answer: list[Line]) -> Button | None:
        """The button whose field was refused. It came from an answer, which is gone by now."""
        asked = any(line.remedy and line.remedy.needs for line in answer)
        if asked or "filled" not in self._refused:
            return None
        with suppress(Refusal):
            return self.of(evolve(unpacked(self._refused.get("remedy", "")), label="Try again"))
        return None


def _rests_on(history: History, command: Command) -> tuple[str, int, int]:
    """A button goes stale when the form that it stands for would."""
    if isinstance(command, Uphold) and len(command.events) == 1:
        return "uphold", 0, history.find(command.events[0])
    word, name = _WORDS.get(type(command), "remedy"), getattr(command, "character", None)
    if name is None or word in ("remedy", "accept"):
        return word, 0, 0
    return word, find_character(history.table, name).number, 0


def _label(remedy: Remedy) -> str:
    """That of accepting is worded to lead up to a command."""
    if isinstance(remedy.command, AcceptLooseEnds):
        whose = remedy.command.character
        return f"Let all {f'of {whose}’s' if whose else 'the'} loose ends stand as played"
    return remedy.label

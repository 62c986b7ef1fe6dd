"""Reading the fields of a posted form."""

from cli.parsing.dice import read_dice
from cli.parsing.numbers import read_count
from cli.web.forms import Fields, number_in
from cli.web.prefilled import as_it_was, filled, unchanged
from ledger.model.dice import Dice
from ledger.model.errors import Refusal
from ledger.model.outcomes import Choice
from ledger.play.moments.commands import RebirthChoice, rebirth_choice

_ABOUT_THE_FORM = ("form", "command", "who", "n", "stamp", "once", "seen", "was", "anchor", "drawn")


class FormReader:
    """A form's fields. One that is empty, or still as it `was` shown, counts as left out."""

    def __init__(self, fields: Fields) -> None:
        self.who, self.n = number_in(fields, "who"), number_in(fields, "n")
        left_alone = unchanged(fields)
        self._typed = {
            name: filled(fields.getlist(name)) for name in fields if name not in left_alone
        }
        self._cleared = {
            name for name in as_it_was(fields).keys() - left_alone if not self._typed.get(name)
        }
        self.unread = {name for name, values in self._typed.items() if values}
        """The fields that are filled in, and that nobody has asked for yet."""
        self.unread -= set(_ABOUT_THE_FORM)

    def every(self, name: str) -> list[str]:
        self.unread.discard(name)
        return self._typed.get(name, [])

    def given(self, name: str) -> str | None:
        values = self.every(name)
        return values[-1] if values else None

    def cleared(self, name: str) -> bool:
        return name in self._cleared

    def new(self, name: str) -> str | None:
        """What was typed: "" if the field was cleared, and None if it was left alone."""
        return "" if self.cleared(name) else self.given(name)

    def lines(self, name: str) -> list[str]:
        return filled(self.text(name).splitlines())

    def text(self, name: str) -> str:
        return self.given(name) or ""

    def word(self) -> str:
        """Of a sealed throw. A phone's keyboard puts a space after it."""
        return self.text("word").strip()

    def ticked(self, name: str) -> bool:
        return bool(self.every(name))

    def either(self, yes: str, no: str) -> bool | None:
        """Which of two opposite boxes is ticked, if either is."""
        said_yes = self.ticked(yes)
        said_no = self.ticked(no) or self.cleared(yes)
        if said_yes:
            return True
        return False if said_no else None

    def count(self, name: str) -> int | None:
        typed = self.given(name)
        return None if typed is None else read_count(typed)

    def dice(self, name: str = "dice") -> Dice | None:
        typed = self.new(name)
        return None if typed is None else read_dice(typed)

    def some(self, name: str, none: str) -> list[str] | None:
        """The ticked values: empty if the box `none` is ticked, and None if left alone."""
        named, cleared = self.every(name), self.ticked(none) or self.cleared(name)
        if named and cleared:
            raise Refusal("Both some and none are ticked.", "Keep one or the other.")
        if cleared:
            return []
        return named or None

    def choice(self) -> RebirthChoice | None:
        """A rebirth's choice, from radio buttons that hold KIND=SUBJECT."""
        kind, _, subject = self.text("choice").partition("=")
        wording = self.text("as")
        if wording and kind != Choice.PROMOTE:
            cause = "Only a moment that becomes a Defining Moment takes new wording."
            raise Refusal(cause, "Clear the wording, or choose a moment.")
        return rebirth_choice(Choice(kind), subject, wording) if kind in tuple(Choice) else None

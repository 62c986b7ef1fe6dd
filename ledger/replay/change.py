"""What a command does to the story. The preview is read from this."""

from collections.abc import Sequence

from attrs import frozen

from ledger.commands.base import Remedy
from ledger.commands.rulings import Undo
from ledger.errors import Refusal
from ledger.events import Entry, Event
from ledger.events.play import Part, whole_of
from ledger.events.rulings import PlayUpheld, Revision
from ledger.mismatch import Kind
from ledger.replay.history import History
from ledger.replay.lookup import character_name
from ledger.text import numbers


@frozen
class Change:
    entries: Sequence[Entry]
    before: History
    after: History

    @property
    def main(self) -> Event | None:
        return self.entries[0].event if self.entries else None

    @property
    def falls(self) -> list[int]:
        return sorted(self.after.table.down.keys() - self.before.table.down.keys())

    @property
    def returns(self) -> list[int]:
        return sorted(self.before.table.down.keys() - self.after.table.down.keys())

    @property
    def loosened(self) -> list[int]:
        return sorted(self.after.table.loose_ends.keys() - self.before.table.loose_ends.keys())

    @property
    def looser(self) -> list[int]:
        """Loose ends that were loose already, and now have a mismatch of another kind too."""
        before = self.before.table.loose_ends
        return [
            number
            for number, found in self.after.table.loose_ends.items()
            if number in before and {m.kind for m in found} - {m.kind for m in before[number]}
        ]

    @property
    def mended(self) -> list[int]:
        if isinstance(self.main, PlayUpheld):
            return []  # Accepted, which is not mended.
        table = self.after.table
        return sorted(
            self.before.table.loose_ends.keys() - table.loose_ends.keys() - table.down.keys()
        )

    @property
    def spreads(self) -> bool:
        """Does anything fall, return or become loose beyond the target and its own moment?"""
        event = self.main
        own = {entry.number for entry in self.entries}
        own.update(event.targets[:1] if isinstance(event, Revision) else ())
        for number in (*self.falls, *self.returns, *self.loosened):
            if number not in own:
                other = self.after.entry(number).event
                if not (isinstance(other, Part) and whole_of(other) in own):
                    return True
        return False


def impossible_story(history: History, began: int) -> Refusal:
    """Names the events in the way of a ruling or late entry, and what to do instead."""
    impossible = history.table.impossible
    number, first = next(iter(impossible.items()))
    if first.kind is not Kind.DEAD or first.character is None:
        return Refusal(f"That would make @{number} impossible. {first.cause}", first.next_step)
    death = first.detail
    name = character_name(history, first.character)
    acts = [n for n, found in impossible.items() if found.key == first.key]
    cause = f"That would leave {name} dead from @{death} on, yet acting at {numbers(acts, most=6)}."
    if int(death) > began:
        return Refusal(cause, "Enter the rebirth with it, in the same command or journal.")
    return Refusal(
        cause,
        f"That death needs a rebirth before @{number}. Keep one: its choice can be corrected.",
        [
            Remedy("Or undo the death itself", Undo(int(death))),
            Remedy("Or undo all the later play", Undo(number, since=True)),
        ],
    )

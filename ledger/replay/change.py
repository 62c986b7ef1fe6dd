"""What a command does to the story. The preview is read from this."""

from collections.abc import Sequence

from attrs import frozen

from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Event, Part, Play, Revision, Throw, whole_of
from ledger.model.state import Table
from ledger.model.text import numbers
from ledger.play.moments.events import CharacterReborn
from ledger.play.moments.rules.death import real_dice_advice
from ledger.play.party.events import SessionBegan
from ledger.replay.history import History
from ledger.replay.lookup import character_name
from ledger.replay.sessions import Calendar
from ledger.rulings.commands import Move, Undo
from ledger.rulings.events import PlayMoved, PlayUpheld


@frozen
class Retelling:
    """What another copy makes of the same events, which it holds in its own order."""

    table: Table
    same_story: bool


@frozen
class Merging:
    """What a merge found, in this ledger's numbers."""

    relation: str
    shared: int
    copy: str
    they_lack: list[int]
    taken: int = 0
    copied: bool = False
    """Byte for byte, since this ledger was simply behind."""
    twins: Sequence[int] = ()
    conflicts: Sequence[int] = ()
    narrations: Sequence[int] = ()
    """The throws that both copies narrated, each in its own words."""
    hidden_narrations: Sequence[int] = ()
    """Those that one copy narrated, and to which the other's correction gave a result."""
    retelling: Retelling | None = None
    go_on_with: str | None = None
    """`ours` or `theirs`: the file that everyone should use, unless they share one chain."""
    seal_left_behind: int | None = None


@frozen
class Change:
    entries: Sequence[Entry]
    before: History
    after: History
    merging: Merging | None = None

    @property
    def main(self) -> Event | None:
        return self.entries[0].event if self.entries else None

    @property
    def falls(self) -> list[int]:
        return sorted(self.after.table.left_out.keys() - self.before.table.left_out.keys())

    @property
    def returns(self) -> list[int]:
        return sorted(self.before.table.left_out.keys() - self.after.table.left_out.keys())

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
            self.before.table.loose_ends.keys() - table.loose_ends.keys() - table.left_out.keys()
        )

    @property
    def changing_session(self) -> list[int]:
        """The play that stands before and after, and would belong to another session."""
        before, after = self.before, self.after
        old, new = ({each.number for each in side.table.sessions} for side in (before, after))
        moved = {entry.event.target for entry in self.entries if type(entry.event) is PlayMoved}
        if not (shifted := (old ^ new) | moved):
            return []
        first = min(side.place(number)[0] for number in shifted for side in (before, after))
        stored = before.entries_from(first)
        was, now = Calendar(before), Calendar(after)
        return [
            entry.number
            for entry in stored
            if isinstance(entry.event, Play)
            and not isinstance(entry.event, Part | SessionBegan)
            and not (entry.number in before.table.left_out or entry.number in after.table.left_out)
            and was.start_of(entry) != now.start_of(entry)
        ]

    @property
    def closed_disputes(self) -> list[int]:
        return sorted(
            self.before.table.open_disputes.keys() - self.after.table.open_disputes.keys()
        )

    @property
    def spreads(self) -> bool:
        """Does anything fall, return or become loose beyond the target and its own moment?

        A move also does if it takes other play into another session.
        """
        event = self.main
        own = {entry.number for entry in self.entries}
        if isinstance(event, Revision):
            own.update(event.targets[:1])
        for number in (*self.falls, *self.returns, *self.loosened):
            if number not in own and whole_of(self.after.entry(number)) not in own:
                return True
        return isinstance(event, PlayMoved) and not own.issuperset(self.changing_session)


def impossible_story(history: History, before: History) -> Refusal:
    """Names the events in the way of a ruling or late entry, and what to do instead."""
    impossible = history.table.impossible
    number, first = next(iter(impossible.items()))
    death = first.concerning
    if death is None or first.character is None:
        return Refusal(f"That would make @{number} impossible. {first.cause}", first.next_step)
    name = character_name(history, first.character)
    acts = [n for n, found in impossible.items() if found.key == first.key]
    cause = f"That would leave {name} dead from @{death} on, yet acting at {numbers(acts, most=6)}."
    if death > before.head and _was_thrown_by_the_product(history.entry(death).event):
        then = history.table_before(history.place(death))
        return Refusal(f"{cause} Such a death needs real dice.", real_dice_advice(then))
    if death > before.head:
        return Refusal(cause, "Enter the rebirth with it, in the same command or journal.")
    if later := _moving_past_the_rebirth(history, before, number, death):
        step = f"{name} is reborn only at @{later.after}."
        return Refusal(cause, step, [Remedy("Move it to just after that rebirth", later)])
    # What does not stand as yet cannot be undone: that refusal would only offer this again.
    undos = [
        (death, Remedy("Or undo the death itself", Undo(death))),
        (number, Remedy("Or undo all the later play", Undo(number, since=True))),
    ]
    standing = [
        remedy
        for event, remedy in undos
        if event <= before.head and event not in before.table.left_out
    ]
    step = f"{name} has to be reborn between the two. A rebirth's choice can be corrected."
    return Refusal(cause, step, standing)


def _was_thrown_by_the_product(event: Event) -> bool:
    return isinstance(event, Throw) and event.has_rolled_dice


def _moving_past_the_rebirth(
    history: History, before: History, act: int, death: int
) -> Move | None:
    """If `act` has just been moved to between a death and its rebirth."""
    added = history.store.entries(before.head, history.head)
    moves = [entry.event for entry in added if isinstance(entry.event, PlayMoved)]
    if not moves or moves[0].target != act:
        return None
    for entry in history.store.entries(death, before.head):
        is_its_rebirth = isinstance(entry.event, CharacterReborn) and entry.event.death == death
        if is_its_rebirth and entry.number not in before.table.left_out:
            if before.play_before(before.place(act)) == entry.number:
                return None
            return Move(act, entry.number, reason=moves[0].reason, with_effects=len(moves) > 1)
    return None

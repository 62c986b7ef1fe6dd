"""What has happened to the ledger since the prompt last looked."""

from collections.abc import Callable, Iterator
from pathlib import Path

from cli.render.conflict_copies import conflict_copy_lines
from cli.render.lines import Line, event_line
from cli.render.play import style_of
from ledger.merging.conflict_copies import conflict_copies
from ledger.model.text import count, numbers
from ledger.replay.history import History
from ledger.storage.originals import holds
from ledger.storage.sightings import Sighting, in_place, missing_from, sightings
from ledger.storage.store import Store
from projections.wording.events import describe

MOST_NEWS = 10
_MERGE_BACK = (
    "To get that play back, find a copy that has it, as in your sync tool's older versions, and "
    "type `merge FILE`. With none, enter it again."
)
_PUT_BACK = "Put this campaign's file back from a copy or a backup before you play on."


class NewsWatcher:
    def __init__(self, store: Store, history: History) -> None:
        self._start_at(store, history)

    def _start_at(self, store: Store, history: History) -> None:
        self._campaign = history.table.identity
        (self._base,) = sightings(store, history.head - 1, history.head)
        """The last event that was there already."""
        self._seen: list[Sighting] = []
        """The events since then."""
        self._words: dict[Sighting, str] = {}
        """Kept, since an event that is gone can no longer be described."""

    @property
    def _last(self) -> Sighting:
        return self._seen[-1] if self._seen else self._base

    def arrivals(self, store: Store, history: History, own: range) -> list[Line]:
        """The events that are new since the last look, apart from the prompt's `own`."""
        arrived = list(sightings(store, self._last.number, history.head))
        others = [each for each in arrived if each.number not in own]
        for each in {*arrived[-MOST_NEWS:], *others[-MOST_NEWS:]}:
            entry = history.entry(each.number)
            self._words[each] = f"[{entry.by}] {describe(history, entry)}"
        lines = []
        if len(others) > MOST_NEWS:
            lines.append(Line(f"{count(len(others) - MOST_NEWS, 'event')} from elsewhere, then:"))
        for each in others[-MOST_NEWS:]:
            style = style_of(history.entry(each.number).event)
            lines.append(event_line(each.number, self._words[each], style))
        self._seen += arrived
        return lines

    def replacement(
        self, store: Store, history: History, to_paste: Callable[[str, Path], str]
    ) -> list[Line]:
        """A warning, if the file no longer has every event where it was seen."""
        if in_place(store, self._last):
            return []
        same_campaign = history.table.identity == self._campaign
        what = "another copy" if same_campaign else f'another campaign, "{history.table.title}"'
        said = f"{store.path.name} has been replaced by {what}, which ends at @{history.head}."
        lines = [Line(said, "bad")]
        if losses := list(self._losses(store, history.head)):
            lines += losses
            lines.append(Line(_MERGE_BACK if same_campaign else _PUT_BACK, "warn"))
            lines += conflict_copy_lines(conflict_copies(store.path), to_paste)
        else:
            lines.append(Line("Nothing is lost, but events may have new numbers.", "warn"))
        if in_place(store, self._base):
            self._seen = [each for each in self._seen if in_place(store, each)]
        else:
            self._start_at(store, history)
        return lines

    def _losses(self, store: Store, head: int) -> Iterator[Line]:
        if gone := missing_from(store, head, self._seen):
            which = numbers(each.number for each in gone)
            yield Line(f"Gone, {count(len(gone), 'event')} seen here: {which}.", "bad")
        for each in gone[-MOST_NEWS:]:
            if each in self._words:
                yield event_line(each.number, self._words[each], indent="  ")
        if not holds(store, self._base.number, self._base.hash):
            last = self._base.number
            yield Line(f"Earlier play may be gone: it differs at or before the old @{last}.", "bad")

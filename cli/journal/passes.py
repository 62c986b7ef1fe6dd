"""A journal's progress, which may take a pass for each rehearsal and then one for its real dice."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager

from cli.parsing.words import JournalLine
from cli.terminal.progress import with_progress
from ledger.facade import STAND_INS, Draft


class Passes:
    """Only the first pass tells whether others follow. So it has a bar, and they share one more."""

    def __init__(self, name: str, most: int = len(STAND_INS) + 1) -> None:
        self._name, self._most = name, most
        self._bar = _bar(0, name)
        self._left = 0
        """The passes that the bar has yet to see."""
        self._is_last_bar = False

    @contextmanager
    def one(self, lines: list[JournalLine], draft: Draft) -> Iterator[Iterator[JournalLine]]:
        if not self._left and self._is_last_bar:
            yield iter(lines)
            return
        if not self._left:
            self._bar, self._left = _bar(len(lines), self._name), 1
        try:
            yield (line for line, _ in zip(lines, self._bar, strict=False))
        except BaseException:
            self.close()
            raise
        self._left -= 1
        if not self._left:
            next(self._bar, None)  # It draws its end when it is asked for more.
        if draft.throws.made and not self._is_last_bar:
            # That was one of the rehearsals.
            self._left, self._is_last_bar = self._most - 1, True
            self._bar = _bar(len(lines) * self._left, f"{self._name}, rehearsing")

    def close(self) -> None:
        self._bar.close()
        self._left, self._is_last_bar = 0, True


def _bar(steps: int, label: str) -> Generator[int, None, None]:
    yield from with_progress(range(steps), label)

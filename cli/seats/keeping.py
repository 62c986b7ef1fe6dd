"""Calls and offers outlast a restart, and the web table and Discord see the same ones."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve
from cattrs import BaseValidationError
from cattrs.preconf.json import make_converter

from cli.home import campaign_file, replace_private
from cli.seats.calls import CallsAndOffers
from ledger.errors import Refusal
from ledger.replay.history import History

_converter = make_converter()


class KeptCalls:
    def __init__(self, identity: str) -> None:
        self._path = campaign_file("calls", identity, ".json")

    @contextmanager
    def open(self, history: History) -> Iterator[CallsAndOffers]:
        """As they stand in this history. What the block changes is kept."""
        said = self.read(history)
        before = _converter.dumps(said)
        yield said
        if _converter.dumps(said) != before:
            replace_private(self._path, _converter.dumps(said))

    def read(self, history: History) -> CallsAndOffers:
        try:
            said = _converter.loads(self._path.read_bytes() or "{}", CallsAndOffers)
        except (ValueError, OSError, BaseValidationError, Refusal):  # They can be said again.
            said = CallsAndOffers()
        was = evolve(said, calls=dict(said.calls), deaths=dict(said.deaths))
        said.lapse(history)
        if evolve(was, head=said.head) != said:  # What has lapsed must not return with an undo.
            replace_private(self._path, _converter.dumps(said))
        return said

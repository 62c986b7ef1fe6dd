"""The shared table, which the web table and Discord are two faces of. Start at `service`."""

from cli.seats.calls import PendingCalls
from cli.seats.permissions import permit
from cli.seats.seat import Forbidden, Seat

__all__ = ["Forbidden", "PendingCalls", "Seat", "permit"]

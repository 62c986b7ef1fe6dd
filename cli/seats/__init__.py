"""The shared table, which the web table and Discord are two faces of. Start at `service`."""

from cli.seats.calls import CallsAndOffers
from cli.seats.permissions import permit
from cli.seats.seat import Forbidden, Seat

__all__ = ["CallsAndOffers", "Forbidden", "Seat", "permit"]

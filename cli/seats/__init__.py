"""Who may do what at a shared table, and what is said there. The web table and Discord share it."""

from cli.seats.calls import Call, CallsAndOffers, DeathCall
from cli.seats.keeping import KeptCalls
from cli.seats.permissions import permit
from cli.seats.seat import Forbidden, Seat

__all__ = ["Call", "CallsAndOffers", "DeathCall", "Forbidden", "KeptCalls", "Seat", "permit"]

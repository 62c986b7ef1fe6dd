"""What is said at the table but is no event: calls for a roll, offers of help, invitations."""

from collections.abc import Callable

from cli.output import Line
from cli.web.forms import Fields
from cli.web.hall import Call, Hall
from cli.web.links import Seat
from cli.web.moves import Forbidden, number_in, own_character
from ledger.commands.turn import find_actor
from ledger.rules.fate import allows_target, wrong_target
from ledger.state import Table
from ledger.text import tidy


def call(hall: Hall, table: Table, seat: Seat, fields: Fields) -> list[Line]:
    """Without a target, the call is withdrawn."""
    _only_the_gm(seat)
    character = find_actor(table, f"@{number_in(fields, 'who')}")
    target = number_in(fields, "target")
    if not target:
        hall.calls.pop(character.number, None)
        return [Line(f"No roll is asked of {character.name}.")]
    if not allows_target(table, target):
        raise wrong_target(table, character.number, target).refusal()
    action = tidy(fields.get("what", ""), "action")
    hall.calls[character.number] = Call(target, action)
    return [Line(f"{character.name} is asked to roll against {target}.")]


def offer(hall: Hall, table: Table, seat: Seat, fields: Fields) -> list[Line]:
    """A helper pays a token, and nobody may spend another player's tokens unasked."""
    helper = own_character(table, seat, number_in(fields, "who"))
    if not number_in(fields, "to"):
        hall.offers.pop(helper.number, None)
        return [Line(f"{helper.name} offers no help.")]
    friend = find_actor(table, f"@{number_in(fields, 'to')}")
    hall.offers[helper.number] = friend.number
    return [Line(f"{helper.name} offers a token for {friend.name}'s next challenge.")]


def invite(hall: Hall, table: Table, seat: Seat, fields: Fields) -> list[Line]:
    _only_the_gm(seat)
    name, renew = fields.get("what", ""), "renew" in fields
    hall.links.invite(name, renew)
    return [Line(f"{name} has a link." + " The old one no longer works." * renew)]


def _only_the_gm(seat: Seat) -> None:
    if not seat.gm:
        raise Forbidden("Only the GM can do that.", "Ask the GM.")


ASIDES: dict[str, Callable[[Hall, Table, Seat, Fields], list[Line]]] = {
    "call": call,
    "offer": offer,
    "invite": invite,
}

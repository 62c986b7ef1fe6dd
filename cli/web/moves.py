"""A posted form as a command, and who may give it."""

from typing import NamedTuple

from cli import registry
from cli.web.forms import Fields
from cli.web.hall import Hall
from cli.web.links import Seat
from ledger.errors import Refusal
from ledger.names import event_number
from ledger.state import Character, Table


class Forbidden(Refusal):
    pass


class Move(NamedTuple):
    arguments: str
    """The fields that fill the command's arguments."""
    player_flags: str | None = None
    """The flags that a player may give. None if the move is the GM's alone."""


MOVES = {
    "join": Move("what", "moment skill archetype"),
    "roll": Move("who what", "target using unaided dice moment result"),
    "challenge": Move("who what", "skill no-gear helper dice result"),
    "rebirth": Move("who", "promote as add-to lose-from pass"),
    "opportunity": Move("who benefit what", ""),
    "dispute": Move("n", "reason"),
    "die": Move("who what"),
    "edit": Move("who"),
    "rest": Move("names"),
    "recover": Move("names"),
    "rule": Move("what value"),
    **dict.fromkeys(("session", "note", "trigger"), Move("what")),
    **dict.fromkeys(("uphold", "undo", "redo", "correct"), Move("n")),
}
PREVIEWED = ("undo", "redo", "correct")
_ABOUT_THE_FORM = ("form", "move", "who", "n", "stamp", "once", "seen")


def number_in(fields: Fields, name: str) -> int:
    """0 if the field is not there."""
    typed = fields.get(name, "").strip().lstrip("@") or "0"
    number = event_number(f"@{typed}")
    if number is None:
        raise Refusal(f'"{typed[:40]}" is not a number.', "Give one such as 12.")
    return number


def command_words(name: str, fields: Fields, seat: Seat) -> list[str]:
    """Values are tied to their flags, and text follows `--`, so that neither can become a flag."""
    move = MOVES.get(name)
    if move is None or (move.player_flags is None and not seat.gm):
        raise Forbidden("That is not a move for this link.", "Ask the GM to do it.")
    parameters = {
        flag.removeprefix("--"): parameter
        for flag, parameter in registry.shape(name).flags.items()
        if flag.startswith("--")
        and (parameter.name == "on" or parameter.name not in registry.SHARED)
    }
    allowed = parameters if seat.gm else (move.player_flags or "").split()
    words = []
    for field, value in fields.multi_items():
        if not value.strip() or field in (*_ABOUT_THE_FORM, *move.arguments.split()):
            continue
        if field not in allowed:
            raise Forbidden(f'This link cannot set "{field[:40]}".', "Load the page again.")
        words.append(f"--{field}" if parameters[field].is_flag else f"--{field}={value}")
    # A forgotten tap must not pass for a roll of no dice, which always misses.
    if name == "roll" and ("using" in fields) == ("unaided" in fields):
        raise Refusal("Which Defining Moments apply?", 'Tap those that do, or "None of them".')
    if name == "rebirth" and fields.get("as", "").strip() and "promote" not in fields:
        cause = "Only a moment that becomes a Defining Moment takes new wording."
        raise Refusal(cause, "Clear the wording, or choose a moment.")
    if name == "join" and not seat.gm:
        words.append(f"--player={seat.name}")
    return [*words, "--", *(each for f in move.arguments.split() for each in _argument(fields, f))]


def own_character(table: Table, seat: Seat, who: int) -> Character:
    character = table.characters.get(who)
    if character is None:
        raise Refusal("That character is not at the table.", "Choose one who is.")
    if not seat.plays(character):
        raise Forbidden(f"{character.name} is not yours to play.", "Ask their player, or the GM.")
    return character


def check_consent(hall: Hall, table: Table, seat: Seat, name: str, fields: Fields) -> None:
    """A player keeps to the GM's call, and spends no token that was not offered."""
    if seat.gm:
        return
    actor = number_in(fields, "who")
    call = hall.calls.get(actor)
    if name == "roll" and call and fields.getlist("target") != [str(call.target)]:
        raise Forbidden(f"The GM has called for target {call.target}.", "Roll against that.")
    for helper in filter(str.strip, fields.getlist("helper")):
        number = event_number(helper) or 0
        if hall.offers.get(number) != actor:
            own_character(table, seat, number)


def unfolded(fields: Fields) -> Fields:
    """Radio buttons share one name, `choice`, so each carries its own field as `field=value`."""
    pairs = fields.multi_items()
    return Fields(
        [_split(value) if field == "choice" else (field, value) for field, value in pairs]
    )


def _split(choice: str) -> tuple[str, str]:
    field, _, value = choice.partition("=")
    return field, value or ("on" if field else "")


def _argument(fields: Fields, field: str) -> list[str]:
    if field in ("who", "n"):
        number = number_in(fields, field)
        return [f"@{number}"] if number else []
    return fields.getlist(field)

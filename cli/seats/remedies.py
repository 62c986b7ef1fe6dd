"""A remedy as text that a button can carry. What comes back is trusted no more than any command."""

import json
from datetime import date
from functools import cache
from typing import Any, get_args

from attrs import evolve, fields_dict
from cattrs import BaseValidationError, Converter
from cattrs.strategies import configure_union_passthrough

from cli.seats.calls import PendingCalls
from cli.seats.permissions import permit
from cli.seats.seat import Forbidden, Seat
from ledger.facade import PLAY_COMMANDS, Batch
from ledger.model.commands import Command, Day, Name, PlayCommand, Remedy
from ledger.model.dice import Dice, DiceSource, entered, highest_only
from ledger.model.errors import Refusal
from ledger.model.outcomes import Choice
from ledger.play.moments.commands import RebirthChoice, Using, rebirth_choice
from ledger.play.party.commands import Join, Start
from ledger.replay.history import History
from ledger.rulings.commands import AnyRuling, Correct, Move, Redo, Undo
from ledger.sealing.commands import Seal

# A merge names a file and a start makes one.
_CARRIED = {
    kind.__name__: kind
    for kind in (*PLAY_COMMANDS, *get_args(AnyRuling), Seal)
    if kind is not Start
}
_LARGEST_NUMBER = 10**15
_FILLED_IN_BY_NUMBERS = {"dice", "gm_dice", "target", "tokens"}
_FILLED_IN_BY_WORDS = {"how", "action", "name", "rename", "moment", "text", "reason"}


def may_use(seat: Seat, remedy: Remedy, history: History, pending: PendingCalls) -> bool:
    command = remedy.command
    if isinstance(command, Join):  # Its name is only a placeholder.
        return False
    if not isinstance(command, Batch) and type(command).__name__ not in _CARRIED:
        return False
    try:
        permit(seat, seat.signed(command), history, pending)
    except Refusal:
        return False
    return True


def packed(remedy: Remedy) -> str:
    """The remedy as JSON, without its label or an author: that is whoever presses the button."""
    command = remedy.command
    if isinstance(command, Batch) and not callable(command.commands):
        steps = command.commands
    else:
        steps = (command,)
    data = [
        (type(step).__name__, _converter().unstructure(evolve(step, by=None))) for step in steps
    ]
    return json.dumps([remedy.needs, data], separators=(",", ":"))


def unpacked(text: str) -> Remedy:
    try:
        needs, data = json.loads(text, parse_int=_number)
        steps: list[Command] = [
            _converter().structure(fields, _CARRIED[kind]) for kind, fields in data
        ]
        command = steps[0] if len(steps) == 1 else Batch(steps)
        unsigned = all(step.by is None for step in steps)
        if steps and unsigned and (needs == "" or _can_fill_in(command, needs)):
            return Remedy("", command, needs)
    except (BaseValidationError, ValueError, TypeError, LookupError, RecursionError):
        pass
    raise Forbidden("That button is not one of this table's.", "Load the page again.")


def _can_fill_in(command: Command, field: str) -> bool:
    typeable = field in _FILLED_IN_BY_NUMBERS | _FILLED_IN_BY_WORDS
    return typeable and field in fields_dict(type(command))


def _number(digits: str) -> int:
    if not -_LARGEST_NUMBER <= int(digits) < _LARGEST_NUMBER:
        raise ValueError(digits)
    return int(digits)


@cache
def _converter() -> Converter:
    converter = Converter(omit_if_default=True, forbid_extra_keys=True)
    configure_union_passthrough(Name | bool | None, converter)

    # No button can claim that the product rolled. A correction knows old dice by their faces.
    @converter.register_unstructure_hook
    def write_dice(dice: Dice) -> object:
        return dice.highest if dice.source is DiceSource.HIGHEST else dice.faces

    @converter.register_structure_hook
    def read_dice(faces: Any, _: object) -> Dice:
        return highest_only(int(faces)) if isinstance(faces, int) else entered(map(int, faces))

    def read_day(text: Any, _: object) -> str:
        """A correction may leave it empty."""
        return "" if text == "" else date.fromisoformat(text).isoformat()

    def write_choice(choice: RebirthChoice | None) -> object:
        if choice is None:
            return None
        return [choice.KIND, getattr(choice, "subject", None), getattr(choice, "text", "")]

    def read_choice(data: Any, _: object) -> RebirthChoice | None:
        shape: Any = tuple[Choice, Name | None, str]
        return None if data is None else rebirth_choice(*converter.structure(data, shape))

    def read_using(data: Any, _: object) -> Using | None:
        if data is None:
            return None
        if data == "all":
            return "all"
        return converter.structure(data, tuple[Name, ...])

    converter.register_structure_hook(Day, read_day)
    converter.register_unstructure_hook(RebirthChoice | None, write_choice)
    # By predicate, since the passthrough would come before a hook that is registered by type.
    converter.register_structure_hook_func(lambda to: to == RebirthChoice | None, read_choice)
    converter.register_structure_hook_func(lambda to: to == Using | None, read_using)
    return converter


def always_previewed(command: Command) -> bool:
    """Whatever changes the past is read before it is stored."""
    revises = isinstance(command, Undo | Redo | Correct | Move)
    late = isinstance(command, PlayCommand) and command.late
    return revises or late or isinstance(command, Batch)

"""Filling in a form. What goes into a field is a text, a list, or a function of the `Turn`."""

from random import Random
from typing import NamedTuple

from ledger.play.moments.rules.death import death_dice
from tests.support.evening.forms import Form
from tests.support.evening.places import OPENED_AT, Place


class Turn(NamedTuple):
    place: Place
    form: Form
    chance: Random
    words: str
    """No other turn has them, so they show which turn an event came from."""


def fill(turn, wanted):
    """The values to enter, by name: those `wanted`, and whatever else the form insists on."""
    typed = {}
    for control in turn.form.controls:
        chosen = any(each.checked for each in turn.form.named(control.name))
        if control.type == "radio" and not chosen:
            typed[control.name] = [any_of(control.name)(turn)]
        elif control.type == "text" and (control.required or control.name == "reason"):
            typed[control.name] = [turn.words]
    for name, value in wanted.items():
        if [each.type for each in turn.form.named(name)] == ["hidden"]:
            continue  # Such as the target that the GM has called for.
        entered = value(turn) if callable(value) else value
        if entered:
            assert turn.form.named(name), f"The form {turn.form.id} has no field {name}."
        typed[name] = entered if isinstance(entered, list) else [entered]
    return typed


def words(turn):
    return turn.words


def a_word(turn):
    return turn.words.replace(" ", "")


def any_of(name):
    return lambda turn: turn.chance.choice(turn.form.values(name))


def first_of(name):
    return lambda turn: turn.form.values(name)[0]


def all_of(name):
    return lambda turn: turn.form.values(name)


def between(lowest, highest):
    return lambda turn: str(turn.chance.randint(lowest, highest))


def _faces(turn, count, highest=6):
    return "".join(str(turn.chance.randint(1, highest)) for _ in range(count))


def whole_pool(highest=6):
    return lambda turn: _faces(turn, turn.place.character.dice, highest)


def dice_against_death(turn):
    count, _ = death_dice(turn.place.character)
    return _faces(turn, count) or []


def other_dice(turn):
    return _faces(turn, len(turn.form.values("dice")[0].split()))


def earlier_event(turn):
    return str(max(turn.place.event - turn.chance.randint(2, 6), OPENED_AT))


def any_friend(turn):
    return turn.chance.choice([each for each in turn.form.values("to") if each != "0"])

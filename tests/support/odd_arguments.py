"""Every argument of the Python API, found by itself, and a call in which it matters."""

import inspect
import shutil
from datetime import date, datetime
from decimal import Decimal
from enum import IntEnum, StrEnum
from functools import partial
from pathlib import Path

import attrs

import ledger
import projections
from ledger import (
    AddTo,
    Batch,
    BeginSession,
    Campaign,
    Challenge,
    Correct,
    Die,
    Dispute,
    Join,
    LoseFrom,
    Note,
    Promote,
    Rebirth,
    Roll,
    SetTrigger,
    Undo,
)


class Array(list):
    """Like NumPy's, it is neither true nor false."""

    def __bool__(self):
        raise ValueError("The truth value of an array is ambiguous.")


Five = IntEnum("Five", {"FIVE": 5})
Word = StrEnum("Word", {"WREN": "Wren"})
ODD = [
    *(None, True, False, 0, 1, -1, 3, 5, 10**30, 3.0, 2.5, float("nan"), Decimal(3), Five.FIVE),
    *("", "3", "yes", "no", "last", "Wren", Word.WREN, b"Wren", Path("Wren")),
    *("2026-09-03", date(2026, 9, 3), datetime(2026, 9, 3, 20)),
    *([], [3], ["Wren"], [None], [2.5], [2, "a"], [["Old", 2]], [("Old", "miss")], [("Old",)]),
    *({}, {"Old": 2}, {3}, range(3, 4), object(), Note, Note("Rain"), Promote(3)),
]

STORY = [
    Join("Wren", moment="Cut the rope", skills=["rope"]),  # @2
    Roll("Wren", "Leapt", 5, dice=[2]),
    Join("Bo", moment="Sang", skills=["song"], defining=[("Old", 2)], gathered=[("Ran", "miss")]),
    Challenge("Wren", "Climbed", dice=[1, 1]),  # @8
    BeginSession("One"),
    SetTrigger("meal", 1),
    Note("Rain"),
    Die("Bo", "Fell", dice=[1, 1, 1], gm_dice=[6], story=True),  # @12
    Challenge("Wren", "Swung", skills=["rope"], dice=[6]),
    Dispute(3, "Cocked"),
    Roll("Wren", "Ran", 4, dice=[4]),
    Correct(6, value="3"),
    Note("Hail"),
    Undo(),
]
REQUIRED = {
    "character": "Wren",
    "characters": ["Wren"],
    "name": "tokens",
    "value": "3",
    "tokens": 1,
    "event": 3,
    "events": [3],
    "number": 3,
    "subject": 7,
    "commands": [Note("Wind")],
    "command": Note("Wind"),
    "other": "other.db",
    "ledger": "test.db",
    "path": "other.db",
}
HELPFUL = {
    "Roll": {"target": 4},
    "Edit": {"player": "Ada"},
    "Rest": {"characters": ["Wren"]},
    "Join": {"moment": "Born"},
    "Die": {"story": True},
    "Rebirth": {"character": "Bo", "choice": Promote(7)},
    "TakeOpportunity": {"benefit": "effect"},
    "Recover": {"trigger": "meal"},
    "Move": {"after": 11},
    "Correct": {"text": "Ran"},
    "create": {"path": "new.db"},
}


def start(folder):
    """Makes test.db, in which every command has something to do, and other.db, its copy."""
    with Campaign.create(folder / "test.db", "Test", by="Noor") as campaign:
        campaign.execute(Batch(STORY), confirmed=True)
    shutil.copy(folder / "test.db", folder / "other.db")


def calls(campaign):
    """Each public callable's name, itself, and what makes its answer count."""
    history = campaign.history()
    for name in ledger.__all__:
        thing = getattr(ledger, name)
        if thing in (Promote, AddTo, LoseFrom):
            yield name, thing, lambda choice: campaign.preview(Rebirth("Bo", choice))
        elif attrs.has(thing) and ledger.Command in thing.__mro__[1:]:
            yield name, thing, campaign.preview
    for name in ("create", "open"):
        yield name, getattr(Campaign, name), _play_once
    for name in ("execute", "preview", "confirm"):
        yield name, getattr(campaign, name), _as_it_is
    yield "at", history.at, projections.party
    for name in projections.__all__:
        if inspect.isfunction(thing := getattr(projections, name)):
            yield name, thing, _as_it_is


def arguments(campaign):
    """Each callable's name, an argument's name, and a function that tries a value for it."""
    usual = REQUIRED | {"history": campaign.history(), "result": campaign.preview(Note("Wind"))}
    for name, thing, use in calls(campaign):
        parameters = inspect.signature(thing).parameters
        needed = [key for key, each in parameters.items() if each.default is each.empty]
        given = {key: usual.get(key, "Text") for key in needed} | HELPFUL.get(name, {})
        for key in parameters:
            yield name, key, partial(_attempt, thing, use, given, key)


def _attempt(thing, use, given, key, value):
    given = given | {key: value}
    if thing.__name__ == "deaths":
        return thing(given["history"], value if key == "characters" else "Wren")
    return use(thing(**given))


def _play_once(campaign):
    with campaign:
        return campaign.preview(Batch([Join("Cy", moment="Born"), Roll("Cy", "Ran", 4)]))


def _as_it_is(answer):
    return answer

"""The Python API as it is now, in the form of tests/released/api.json."""

import inspect

import attrs

import ledger
import projections

MEMBERS = {
    "Campaign": "create open execute preview confirm history close path",
    "History": "at",
    "Remedy": "filled",
    "Stored": "command number outcome history",
    "NeedsConfirmation": "command number outcome history hides_dice",
}
MADE_BY_US = {*MEMBERS, "Refusal", "Damage"} - {"Remedy"}
INTERNAL = {"self", "seen", "precondition"}


def parameters(thing):
    """Those that may be given by position are in order. The others each get a key of their own."""
    found = inspect.signature(thing).parameters.values() if callable(thing) else ()
    return [each for each in found if each.name not in INTERNAL]


def surface():
    things = {n: getattr(p, n) for p in (ledger, projections) for n in p.__all__}
    for name, members in MEMBERS.items():
        things |= {f"{name}.{each}": getattr(things[name], each) for each in members.split()}
    offered = {}
    for name, thing in things.items():
        found = [] if name in MADE_BY_US else parameters(thing)
        read_only = name in projections.__all__ and attrs.has(thing)
        named = [each for each in found if read_only or each.kind is each.KEYWORD_ONLY]
        offered[name] = " ".join(each.name for each in found if each not in named)
        offered |= {f"{name}({each.name})": "" for each in named}
    return offered

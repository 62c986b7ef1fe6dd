"""When a ruling takes a death away, the table's three choices, each with what it costs."""

from attrs import evolve

from ledger.facade import Batch, tried
from ledger.model.commands import Command, Remedy
from ledger.model.mismatch import MismatchKind
from ledger.model.text import count, dice_count, series
from ledger.play.moments.events import CharacterDied
from ledger.replay.change import Change
from ledger.replay.lookup import current_event
from ledger.rulings.commands import Correct, Undo
from ledger.rulings.events import PlayCorrected, PlayUndone

SHOWN = " (as above)"


def death_choices(command: Command, change: Change) -> list[Remedy]:
    """Each is tried out. The one that was asked for is among them."""
    ruling, before = change.main, change.before
    if not (isinstance(command, Undo | Correct) and isinstance(ruling, PlayUndone | PlayCorrected)):
        return []
    fallen = ((number, current_event(before, number)) for number in change.falls)
    deaths = {
        number: death.character
        for number, death in fallen
        if isinstance(death, CharacterDied) and death.character in change.after.table.characters
    }
    if not deaths:
        return []
    # Pinned, since "last" would mean something else once the death has been corrected.
    asked = evolve(command, event=ruling.targets[0])
    asked = evolve(asked, character=None) if isinstance(asked, Undo) else asked
    plain = evolve(asked, keep_rebirth=False)
    ways: dict[str, Command] = {
        "Let it all fall": plain,
        "Keep the rebirth": evolve(asked, keep_rebirth=True),
    }
    if deaths.keys().isdisjoint(ruling.targets):
        by_story = [
            Correct(number, story=True, by=command.by, reason=command.reason) for number in deaths
        ]
        ways["Keep the death, as a death by story"] = Batch([*by_story, plain])
    trials = {name: change if way == asked else tried(before, way) for name, way in ways.items()}
    return [
        Remedy(
            f"{name}{SHOWN * (trial is change)}. {_cost(trial, set(deaths.values()))}",
            ways[name],
        )
        for name, trial in trials.items()
        if trial
    ]


def _cost(change: Change, characters: set[int]) -> str:
    table, loosened = change.after.table, change.loosened
    sheets = (table.characters[number] for number in sorted(characters))
    held = "; ".join(
        f"{c.name} has {count(c.deaths, 'death')} and {dice_count(c.dice)}" for c in sheets
    )
    choices = sum(any(m.kind is MismatchKind.CHOICE for m in table.mismatches[n]) for n in loosened)
    left = [count(len(loosened), "loose end") if loosened else "no loose end"]
    left += [f"{count(choices, 'rebirth')} to choose again"] * bool(choices)
    return f"{held}, with {series(left)}"

"""How a change leaves each sheet different, line by line."""

from typing import NamedTuple

from attrs import frozen

from ledger.model.state import Table
from ledger.model.text import count, dice_count, series
from ledger.replay.change import Change
from projections.sheets import Sheet, sheets


@frozen
class SheetChange:
    name: str
    before: Sheet | None
    after: Sheet | None
    differences: list[str]


class _SheetLine(NamedTuple):
    label: str
    value: str


def sheet_changes(change: Change) -> list[SheetChange]:
    old, new = change.before.table, change.after.table
    changes = []
    for number, character in (old.characters | new.characters).items():
        if old.characters.get(number) == new.characters.get(number):
            continue
        before, after = _sheet(old, number), _sheet(new, number)
        if differences := _differences(before, after):
            changes.append(SheetChange(character.name, before, after, differences))
    return changes


def _sheet(table: Table, number: int) -> Sheet | None:
    character = table.characters.get(number)
    return sheets(table, [character])[0] if character else None


def _differences(before: Sheet | None, after: Sheet | None) -> list[str]:
    if before is None:
        return ["joins the campaign"]
    if after is None:
        return ["leaves the campaign"]
    old, new = _lines(before), _lines(after)
    differences = []
    for key, line in (old | new).items():
        was = old[key].value if key in old else "none"
        now = new[key].value if key in new else "gone"
        if isinstance(key, int) and key not in old:
            differences.append(f"{line.label}: a new Defining Moment, with {now}")
        elif was != now:
            differences.append(f"{line.label}: {was} → {now}")
    for key, line in old.items():
        if key in new and line.label != new[key].label:
            differences.append(f"{line.label} → {new[key].label}")
    if len(before.moments) == len(after.moments):
        differences += [
            f'moment: "{one.text}" ({one.outcome}) → "{other.text}" ({other.outcome})'
            for one, other in zip(before.moments, after.moments, strict=True)
            if one != other
        ]
    return differences


def _lines(sheet: Sheet) -> dict[str | int, _SheetLine]:
    """By label, or for a Defining Moment by number, since it can be reworded."""
    values = {
        "name": sheet.name,
        "player": sheet.player or "nobody",
        "state": ("alive" if sheet.alive else "dead") + (", retired" if sheet.retired else ""),
        "deaths": str(sheet.deaths),
        "dice": str(sheet.dice),
        "gathered moments": str(len(sheet.moments)),
        "purse": "none" if sheet.tokens is None else count(sheet.tokens, "token"),
        "skills": series(sheet.skills) or "none",
        "archetype": sheet.archetype or "none",
        "open opportunities": str(len(sheet.opportunities)),
    }
    lines: dict[str | int, _SheetLine] = {
        label: _SheetLine(label, value) for label, value in values.items()
    }
    for held in sheet.defining_moments:
        lines[held.number] = _SheetLine(f'"{held.text}"', dice_count(held.dice))
    return lines

"""A character whose joining was undone, and who joined again, has another number."""

from collections import defaultdict

from ledger.model.text import comparable
from ledger.play.party.events import SheetEdited
from ledger.replay.history import History
from ledger.replay.lookup import character_name


def rejoined(history: History, characters: set[int]) -> dict[int, int]:
    """One number for each, which is shared by those who are one character, going by their names."""
    standing = history.table.characters
    same_as = {number: number for number in sorted(characters & standing.keys())}
    if gone := sorted(characters - standing.keys()):
        names = _names_held(history, characters)
        for number in gone:
            namesakes = (same_as[each] for each in same_as if names[each] & names[number])
            same_as[number] = next(namesakes, number)
    return same_as


def _names_held(history: History, characters: set[int]) -> dict[int, set[str]]:
    names = defaultdict(list)
    for number in characters:
        names[number].append(character_name(history, number))
        if sheet := history.table.characters.get(number):
            names[number] += sheet.former_names
    # Whoever is gone has no sheet, and their renamings fell with them.
    for entry in filter(None, map(history.store.entry, history.table.left_out)):
        edit = history.current(entry).event
        if isinstance(edit, SheetEdited) and edit.name:
            names[edit.character].append(edit.name)
    return {number: set(map(comparable, held)) for number, held in names.items()}

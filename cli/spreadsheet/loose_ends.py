"""Exporting play that an import would refuse: a loose end, or a rebirth kept without its death.

A loose end is written as it stands. It is marked As played where that is enough, and otherwise
stands between rows that lift the rule in its way and put it back.
"""

from collections.abc import Iterator
from typing import Any

from cli.spreadsheet.kinds.kind import Cells, ExportPoint, RowKind
from cli.spreadsheet.kinds.moments import KEEP, ROLL, death_row
from cli.spreadsheet.kinds.party import NOTE, edit_row, rule_row
from ledger.model.events import Entry
from ledger.model.house import MOST_SKILLS
from ledger.model.mismatch import Condition, MismatchKind, TooMany
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.play.party.events import CharacterJoined, SheetEdited, cast_of
from ledger.play.tokens.events import ChallengeFaced
from ledger.replay.lookup import current_event, moment_of
from projections.wording.events import describe

_ENOUGH_TOKENS = 3
_AS_PLAYED: Cells = {"As played": "yes"}


def importable(
    point: ExportPoint, entry: Entry, kind: RowKind[Any], rows: list[Cells]
) -> list[Cells]:
    """An event's rows, with whatever an import needs in order to take them."""
    event = entry.event
    if point.mismatches and not isinstance(event, SheetEdited | CharacterJoined):
        rows = list(_as_played(point, entry, kind, rows))
    if isinstance(event, CharacterReborn) and point.number in point.table.kept:
        rows = list(_with_its_death(point, event, rows))
    return _with_house_rules_lifted(point, rows)


def _as_played(
    point: ExportPoint, entry: Entry, kind: RowKind[Any], rows: list[Cells]
) -> Iterator[Cells]:
    event, characters = entry.event, point.table.characters
    cast = [characters[number] for number in cast_of(entry) if number in characters]
    purses = [edit_row(c.name, "tokens", c.tokens) for c in cast if c.tokens is not None]
    outside_the_game = any(each.detail is Condition.NO_DEFINING_MOMENT for each in point.mismatches)
    without_a_purse = isinstance(event, ChallengeFaced) and cast[0].tokens is None
    if outside_the_game or without_a_purse or kind.only_moves_tokens:
        yield {"Kind": NOTE.name, "What": describe(point.history, entry)}
        if not outside_the_game:
            yield from purses
        return
    retired = [] if isinstance(event, CharacterReborn) else [c.name for c in cast if c.retired]
    yield from (edit_row(name, "return") for name in retired)
    if isinstance(event, ChallengeFaced):
        yield edit_row(cast[0].name, "tokens", _ENOUGH_TOKENS)
        skill = None if point.has_mismatch(MismatchKind.SKILL) else rows[0]["Using"]
        yield rows[0] | {"Using": skill, "Helpers": None, "Tokens": None} | _AS_PLAYED
        yield from purses
    elif "As played" in kind.columns:
        yield rows[0] | _AS_PLAYED
    else:
        yield from rows
    yield from (edit_row(name, "retire") for name in retired)


def _with_its_death(
    point: ExportPoint, rebirth: CharacterReborn, rows: list[Cells]
) -> Iterator[Cells]:
    """A kept rebirth as its death, the rebirth, and the ruling that parts them."""
    history, table = point.history, point.table
    keep, death = table.kept[point.number], current_event(history, rebirth.death)
    character = table.characters[rebirth.character]
    who: Cells = {"Character": character.name}
    if character.retired:
        yield edit_row(character.name, "return")
    promoted = moment_of(history, keep.subject) if keep.subject and keep.moment else None
    moment_is_gone = promoted is not None and (
        promoted.number in table.left_out or cast_of(promoted) != rebirth.cast
    )
    if moment_is_gone:  # A throw of no dice is a miss, and brings it back.
        roll = {"Kind": ROLL.name, "What": keep.moment, "Using": "none"}
        yield who | roll | {"Target": table.rules.targets[0]} | _AS_PLAYED
    if isinstance(death, CharacterDied):
        yield who | death_row(death, by_story=not moment_is_gone) | _AS_PLAYED
    yield from rows
    yield who | {"Kind": KEEP.name}
    if character.retired:
        yield edit_row(character.name, "retire")


def _with_house_rules_lifted(point: ExportPoint, rows: list[Cells]) -> list[Cells]:
    lifted = {}
    for mismatch in point.mismatches:
        if mismatch.kind is MismatchKind.TARGET:
            lifted["targets"] = "1-6"
        elif mismatch.kind is MismatchKind.SKILL and isinstance(mismatch.detail, TooMany):
            lifted["skills"] = str(MOST_SKILLS)
    before = [rule_row(name, value) for name, value in lifted.items()]
    after = [rule_row(name, point.table.rules.value(name)) for name in lifted]
    return [*before, *rows, *after]

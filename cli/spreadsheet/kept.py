"""A kept rebirth as rows: its death, the rebirth, and the ruling that parts them."""

from collections.abc import Iterator

from cli.spreadsheet.values import as_dice_cell
from ledger.model.state import Table
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import current_event, moment_of


def with_its_death(
    history: History,
    table: Table,
    number: int,
    rebirth: CharacterReborn,
    rows: list[dict[str, object]],
) -> Iterator[dict[str, object]]:
    keep, death = table.kept[number], current_event(history, rebirth.death)
    character = table.characters[rebirth.character]
    who: dict[str, object] = {"Character": character.name}
    if character.retired:
        yield who | {"Kind": "edit", "Choice": "return"}
    noted = moment_of(history, keep.subject) if keep.subject and keep.moment else None
    gone = noted is not None and (noted.number in table.left_out or cast_of(noted) != rebirth.cast)
    if gone:  # A throw of no dice is a miss, and brings back the moment that is promoted.
        roll = {"Kind": "roll", "What": keep.moment, "Using": "none", "As played": "yes"}
        yield who | roll | {"Target": table.rules.targets[0]}
    if isinstance(death, CharacterDied):
        dice = {"Dice": as_dice_cell(death.dice), "GM dice": as_dice_cell(death.gm_dice)}
        story = {"Story": "" if gone else "yes", "As played": "yes"}
        yield who | {"Kind": "death", "What": death.how} | dice | story
    yield from rows
    yield who | {"Kind": "keep"}
    if character.retired:
        yield who | {"Kind": "edit", "Choice": "retire"}

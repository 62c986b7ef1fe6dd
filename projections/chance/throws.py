"""Every throw that was really made, those that were undone or rolled again included."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.model.dice import Dice, DiceSource
from ledger.model.events import Entry, Throw
from ledger.model.state import Table
from ledger.replay.history import History
from ledger.replay.lookup import current_event
from ledger.rulings.events import PlayCorrected


class Thrown(NamedTuple):
    """One side's dice in one throw."""

    character: int | None
    """None for the GM."""
    player: str
    session: int
    dice: Dice
    fate: str
    """`standing`, `undone` (which takes in fallen) or `rerolled`."""
    play: Throw


def throws(history: History) -> Iterator[Thrown]:
    table = Table()
    for entry in history.replay(table):
        event = entry.event
        if not isinstance(event, Throw):
            continue
        sheet = table.characters.get(event.character) or current_event(history, event.character)
        player, session = getattr(sheet, "player", ""), len(table.sessions)
        fate = "undone" if entry.number in table.left_out else "standing"
        for side in event.sides:
            character, who = (event.character, player) if side == "dice" else (None, "")
            for play in (event, *_replaced(history, entry, side)):
                if play.sides[side].count:
                    yield Thrown(
                        character=character,
                        player=who,
                        session=session,
                        dice=play.sides[side],
                        fate=fate if play is event else "rerolled",
                        play=play,
                    )


def _replaced(history: History, entry: Entry, side: str) -> list[Throw]:
    """The versions of play whose dice were thrown, and then put aside.

    Entered dice that a typed correction replaced were a slip of the pen, not a throw. The
    product's dice were thrown whatever came of them.
    """
    rulings = history.table.corrections.get(entry.number)
    if not rulings:
        return []
    versions = (version.event for version in history.versions(history.entry(entry.number)))
    stored, *later = (version for version in versions if isinstance(version, Throw))
    kept = [stored]
    for number, version in zip(rulings, later, strict=True):
        ruling, dice = history.entry(number).event, version.sides[side]
        if (
            isinstance(ruling, PlayCorrected)
            and ruling.rerolled
            and dice.source is DiceSource.ROLLED
        ):
            kept.append(version)
            continue
        last = kept.pop()
        had = last.sides[side]
        if had != dice and had.source is DiceSource.ROLLED:
            kept.append(last)
        same = [index for index, play in enumerate(kept) if play.sides[side] == dice]
        if same and had != dice:
            del kept[same[-1]]  # Earlier dice were restored: they are still one throw.
        kept.append(version)
    return kept[:-1]

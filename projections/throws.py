"""Every throw that was really made, those that were undone or rolled again included."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.dice import Dice, Source
from ledger.events import Entry
from ledger.events.moments import CharacterDied, FateTempted
from ledger.events.rulings import PlayCorrected
from ledger.events.tokens import ChallengeFaced
from ledger.history import History
from ledger.lookup import current_event
from ledger.state import Table

Thrown = FateTempted | CharacterDied | ChallengeFaced


class Throw(NamedTuple):
    character: int | None
    """None for the GM."""
    player: str
    session: int
    dice: Dice
    fate: str
    """`standing`, `undone` (which takes in fallen) or `rerolled`."""
    play: Thrown


def throws(history: History) -> Iterator[Throw]:
    table = Table()
    for entry in history.replay(table):
        event = entry.event
        if not isinstance(event, Thrown):
            continue
        sheet = table.characters.get(event.character) or current_event(history, event.character)
        player, session = getattr(sheet, "player", ""), len(table.sessions)
        fate = "undone" if entry.number in table.down else "standing"
        for side in ("dice", "gm_dice") if isinstance(event, CharacterDied) else ("dice",):
            character, who = (event.character, player) if side == "dice" else (None, "")
            for play in (event, *_replaced(history, entry, side)):
                if (dice := getattr(play, side)).count:
                    yield Throw(
                        character, who, session, dice, fate if play is event else "rerolled", play
                    )


def _replaced(history: History, entry: Entry, side: str) -> list[Thrown]:
    """The versions of play whose dice were thrown, and then put aside.

    Entered dice that a typed correction replaced were a slip of the pen, not a throw. The
    product's dice were thrown whatever came of them.
    """
    rulings = history.table.corrections.get(entry.number)
    if not rulings:
        return []
    stored, *later = (version.event for version in history.versions(history.entry(entry.number)))
    kept = [stored]
    for number, version in zip(rulings, later, strict=True):
        ruling, dice = history.entry(number).event, getattr(version, side)
        if isinstance(ruling, PlayCorrected) and ruling.rerolled and dice.source is Source.ROLLED:
            kept.append(version)
            continue
        last = kept.pop()
        if getattr(last, side) != dice and getattr(last, side).source is Source.ROLLED:
            kept.append(last)
        same = [index for index, play in enumerate(kept) if getattr(play, side) == dice]
        if same and getattr(last, side) != dice:
            del kept[same[-1]]  # Earlier dice were restored: they are still one throw.
        kept.append(version)
    return [play for play in kept[:-1] if isinstance(play, Thrown)]

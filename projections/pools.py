"""How a character's dice and purse came to be what they are."""

from collections import deque

from attrs import frozen

from ledger.model.commands import Name
from ledger.play.moments.events import CharacterReborn, DefiningMomentBrought
from ledger.play.party.events import CharacterJoined, SheetEdited
from ledger.replay.history import History
from projections.replaying import following
from projections.sheets import HeldDice, held_dice
from projections.wording.events import describe


@frozen
class PoolPoint:
    number: int
    dice: int
    change: int
    reason: str
    defining_moments: list[HeldDice]


@frozen
class PursePoint:
    number: int
    tokens: int
    change: int
    reason: str


@frozen
class Provenance:
    """The event that gave each die and each token on a sheet."""

    dice: dict[int, list[int]]
    """By Defining Moment."""
    tokens: list[int]
    reasons: dict[int, str]


def pool(history: History, character: Name) -> list[PoolPoint]:
    """One point for joining the game, paper sheet included, and one for each rebirth."""
    points: list[PoolPoint] = []
    for entry, sheet in following(history, character):
        event, number = entry.event, entry.number
        if isinstance(event, DefiningMomentBrought):
            joining = points.pop()
            number, reason = joining.number, joining.reason
        elif isinstance(event, SheetEdited) and event.moment and len(points) == 1:
            if points[0].defining_moments:
                continue
            points.pop()
            reason = describe(history, entry)
        elif isinstance(event, CharacterJoined | CharacterReborn):
            reason = describe(history, entry)
        else:
            continue
        change = sheet.dice - (points[-1].dice if points else 0)
        points.append(PoolPoint(number, sheet.dice, change, reason, held_dice(sheet)))
    return points


def purse(history: History, character: Name) -> list[PursePoint]:
    points: list[PursePoint] = []
    for entry, sheet in following(history, character):
        before = points[-1].tokens if points else None
        if sheet.tokens is not None and sheet.tokens != before:
            change = sheet.tokens - (before or 0)
            points.append(PursePoint(entry.number, sheet.tokens, change, describe(history, entry)))
    return points


def provenance(history: History, character: Name) -> Provenance:
    """Tokens are spent oldest first, and a Defining Moment loses its newest die first."""
    dice: dict[int, list[int]] = {}
    tokens: deque[int] = deque()
    for entry, sheet in following(history, character):
        for number, defining in sheet.defining.items():
            givers = dice.setdefault(number, [])
            givers += [entry.number] * (defining.dice - len(givers))
            del givers[defining.dice :]
        tokens += [entry.number] * ((sheet.tokens or 0) - len(tokens))
        while len(tokens) > (sheet.tokens or 0):
            tokens.popleft()
    givers = sorted({*tokens, *(number for each in dice.values() for number in each)})
    reasons = {n: describe(history, history.current(history.entry(n))) for n in givers}
    return Provenance(dice, list(tokens), reasons)

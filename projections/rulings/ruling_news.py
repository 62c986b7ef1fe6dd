"""The latest rulings in play's words, and whose characters they changed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.model.events import Entry, Part, Play, Revision
from ledger.model.text import person
from ledger.play.kinds import turned
from ledger.play.party.events import CharacterJoined, NoteWritten, cast_of
from ledger.replay.history import History
from ledger.replay.lookup import current_event
from ledger.rulings.events import PlayCorrected, PlayMoved, PlayRedone, PlayUndone, PlayUpheld
from projections.rulings.fates import Fates
from projections.stories.tracing import only_rewords

MOST_READ = 200
"""Of one ruling's targets, the latest. An undo can name thousands, and every page has news."""


class RulingNews(NamedTuple):
    ruling: int
    player: str
    """As `person` gives it."""
    plays: tuple[int, ...]
    text: str


def ruling_news(history: History, after: int) -> Iterator[RulingNews]:
    """Of the rulings later than event `after` that have not been overturned, the latest first."""
    fates = Fates(history)
    settled: set[int] = set()
    for ruling in reversed(list(history.store.entries(max(after, 0), history.head))):
        if not isinstance(ruling.event, Revision) or only_rewords(history, ruling):
            continue
        by_player = defaultdict(list)
        for play in _targets(history, ruling):
            if play.number not in settled and not isinstance(play.event, NoteWritten):
                for player in _players(history, ruling, play):
                    by_player[player].append(play)
        for player, plays in by_player.items():
            if text := _told(fates, ruling, plays):
                yield RulingNews(ruling.number, player, tuple(p.number for p in plays), text)
        if _overturns(history, ruling):
            settled.update(ruling.event.targets)


def latest_ruling(history: History) -> str:
    """What the last command ruled, in a few words. Empty if it was no such ruling."""
    ruling = history.entry(history.entry(history.head).command)
    plays = _targets(history, ruling)
    return _told(Fates(history, quoting=False), ruling, plays) if plays else ""


def _targets(history: History, ruling: Entry) -> list[Entry]:
    """Without their moments, and without those that do not stand as this ruling left them."""
    if isinstance(ruling.event, Play):
        return []
    undoes, left_out = isinstance(ruling.event, PlayUndone), history.table.left_out
    # A forged ruling may name an event that is not there.
    named = (n for n in ruling.event.targets[-MOST_READ:] if 0 < n < ruling.number)
    numbers = [n for n in named if (n in left_out) == undoes]
    plays = [history.current(history.entry(number)) for number in numbers]
    wholes = [each for each in plays if not isinstance(each.event, Part)]
    # A correction's command goes on to correct the roll's moment, which is no more news.
    return wholes if wholes or ruling.command != ruling.number else plays


def _players(history: History, ruling: Entry, play: Entry) -> list[str]:
    """A correction may have taken the play from someone, or taken a helper out of it."""
    is_corrected = isinstance(ruling.event, PlayCorrected)
    versions = history.around(ruling.number, play.number) if is_corrected else (play,)
    cast = {character for each in versions for character in cast_of(each)}
    return sorted({person(_player_of(history, character)) for character in cast} - {""})


def _player_of(history: History, character: int) -> str:
    if sheet := history.table.characters.get(character):
        return sheet.player
    joining = current_event(history, character)  # It has been undone.
    return joining.player if isinstance(joining, CharacterJoined) else ""


def _overturns(history: History, ruling: Entry) -> bool:
    """Does it make old news of the earlier rulings on its targets?"""
    if isinstance(ruling.event, PlayCorrected) and _targets(history, ruling):
        before, after = history.around(ruling.number, ruling.event.target)
        return turned(before.event, after.event)
    return isinstance(ruling.event, PlayUndone | PlayRedone)


def _told(fates: Fates, ruling: Entry, plays: Sequence[Entry]) -> str:
    match ruling.event:
        case PlayUndone():
            return fates.gone(plays)
        case PlayRedone():
            return fates.back(plays, ruling.number)
        case PlayCorrected(target=target):
            return fates.corrected(fates.history.around(ruling.number, target)[0], ruling)
        case PlayMoved():
            return fates.moved(plays)
        case PlayUpheld():
            return fates.standing(plays)
    return ""

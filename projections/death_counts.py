"""Death counts, with causes and what each death brought."""

from collections import Counter, defaultdict

from attrs import frozen

from ledger.model.commands import Name
from ledger.model.outcomes import DeathOutcome
from ledger.model.state import Table
from ledger.play.moments.events import CharacterDied
from ledger.play.moments.rules.death import judge_death
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from projections.replaying import standing


@frozen
class Cause:
    number: int
    how: str
    outcome: str
    story: bool
    session: int | None


@frozen
class DeathCount:
    name: str
    deaths: int
    brought_in: int
    """Deaths from a paper sheet, of which only the count is known."""
    gains: int
    ties: int
    losses: int
    retired: bool
    causes: list[Cause]


def deaths(history: History, *characters: Name) -> list[DeathCount]:
    """Of the characters named, or of everyone."""
    named = [find_character(history.table, name).number for name in characters]
    table = Table()
    causes: dict[int, list[Cause]] = defaultdict(list)
    for entry in standing(history, table):
        if isinstance(died := entry.event, CharacterDied):
            outcome = judge_death(died.dice, died.gm_dice)
            session = len(table.sessions) or None
            cause = Cause(entry.number, died.how, outcome, died.miss is None, session)
            causes[died.character].append(cause)
    counts = []
    for number in named or table.characters:
        character, own = table.characters[number], causes[number]
        outcomes = Counter(cause.outcome for cause in own)
        counts.append(
            DeathCount(
                name=character.name,
                deaths=character.deaths,
                brought_in=character.deaths - len(own),
                gains=outcomes[DeathOutcome.GAIN],
                ties=outcomes[DeathOutcome.TIE],
                losses=outcomes[DeathOutcome.LOSE],
                retired=character.retired,
                causes=own,
            )
        )
    return counts

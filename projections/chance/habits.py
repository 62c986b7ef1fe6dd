"""How a real table plays Defining Moments, as the simulator's habits."""

from collections import Counter

from ledger.model.outcomes import Choice
from ledger.model.state import Table
from ledger.play.moments.events import CharacterDied, CharacterReborn, FateTempted
from ledger.play.moments.rules.death import killing_miss
from ledger.play.moments.rules.fate import pool_of
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.replay.history import History
from ledger.simulation.careers import Habits
from projections.replaying import standing


def habits(history: History) -> tuple[Habits, int]:
    """With the number of rolls behind them. What the table has never done keeps its default."""
    table, seen = Table(), Counter[str]()
    targets: Counter[int] = Counter()
    for entry in standing(history, table):
        match event := entry.event:
            case FateTempted():
                character = table.characters[event.character]
                targets[event.target] += 1
                seen["misses"] += killing_miss(character) is not None
                seen["held"] += character.dice
                seen["drawn"] += pool_of(character, event.using)
            case CharacterDied():
                seen["kills"] += event.miss is not None
                possible = rebirth_options(table, table.characters[event.character])
                seen["chances"] += any(each.choice is Choice.PROMOTE for each in possible)
            case CharacterReborn():
                seen["promotions"] += event.choice is Choice.PROMOTE
    usual = Habits()

    def share(part: str, whole: str, default: float) -> float:
        return min(seen[part] / seen[whole], 1.0) if seen[whole] else default

    return Habits(
        lethality=share("kills", "misses", usual.lethality),
        targets=tuple(sorted(targets)) or usual.targets,
        weights=tuple(targets[target] for target in sorted(targets)) or None,
        relevance=share("drawn", "held", usual.relevance),
        promote=share("promotions", "chances", usual.promote),
    ), targets.total()

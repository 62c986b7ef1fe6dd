"""Read-only views of a `History`, one to a module. None holds a rule: they watch the one fold.

The names below are the public API, and docs/python.md describes them. The modules are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ledger.model.arguments import checked

if TYPE_CHECKING:
    from projections.auditing.audits import audit
    from projections.auditing.report import Audit
    from projections.copies.comparisons import Comparison, compare
    from projections.death_counts import DeathCount, deaths
    from projections.pools import PoolPoint, PursePoint, pool, purse
    from projections.rulings.consequences import Consequences, consequences
    from projections.rulings.questions import Question, unsettled
    from projections.sheets import Sheet, party, sheet
    from projections.stories.chronicles import Chronicle, chronicle
    from projections.stories.timelines import Timeline, timeline

__all__ = [
    "Audit",
    "Chronicle",
    "Comparison",
    "Consequences",
    "DeathCount",
    "PoolPoint",
    "PursePoint",
    "Question",
    "Sheet",
    "Timeline",
    "audit",
    "chronicle",
    "compare",
    "consequences",
    "deaths",
    "party",
    "pool",
    "purse",
    "sheet",
    "timeline",
    "unsettled",
]

_MODULES = (
    "sheets",
    "death_counts",
    "pools",
    "rulings.consequences",
    "stories.timelines",
    "stories.chronicles",
    "auditing.audits",
    "auditing.report",
    "rulings.questions",
    "copies.comparisons",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imported on first use, since a command's start-up is nearly all imports."""
        if name in __all__:
            for module in _MODULES:
                if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                    globals()[name] = found if isinstance(found, type) else _public(found)
                    return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def _public(projection):
        """A program's arguments are checked. Our own calls, which mypy has checked, are not."""
        public = checked(projection)
        public.__module__ = __name__  # Where pickle must find it.
        return public

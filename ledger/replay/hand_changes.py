"""What each hand change replaced. The fold notes it, so that telling it later needs no replay."""

from ledger.model.house import MEANINGS
from ledger.model.state import Character, Replaced, Table, Trigger
from ledger.model.text import comparable, count, series
from ledger.play.events import Event
from ledger.play.party.events import HouseRuleSet, SheetEdited
from ledger.play.party.rules import skills_after
from ledger.play.tokens.events import TriggerSet

HAND_CHANGES = frozenset({SheetEdited, HouseRuleSet, TriggerSet})


def replaced_by(table: Table, play: Event) -> tuple[Replaced, ...]:
    """Read from the table just before the change."""
    if isinstance(play, SheetEdited) and play.character in table.characters:
        return _on_sheet(table.characters[play.character], play)
    if isinstance(play, HouseRuleSet) and play.name in MEANINGS:
        return (Replaced(play.name, table.rules.value(play.name), play.value),)
    if isinstance(play, TriggerSet):
        name = comparable(play.name)
        old = next((t for t in table.triggers.values() if comparable(t.name) == name), None)
        return (Replaced("trigger", terms_of(old) if old else "", terms_of(play)),)
    return ()


def terms_of(trigger: Trigger | TriggerSet) -> str:
    only = trigger.archetype and f", for the archetype {trigger.archetype} only"
    return f"{count(trigger.tokens, 'token')}{only}"


def _on_sheet(sheet: Character, edit: SheetEdited) -> tuple[Replaced, ...]:
    skills = skills_after(sheet, edit) if edit.add_skills or edit.drop_skills else None
    facts = {
        "name": (sheet.name, edit.name),
        "player": (sheet.player, edit.player),
        "Defining Moment": ("", edit.moment),
        "skills": (sheet.skills, skills),
        "archetype": (sheet.archetype, edit.archetype),
        "tokens": (sheet.tokens, edit.tokens),
        "retired": (sheet.retired, edit.retired),
    }
    return tuple(
        Replaced(fact, _text(old), _text(new))
        for fact, (old, new) in facts.items()
        if new is not None
    )


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return series(value, most=len(value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)

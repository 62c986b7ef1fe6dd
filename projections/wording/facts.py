"""An event's facts in words, which follow from how its class declares them."""

from attrs import frozen

from ledger.model.dice import Dice
from ledger.model.events import CharacterPlay, Entry, Event, Play
from ledger.model.facts import Fact, RefersTo, declared_facts
from ledger.model.text import series
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.replay.history import History
from ledger.replay.lookup import character_name, defining_text
from ledger.rulings.events import PlayCorrected
from projections.wording.dice import as_text, dice_pieces
from projections.wording.rebirths import choice_text, subject_text


@frozen
class Changed:
    fact: str
    before: str
    after: str

    @property
    def text(self) -> str:
        return f"{self.before} → {self.after}"


def fact_label(fact: Fact) -> str:
    return label_of(fact.name)


def label_of(fact_name: str) -> str:
    return fact_name.replace("_", " ")


def fact_text(history: History, event: Event, fact: Fact) -> str:
    """One fact of an event, with the things that it refers to by name."""
    value = getattr(event, fact.name)
    if isinstance(value, Dice):
        return as_text(dice_pieces(value))
    if value is None and isinstance(event, CharacterDied) and fact.name == "miss":
        return "none (a death by story)"
    values = fact.values_in(event)
    return series(_value_text(history, event, fact, each) for each in values) or "none"


def facts_in_words(history: History, play: Play) -> dict[str, str]:
    """By label, those that are not at their defaults."""
    words = {
        fact_label(fact): fact_text(history, play, fact)
        for fact in declared_facts(type(play))
        if getattr(play, fact.name) != fact.default and fact.refers_to is not RefersTo.SUBJECT
    }
    if isinstance(play, CharacterReborn):
        words["choice"] = choice_text(history, play)
    return words


def corrections_made(history: History, correction: Entry) -> list[Changed]:
    """Each fact that a correction changed, with its value before and after."""
    versions = _around(history, correction)
    return _differences(history, *versions) if versions else []


def changes_in_words(history: History, correction: Entry) -> list[Changed]:
    """`corrections_made` as people read it, where a rebirth's choice is one thing."""
    versions = _around(history, correction)
    if versions is None:
        return []
    changes = _differences(history, *versions)
    old, new = (version.event for version in versions)
    if isinstance(old, CharacterReborn) and isinstance(new, CharacterReborn):
        changes = [each for each in changes if each.fact not in ("choice", "subject")]
        if (old.choice, old.subject) != (new.choice, new.subject):
            chosen = Changed("choice", choice_text(history, old), choice_text(history, new))
            changes.insert(0, chosen)
    return changes


def only_marks_as_played(history: History, correction: Entry) -> bool:
    versions = _around(history, correction)
    if versions is None or _differences(history, *versions):
        return False
    was, now = (getattr(version.event, "as_played", False) for version in versions)
    return now and not was


def _around(history: History, correction: Entry) -> tuple[Entry, Entry] | None:
    event = correction.event
    if not isinstance(event, PlayCorrected) or history.store.entry(event.target) is None:
        return None
    if correction.number not in history.table.corrections.get(event.target, ()):
        return None
    return history.around(correction.number, event.target)


def _differences(history: History, before: Entry, after: Entry) -> list[Changed]:
    old, new = before.event, after.event
    changes = [
        Changed(fact_label(fact), fact_text(history, old, fact), fact_text(history, new, fact))
        for fact in differing_facts(old, new)
    ]
    if outcome_of(old) != outcome_of(new):
        changes.append(Changed("outcome", str(outcome_of(old)), str(outcome_of(new))))
    if before.on != after.on:
        changes.append(Changed("day", before.on or "none", after.on or "none"))
    return changes


def differing_facts(old: Event, new: Event) -> list[Fact]:
    """Between two versions of one event. Whether it was kept as played is no part of the story."""
    return [
        fact
        for fact in declared_facts(type(old))
        if fact.name != "as_played" and getattr(old, fact.name) != getattr(new, fact.name)
    ]


def _value_text(history: History, event: Event, fact: Fact, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) and fact.is_reference:
        return _reference_text(history, event, fact, value)
    if type(value) is str:
        return f'"{value}"' if value else "none"
    return str(value)


def _reference_text(history: History, event: Event, fact: Fact, number: int) -> str:
    if fact.refers_to is RefersTo.CHARACTER:
        return character_name(history, number)
    if fact.refers_to is RefersTo.SUBJECT and isinstance(event, CharacterReborn):
        return f'"{subject_text(history, event)}" (@{number})'
    if fact.refers_to is RefersTo.DEFINING_MOMENT and isinstance(event, CharacterPlay):
        return f'"{defining_text(history, event.character, number)}" (@{number})'
    return f"@{number}"

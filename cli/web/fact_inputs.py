"""Each way to show a fact in the correction form.

What can be chosen is what the table had at the event's place, and whatever the event names.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from attrs import evolve, frozen

from cli.web.panel import rebirth_labels, rebirth_value
from ledger.model.dice import DiceSource
from ledger.model.events import CharacterPlay, Event
from ledger.model.outcomes import OUTCOME_WORDS, RollOutcome
from ledger.model.state import Character, Table
from ledger.play.moments.events import CharacterReborn, DefiningMomentBrought, FateTempted
from ledger.play.moments.rules.fate import notes_a_moment
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.party.events import CharacterJoined
from ledger.play.tokens.commands import BENEFITS
from ledger.play.tokens.events import ChallengeFaced
from ledger.replay.history import History
from ledger.replay.lookup import character_name, defining_text, trigger_name
from projections.wording.rebirths import choice_text

MOST_SKILL_LINES = 5


class Input(NamedTuple):
    name: str
    label: str
    kind: Literal["text", "numeric", "radio", "checkbox"]
    values: list[str]
    options: dict[str, str] | None = None
    """Labels, by the value of their radio button or box."""
    hint: str = ""


@frozen(kw_only=True)
class PresentFact:
    name: str
    label: str
    value: Any
    """As `Correct` would state it."""
    play: Event
    table: Table
    history: History

    @property
    def owner(self) -> Character | None:
        if isinstance(self.play, CharacterPlay):
            return self.table.characters.get(self.play.character)
        return None


def text(fact: PresentFact) -> Input:
    return Input(fact.name, fact.label, "text", [str(fact.value)])


def number(fact: PresentFact) -> Input:
    return Input(
        fact.name, fact.label, "numeric", ["" if fact.value == "none" else str(fact.value)]
    )


def tick(fact: PresentFact) -> Input:
    return Input(fact.name, "", "checkbox", ["on"] if fact.value else [], {"on": fact.label})


def dice(fact: PresentFact) -> Input:
    faces = " ".join(map(str, fact.value.faces))
    hint = "only the highest was kept" if fact.value.source is DiceSource.HIGHEST else ""
    return Input(fact.name, fact.label, "numeric", [faces], hint=hint)


def target(fact: PresentFact) -> Input:
    lowest, highest = fact.table.rules.targets
    targets = sorted({*range(lowest, highest + 1), fact.value})
    return _one_of(fact, {str(each): str(each) for each in targets})


def character(fact: PresentFact) -> Input:
    named = [fact.value] if fact.value else []
    return _one_by_number(fact, _names(fact, fact.table.party, named))


def character_or_campaign(fact: PresentFact) -> Input:
    shown = character(fact)
    return shown._replace(options={"": "The campaign", **(shown.options or {})})


def helpers(fact: PresentFact) -> Input:
    able = [each for each in fact.table.party if each.tokens is not None and each is not fact.owner]
    return _several_by_number(fact, _names(fact, able, fact.value))


def trigger(fact: PresentFact) -> Input:
    triggers = (*fact.table.triggers, fact.value)
    return _one_by_number(fact, {each: trigger_name(fact.history, each) for each in triggers})


def using(fact: PresentFact) -> Input:
    if (who := fact.owner) is None:
        return text(fact)
    held = (*who.defining, *fact.value)
    return _several_by_number(fact, {n: defining_text(fact.history, who.number, n) for n in held})


def rebirth(fact: PresentFact) -> Input:
    who, play = fact.owner, fact.play
    if who is None or not isinstance(play, CharacterReborn):
        return text(fact)
    chosen = rebirth_value(play.choice, play.subject)
    options = rebirth_labels(who, rebirth_options(fact.table, who))
    options.setdefault(chosen, f"As it is: {choice_text(fact.history, play)}")
    return _one_of(evolve(fact, value=chosen), options)


def skills(fact: PresentFact) -> Input:
    """A line for each of a joining's, or a choice of the one that applied to a challenge."""
    if isinstance(fact.play, CharacterJoined):
        lines = list(fact.value)
        while len(lines) < min(fact.table.rules.skills, MOST_SKILL_LINES):
            lines.append("")
        return Input(fact.name, fact.label, "text", lines)
    if fact.owner and isinstance(fact.play, ChallengeFaced):
        known = {skill: skill for skill in (*fact.owner.skills, *fact.value)}
        return _one_of(evolve(fact, value=fact.play.skill), {"": "None applied"} | known)
    return text(fact)


def benefit(fact: PresentFact) -> Input:
    return _one_of(fact, {each.value: label for each, label in BENEFITS.items()})


def outcome(fact: PresentFact) -> Input:
    of_moments = filter(notes_a_moment, RollOutcome)
    return _one_of(fact, {each.value: OUTCOME_WORDS[each].one.capitalize() for each in of_moments})


def value(fact: PresentFact) -> Input:
    if isinstance(fact.play, DefiningMomentBrought):
        return number(evolve(fact, label="The dice that it holds"))
    return text(fact)


def moment(fact: PresentFact) -> Input:
    if isinstance(fact.play, FateTempted):
        return text(fact)
    return text(evolve(fact, label="First Defining Moment"))


def _one_of(fact: PresentFact, options: dict[str, str]) -> Input:
    return Input(fact.name, fact.label, "radio", [str(fact.value)], options)


def _one_by_number(fact: PresentFact, labels: dict[int, str]) -> Input:
    chosen = f"@{fact.value}" if fact.value else ""
    return Input(fact.name, fact.label, "radio", [chosen], _by_number(labels))


def _several_by_number(fact: PresentFact, labels: dict[int, str]) -> Input:
    chosen = [f"@{each}" for each in fact.value]
    return Input(fact.name, fact.label, "checkbox", chosen, _by_number(labels))


def _by_number(labels: dict[int, str]) -> dict[str, str]:
    return {f"@{each}": label for each, label in labels.items()}


def _names(fact: PresentFact, able: Iterable[Character], named: Iterable[int]) -> dict[int, str]:
    numbers = [*(each.number for each in able), *named]
    return {each: character_name(fact.history, each) for each in numbers}

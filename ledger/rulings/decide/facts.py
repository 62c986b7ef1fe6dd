"""Between an event's facts and the fields of `Correct`, as the event's class declares them."""

from typing import Any

from attrs import asdict, evolve

from ledger.deciding.past import Amender, Past
from ledger.model.commands import Remedy
from ledger.model.events import Entry, Play
from ledger.model.facts import RefersTo, declared_facts, with_facts
from ledger.play.moments import correct as moments
from ledger.play.party import correct as party
from ledger.play.tokens import correct as tokens
from ledger.replay.history import History
from ledger.replay.lookup import find_character
from ledger.rulings.commands import Correct
from ledger.rulings.decide.move import move_back
from ledger.rulings.events import PlayCorrected, PlayMoved
from ledger.rulings.rules import as_play

_ALL: tuple[Amender[Any], ...] = (*moments.AMENDERS, *tokens.AMENDERS, *party.AMENDERS)
AMENDERS = {amender.event: amender for amender in _ALL}
_NO_FACTS = ("by", "on", "event", "reroll", "as_played", "reason", "keep_rebirth", "word")


def amend(past: Past, command: Correct) -> Play:
    """The play with a correction's facts put in, apart from dice, whose count depends on these."""
    play, changes = past.versions[-1], {}
    for fact in declared_facts(type(play)):
        if fact.corrected is None or fact.corrected.read is None:
            continue
        given = getattr(command, fact.corrected.by)
        if given is None:
            continue
        if fact.refers_to is not RefersTo.CHARACTER:
            changes[fact.name] = fact.corrected.read(given)
        elif not given and fact.default is None:
            changes[fact.name] = None
        else:
            changes[fact.name] = find_character(past.table, given).number
    play = with_facts(play, **changes)
    if amender := AMENDERS.get(type(play)):
        play = amender.amend(past, play, command)
    return play


def as_correction(entry: Entry) -> Correct:
    """The correction that would state all of an event's facts as they are.

    It says what can be corrected, fills in a form, and takes a correction back.
    """
    play = as_play(entry, "corrected")
    stated: dict[str, Any] = {}
    for fact in declared_facts(type(play)):
        if fact.corrected:
            value = fact.corrected.state(getattr(play, fact.name))
            names_nobody = value is None and fact.refers_to is RefersTo.CHARACTER
            stated[fact.corrected.by] = "" if names_nobody else value
    amender = AMENDERS.get(type(play))
    if amender and amender.also_states:
        stated |= amender.also_states(play)
    return Correct(entry.number, played_on=entry.on or "", **stated)


def facts_in(correction: Correct) -> dict[str, Any]:
    fields = asdict(correction, recurse=False).items()
    return {name: fact for name, fact in fields if fact is not None and name not in _NO_FACTS}


def take_back(history: History, first: Entry) -> list[Remedy]:
    """What reverses a move, or one command's corrections: its target's, and maybe its moment's."""
    if isinstance(first.event, PlayMoved):
        return [move_back(history, first.number)]
    back: Correct | None = None
    for entry in history.store.entries(first.number - 1, history.head):
        if entry.command != first.command:
            break
        if not isinstance(entry.event, PlayCorrected):
            continue
        before, after = map(as_correction, history.around(entry.number, entry.event.target))
        if back is None:
            back = _reversed(before, after)
        elif before.text != after.text:
            back = evolve(back, moment=before.text)
    return [Remedy("Take the correction back", back)] if back and facts_in(back) else []


def _reversed(before: Correct, after: Correct) -> Correct:
    now = facts_in(after)
    was = {name: fact for name, fact in facts_in(before).items() if fact != now.get(name)}
    back = Correct(before.event, **was)
    if back.character:  # Otherwise these would be defaulted as for new play.
        return evolve(back, using=before.using, skills=before.skills)
    return back

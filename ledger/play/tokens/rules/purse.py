"""D6 Tokens: how tokens come back."""

from ledger.model.events import Entry
from ledger.model.house import MOST_TOKENS
from ledger.model.kinds import TableKind
from ledger.model.mismatch import (
    Condition,
    Mismatch,
    MismatchKind,
    WrongTrigger,
    broken,
    out_of_range,
)
from ledger.model.state import Character, Replaced, Settable, Table, Trigger
from ledger.model.text import comparable, count, series
from ledger.play.acting import unable, unknown
from ledger.play.tokens.events import PartyRested, TokensRecovered, TriggerSet


def no_purse(character: Character) -> Mismatch:
    cause = f"{character.name} does not play D6 Tokens, and so has no purse."
    step = "They need a purse first."
    return Mismatch(
        MismatchKind.SHEET,
        character.number,
        cause,
        step,
        "played without a purse",
        Condition.NO_PURSE,
    )


def is_full(table: Table, character: Character) -> bool:
    return (character.tokens or 0) >= table.rules.tokens


def gain(table: Table, character: Character, tokens: int) -> None:
    """A full purse is the cap, but tokens already above it are kept until spent."""
    if character.tokens is not None and not is_full(table, character):
        character.tokens = min(character.tokens + tokens, table.rules.tokens)


def suits(trigger: Trigger, character: Character) -> bool:
    return not trigger.archetype or comparable(trigger.archetype) == comparable(character.archetype)


def check_rest(table: Table, number: int, shared: PartyRested | TokensRecovered) -> list[Mismatch]:
    if not shared.characters or len(set(shared.characters)) < len(shared.characters):
        return [broken("A character is named twice, or nobody is.", "Name each one once.")]
    found = []
    for who in shared.characters:
        if character := table.characters.get(who):
            found += unable(character)
            if character.tokens is None:
                found.append(no_purse(character))
        elif who not in table.left_out:
            found.append(unknown(who))
    return found


def rest(table: Table, entry: Entry, rested: PartyRested) -> None:
    for character in _present(table, rested):
        gain(table, character, table.rules.tokens)


def check_trigger(table: Table, number: int, trigger: TriggerSet) -> list[Mismatch]:
    return out_of_range("A trigger's tokens", trigger.tokens, 1, MOST_TOKENS)


def set_trigger(table: Table, entry: Entry, new: TriggerSet) -> None:
    """A trigger replaces an earlier one of its name."""
    kept = {
        n: old for n, old in table.triggers.items() if comparable(old.name) != comparable(new.name)
    }
    table.triggers = kept | {entry.number: Trigger(new.name, new.tokens, new.archetype)}


def terms_of(trigger: Trigger | TriggerSet) -> str:
    only = f", for the archetype {trigger.archetype} only" if trigger.archetype else ""
    return f"{count(trigger.tokens, 'token')}{only}"


def replaced_trigger(table: Table, new: TriggerSet) -> tuple[Replaced, ...]:
    name = comparable(new.name)
    old = next((each for each in table.triggers.values() if comparable(each.name) == name), None)
    return (Replaced(Settable.TRIGGER.value, terms_of(old) if old else "", terms_of(new)),)


def check_recovery(table: Table, number: int, recovered: TokensRecovered) -> list[Mismatch]:
    found = check_rest(table, number, recovered)
    found += out_of_range("Recovered tokens", recovered.tokens, 1, MOST_TOKENS)
    trigger = table.triggers.get(recovered.trigger)
    for character in _present(table, recovered):
        if trigger is None or trigger.tokens != recovered.tokens:
            cause = f"No trigger @{recovered.trigger} gives {recovered.tokens} at that point."
            gist = f"recovered by the trigger @{recovered.trigger}, which is gone or changed"
            detail = WrongTrigger(recovered.trigger, trigger.tokens if trigger else 0)
        elif not suits(trigger, character):
            own = f"is {character.archetype}" if character.archetype else "has no archetype"
            cause = f'"{trigger.name}" is for a {trigger.archetype}, and {character.name} {own}.'
            gist = "recovered by another archetype's trigger"
            detail = WrongTrigger(recovered.trigger, gives=None)
        else:
            continue
        step = _usable(table, character)
        found.append(Mismatch(MismatchKind.TRIGGER, character.number, cause, step, gist, detail))
    return found


def recover(table: Table, entry: Entry, recovered: TokensRecovered) -> None:
    for character in _present(table, recovered):
        gain(table, character, recovered.tokens)


def _present(table: Table, shared: PartyRested | TokensRecovered) -> list[Character]:
    """Shared play stands for the others when one character's joining does not."""
    return [table.characters[n] for n in shared.characters if n in table.characters]


def _usable(table: Table, character: Character) -> str:
    names = [f'"{t.name}"' for t in table.triggers.values() if suits(t, character)]
    if names:
        return f"{character.name} can use {series(names, 'or')}."
    return "Set a trigger for them, or let them rest."


KINDS = (
    TableKind(PartyRested, check_rest, rest),
    TableKind(
        TriggerSet, check_trigger, set_trigger, replaces=replaced_trigger, concerns_everyone=True
    ),
    TableKind(TokensRecovered, check_recovery, recover),
)

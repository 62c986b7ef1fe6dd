"""D6 Tokens: how tokens come back."""

from ledger.model.house import MOST_TOKENS
from ledger.model.mismatch import Mismatch, MismatchKind, broken, out_of_range
from ledger.model.state import Character, Table, Trigger
from ledger.model.text import comparable, series
from ledger.play.acting import unable, unknown
from ledger.play.tokens.events import PartyRested, TokensRecovered, TriggerSet


def no_purse(character: Character) -> Mismatch:
    cause = f"{character.name} does not play D6 Tokens, and so has no purse."
    step = "They need a purse first."
    return Mismatch(
        MismatchKind.SHEET, character.number, cause, step, "played without a purse", "no-purse"
    )


def is_full(table: Table, character: Character) -> bool:
    return (character.tokens or 0) >= table.rules.tokens


def gain(table: Table, character: Character, tokens: int) -> None:
    """A full purse is the cap, but tokens already above it are kept until spent."""
    if character.tokens is not None and not is_full(table, character):
        character.tokens = min(character.tokens + tokens, table.rules.tokens)


def suits(trigger: Trigger, character: Character) -> bool:
    return not trigger.archetype or comparable(trigger.archetype) == comparable(character.archetype)


def check_rest(table: Table, shared: PartyRested | TokensRecovered) -> list[Mismatch]:
    if not shared.characters or len(set(shared.characters)) < len(shared.characters):
        return [broken("A character is named twice, or nobody is.", "Name each one once.")]
    found = []
    for number in shared.characters:
        if character := table.characters.get(number):
            found += unable(character)
            if character.tokens is None:
                found.append(no_purse(character))
        elif number not in table.down:
            found.append(unknown(number))
    return found


def rest(table: Table, rested: PartyRested) -> None:
    for character in _present(table, rested):
        gain(table, character, table.rules.tokens)


def check_trigger(trigger: TriggerSet) -> list[Mismatch]:
    return out_of_range("A trigger's tokens", trigger.tokens, 1, MOST_TOKENS)


def set_trigger(table: Table, number: int, new: TriggerSet) -> None:
    """A trigger replaces an earlier one of its name."""
    kept = {
        n: old for n, old in table.triggers.items() if comparable(old.name) != comparable(new.name)
    }
    table.triggers = kept | {number: Trigger(new.name, new.tokens, new.archetype)}


def check_recovery(table: Table, recovered: TokensRecovered) -> list[Mismatch]:
    found = check_rest(table, recovered)
    found += out_of_range("Recovered tokens", recovered.tokens, 1, MOST_TOKENS)
    trigger = table.triggers.get(recovered.trigger)
    for character in _present(table, recovered):
        if trigger is None or trigger.tokens != recovered.tokens:
            cause = f"No trigger @{recovered.trigger} gives {recovered.tokens} at that point."
            gist = f"recovered by the trigger @{recovered.trigger}, which is gone or changed"
            detail = f"{recovered.trigger}/{trigger.tokens if trigger else 0}"
        elif not suits(trigger, character):
            own = f"is {character.archetype}" if character.archetype else "has no archetype"
            cause = f'"{trigger.name}" is for a {trigger.archetype}, and {character.name} {own}.'
            gist = "recovered by another archetype's trigger"
            detail = f"{recovered.trigger}/archetype"
        else:
            continue
        step = _usable(table, character)
        found.append(Mismatch(MismatchKind.TRIGGER, character.number, cause, step, gist, detail))
    return found


def recover(table: Table, recovered: TokensRecovered) -> None:
    for character in _present(table, recovered):
        gain(table, character, recovered.tokens)


def _present(table: Table, shared: PartyRested | TokensRecovered) -> list[Character]:
    """Shared play stands for the others when one character's joining is down."""
    return [table.characters[n] for n in shared.characters if n in table.characters]


def _usable(table: Table, character: Character) -> str:
    names = [f'"{t.name}"' for t in table.triggers.values() if suits(t, character)]
    if names:
        return f"{character.name} can use {series(names, 'or')}."
    return "Set a trigger for them, or let them rest."

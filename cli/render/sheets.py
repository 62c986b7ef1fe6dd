"""Sheets and house rules in the terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from cli.render.lines import Line, offered
from ledger.model import house
from ledger.model.state import Character, Table
from ledger.model.text import count, dice_count, numbers, series
from ledger.replay.history import History
from ledger.replay.lookup import nobody_joined
from projections.sheets import Sheet

if TYPE_CHECKING:
    from projections.pools import Provenance


def pips(dice: int) -> str:
    if not dice:
        return "○"
    return "●" * dice if dice <= 6 else f"●x{dice}"


def brief_status(character: Character) -> str:
    """So short that a whole party fits on one line."""
    dice = f"{character.dice}d {len(character.moments)}m" if character.defining else ""
    tokens = "" if character.tokens is None else f"{character.tokens}t"
    name = character.name if len(character.name) <= 16 else f"{character.name[:15]}…"
    return " ".join(filter(None, (name, "" if character.alive else "DEAD", dice, tokens)))


def status(character: Character) -> str:
    """A character in one short line."""
    parts = [] if character.alive else ["dead"]
    if character.defining:
        parts += [dice_count(character.dice), count(len(character.moments), "moment")]
        parts.append(count(character.deaths, "death"))
    if character.tokens is not None:
        parts.append(count(character.tokens, "token"))
    return f"{character.name}: {', '.join(parts)}"


def party_lines(history: History, sheets: Sequence[Sheet]) -> Iterator[Line | str]:
    if not sheets:
        yield "Nobody is in the party."
        yield from offered(nobody_joined("").remedies)
    for index, sheet in enumerate(sheets):
        if index:
            yield ""
        yield from _sheet(history.table, sheet)


def explained_lines(sheet: Sheet, trace: "Provenance") -> Iterator[Line | str]:
    yield ""
    yield Line(f"Where {sheet.name}'s dice and tokens came from", "title")
    for held in sheet.defining_moments:
        yield f'  "{held.text}": {dice_count(held.dice)}'
        yield from _givers(trace.dice[held.number], trace, "die", "dice")
    if sheet.tokens is not None:
        yield f"  The purse, spent oldest first: {count(sheet.tokens, 'token')}"
        yield from _givers(trace.tokens, trace, "token", "tokens")


def house_lines(table: Table, names: Sequence[str]) -> Iterator[Line | str]:
    for name in names:
        yield Line(f"{name:<14} {table.rules.value(name)}", "title")
        yield Line(f"  {house.MEANINGS[name]}: {house.values(name)}.", "dim", 2)
    for number, trigger in table.triggers.items() if len(names) > 1 else ():
        only = f", {trigger.archetype} only" if trigger.archetype else ""
        yield f'Trigger "{trigger.name}" (@{number}): {count(trigger.tokens, "token")}{only}'


def _givers(givers: list[int], trace: "Provenance", one: str, many: str) -> Iterator[Line]:
    for number, same in groupby(givers):
        given = count(len(list(same)), one, many)
        yield Line(f"    {given} from @{number}: {trace.reasons[number]}", hang=6)


def _sheet(table: Table, sheet: Sheet) -> Iterator[Line | str]:
    player = f" ({sheet.player})" if sheet.player else ""
    state = ["alive" if sheet.alive else "DEAD, awaiting rebirth"]
    if sheet.retired:
        state = ["alive", "retired"] if sheet.alive else ["DEAD for good"]
    if sheet.defining_moments:
        state += [count(sheet.deaths, "death"), dice_count(sheet.dice)]
    yield Line(f"{sheet.name}{player} · {' · '.join(state)}", "title")
    if sheet.former_names:
        yield Line(f"  Formerly {series(sheet.former_names)}", "dim")
    if sheet.defining_moments:
        yield "  Defining Moments"
    for held in sheet.defining_moments:
        yield Line(f"    {pips(held.dice):<7} {held.text} (@{held.number})", hang=12)
    if sheet.moments:
        yield "  Moments of this life"
    for moment in sheet.moments:
        deadly = sheet.can_still_kill and moment.number == sheet.killing_miss
        can_kill = ", which can still kill" if deadly else ""
        yield Line(f"    {moment.outcome:<7} {moment.text} (@{moment.number}{can_kill})", hang=12)
    if sheet.tokens is not None:
        purse = [f"{sheet.tokens} of {table.rules.tokens} tokens", sheet.archetype]
        purse.append(f"skilled in {series(sheet.skills)}" if sheet.skills else "")
        yield Line(f"  Purse: {' · '.join(filter(None, purse))}", hang=4)
    for number, action in table.characters[sheet.number].opportunities.items():
        yield Line(f"  Open opportunity: {action} (@{number})", "good", 4)
    if sheet.loose_ends:
        yield Line(
            f"  Loose ends: {numbers(sheet.loose_ends, most=6)}. The audit explains each.", "warn"
        )


def standing_lines(table: Table) -> Iterator[Line | str]:
    yield from (f"  {status(character)}" for character in table.party)
    if loose := table.loose_ends:
        yield Line(f"{count(len(loose), 'loose end')}: see the audit.", "warn")

"""How a sitting begins: where the campaign stands, and who the GM is."""

from collections.abc import Iterator

from cli.prompt.interjections import Interjection
from cli.prompt.places import Place
from cli.render.conflict_copies import conflict_copy_lines
from cli.render.lines import Line
from cli.render.sheets import status
from cli.short_lines.forms import THROWS
from cli.short_lines.phrases import character_named
from cli.terminal.asking import agrees
from cli.terminal.gm_name import named_user, remember_gm, remembered_gm
from cli.terminal.invocation import Ask, Invocation
from ledger.merging.conflict_copies import conflict_copies
from ledger.model.errors import Refusal
from ledger.model.state import Character, Table
from ledger.model.text import as_name, count, numbers
from ledger.play.moments.rules.death import can_still_kill
from ledger.replay.history import History
from ledger.replay.sessions import day_of

_KEYS = "Tab completes, `help` shows more, and Ctrl-D leaves."


def opening_lines(call: Invocation, table: Table, place: Place) -> Iterator[Line | str]:
    """`table` is the one at the prompt's place."""
    history = call.history()
    yield Line(table.title, "title")
    if place.is_late:
        yield Line(f"Play goes in as late entries, {place.in_words(table)}.", "warn")
    yield _session(history, table, "Then" if place.is_late else "Last")
    yield from (f"  {status(character)}" for character in table.party)
    if not table.party:
        yield "  Nobody is in the party. Try: join NAME"
    still_open = [each for character in table.party for each in _open_on(character)]
    yield from (Line(f"Open: {each}", "warn", 6) for each in (*still_open, *_unsettled(history)))
    yield from ("", THROWS, Line(_KEYS, "dim"))
    yield from conflict_copy_lines(conflict_copies(call.path), call.console.to_paste)


def _session(history: History, table: Table, which: str) -> str:
    if not table.sessions:
        return "No session has begun. `session TITLE` begins one."
    last = table.sessions[-1]
    title = f', "{last.title}"' if last.title else ""
    day = day_of(history.entry(last.number), last)
    return f"{which}: session {len(table.sessions)}{title}, on {day}."


def _open_on(character: Character) -> Iterator[str]:
    name = character.name
    if character.death:
        yield f"{name} is dead (@{character.death.number}), and awaits a `rebirth`."
    if can_still_kill(character):
        yield f"{name}'s miss (@{character.last_roll}) can still kill."
    if character.opportunities:
        yield f"{name} has an `opportunity` to take, from {numbers(character.opportunities, 4)}."


def _unsettled(history: History) -> Iterator[str]:
    if disputed := history.table.open_disputes:
        yield f"{count(len(disputed), 'dispute')}, about {numbers(disputed, 4)}. See `audit`."
    if loose := history.table.loose_ends:
        yield f"{count(len(loose), 'loose end')}, at {numbers(loose, 4)}. Try `settle`."


def ask_for_the_gm(call: Invocation, ask: Ask) -> Invocation:
    """The call under the GM's name. That is asked for unless it is given, or was asked before."""
    if call.by is not None or named_user() or remembered_gm() is not None:
        return call
    name = _name(call, ask)
    if name:
        call.campaign.by = name
    path = remember_gm(name)
    kept = f'The GM is "{name or call.author}".'
    call.console.say([Line(f"{kept} To be asked again, delete {path}", "dim")])
    return call.as_gm()


def _name(call: Invocation, ask: Ask) -> str:
    while answer := ask(f'The GM\'s name, for the record (Enter for "{call.author}"): '):
        if _may_be_play(answer, call.history().table) and not agrees(ask, "Is that the GM's name?"):
            raise Interjection(answer)
        try:
            return as_name(answer, "GM's name")
        except Refusal as refusal:
            call.console.say([Line(f"{refusal.cause} {refusal.next_step}", "warn")])
    return ""


def _may_be_play(answer: str, table: Table) -> bool:
    first, *rest = answer.split()
    return bool(rest) and (len(rest) > 2 or ":" in answer or bool(character_named(first, table)))

"""Helping someone who describes an event, where its number is needed."""

import re

from cli.parsing.numbers import read_number
from cli.short_lines.grammar import TypedCommand
from cli.terminal.asking import readable
from cli.terminal.invocation import Invocation
from ledger.model.errors import Refusal
from ledger.model.text import comparable
from ledger.replay.history import History
from projections.log import Filter, Log, LogRow

_TAKE_AN_EVENT = ("undo", "redo", "dispute", "uphold", "correct", "move", "narrate", "show")
_SEARCHED = 2_000
"""The latest events, so that a long campaign answers at once."""
_SHOWN = 3


def must_name_an_event(call: Invocation, typed: TypedCommand) -> None:
    if typed.command not in _TAKE_AN_EVENT or not typed.arguments:
        return
    if readable(read_number)(typed.arguments[0]):
        return
    number, _, more = typed.arguments[0].partition(" ")
    if readable(read_number)(number):
        raise _unexplained(typed.command, number, more)
    described = " ".join([*typed.arguments, dict(typed.flags).get("--reason") or ""])
    rows = _most_like(call.history(), described)
    cause = f"`{typed.command}` needs an event's number, as in `{typed.command} 12`."
    likely = [f"  @{row.number} {row.text}" for row in rows]
    finding = "`log NAME` and `log --search WORD` list events with their numbers."
    raise Refusal("\n".join([f"{cause} Is it here?", *likely]) if likely else cause, finding)


def _unexplained(command: str, number: str, more: str) -> Refusal:
    """For words after the event's number that no flag claims."""
    step = f"See `{command} --help`."
    if command == "correct":
        step = f"Name the fact, as in `correct {number} --dice 6` or `--target 4`. {step}"
    elif command == "move":
        step = f"Type `move {number} after N`, or `move {number} --after-session N`."
    return Refusal(f'It is not clear what "{more[:40]}" means after `{command} {number}`.', step)


def _most_like(history: History, described: str) -> list[LogRow]:
    """Those that share the most words with the description, and of those the latest."""
    wanted = _words(described)

    def shared(row: LogRow) -> int:
        of_its_kind = 2 if row.type in wanted else 0  # "death" says more than any other word.
        return len(wanted & _words(row.text)) + of_its_kind

    rows = filter(shared, Log(history).rows(Filter(last=_SEARCHED, folded=True)))
    return sorted(rows, key=lambda row: (shared(row), row.number), reverse=True)[:_SHOWN]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", comparable(text))) - {"the", "and"}

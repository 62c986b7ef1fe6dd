"""What Tab offers: commands, flags, and the same names as the shell does."""

from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cli.listing import COMMANDS
from cli.parsing.words import OpenQuote, Word, in_quotes, split
from cli.render.lines import printable
from cli.shell import registry
from cli.short_lines.grammar import EDITS, command_of, takes_value
from cli.short_lines.phrases import runs_of, take_name
from cli.terminal.completion import Names, candidates
from ledger.model.errors import Refusal
from ledger.model.state import Table


class LineCompleter(Completer):
    def __init__(self, table: Callable[[], Table]) -> None:
        self._table = table

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        try:
            words, last = _being_typed(line)
            offers = _offers(self._table(), words, last.text)
        except Refusal:
            return
        for shown, inserted in offers.items():
            yield Completion(f"{inserted} ", last.start - len(line), printable(shown))


def _being_typed(line: str) -> tuple[list[Word], Word]:
    try:
        words = split(line)
    except OpenQuote as quote:
        return split(line[: quote.start]), Word(line[quote.start + 1 :], quote.start)
    if not words or line[-1].isspace():
        return words, Word("", len(line))
    return words[:-1], words[-1]


def _offers(table: Table, words: list[Word], typed: str) -> dict[str, str]:
    """Each offer as it is shown, with what is inserted for it."""
    if words and words[0].text.lower() == "moth":
        words = words[1:]
    if not words:
        commands = {name: name for name in (*COMMANDS, *EDITS) if name.startswith(typed.lower())}
        return commands | _names(table, Names.CHARACTERS, None, typed)
    command, rest = command_of([*words, Word(typed, 0, quoted=True)], table)
    (_, loose), *runs = runs_of(rest[:-1])
    arguments, flags, takes = registry.shape(command)
    named = bool(loose and arguments) and arguments[0].name == "name"
    owner, after_name = take_name(loose, table) if named else (None, loose)
    if runs and not runs[-1][1] and takes_value(command, runs[-1][0]):
        return _names(table, takes.get(flags[runs[-1][0]].name), owner, typed)
    if typed.startswith("-"):
        return {flag: flag for flag in flags if flag.startswith(typed) and flag != "--ledger"}
    if typed.startswith("+"):
        return {
            name: f"{flag} {inserted}"
            for flag in ("--using", "--skill", "--helper")
            if flag in flags
            for name, inserted in _names(
                table, takes.get(flags[flag].name), owner, typed[1:]
            ).items()
        }
    index = len(after_name) + (1 if named else 0)
    waiting = [each for n, each in enumerate(arguments) if n == index or each.nargs < 0]
    return _names(table, takes.get(waiting[0].name), owner, typed) if waiting else {}


def _names(table: Table, kind: Names | None, owner: str | None, typed: str) -> dict[str, str]:
    if kind is None:
        return {}
    return {name: _quoted(name) for name in candidates(table, kind, owner, typed)}


def _quoted(name: str) -> str:
    if name.replace("-", "").isalnum() and name[0] != "-" and name.lower() not in COMMANDS:
        return name
    return in_quotes(name)

"""The prompt's help, and the words that only it knows."""

from collections.abc import Iterator
from itertools import groupby

from cli.listing import COMMANDS
from cli.render.lines import Line
from cli.short_lines.forms import OTHERS, THROWS
from cli.short_lines.grammar import SHELL_ONLY

HELP = ("help", "?")
LEAVING = ("quit", "exit")
_MORE = """\
  ... --after-session 1        forgotten play, entered into an earlier session. Or --after 12.
  NAME                         their sheet
  2                            the second of the numbered steps just shown
The status line counts each character's dice (d), moments (m) and tokens (t)."""


def help_lines() -> Iterator[Line | str]:
    yield from (THROWS, OTHERS, _MORE)
    yield "These work as in the shell, and text needs no quotes. Try `help undo`."
    names = (name for name in COMMANDS if name not in SHELL_ONLY)
    for group, members in groupby(names, lambda name: COMMANDS[name].group):
        yield Line(f"  {group + ':':<14}{' '.join(members)}", hang=16)

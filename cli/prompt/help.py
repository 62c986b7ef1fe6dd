"""The prompt's banner and help, and the words that only it knows."""

from collections.abc import Iterator
from itertools import groupby

from cli.listing import COMMANDS
from cli.render.lines import Line
from cli.short_lines.grammar import SHELL_ONLY

HELP = ("help", "?")
LEAVING = ("quit", "exit")
BANNER = """\
  NAME what they do 4: 5 2     a roll: target 4, and real dice that show 5 and 2
  NAME what they do: 5 2       a challenge, which has no target
  NAME what they do 4:         nothing after the colon: the dice are rolled
  NAME swims 5: 6 barely       words after the dice are the narration"""
_MORE = """\
  +rope  +all  +none           in a roll: the Defining Moments that apply
  +hunting  +Riya  +nogear     in a challenge: a skill, a helper, missing gear
  die NAME how: 2 vs 6 3       a death: the player's dice, then the GM's
  rebirth NAME promote gorge   or: add to rope, lose from rope, pass
  retire NAME                  they leave the party, until `return NAME`
  ... --after-session 1        forgotten play, entered into an earlier session. Or --after 12.
  NAME                         their sheet
  2                            the second of the numbered steps just shown
The status line counts each character's dice (d), moments (m) and tokens (t)."""


def help_lines() -> Iterator[Line | str]:
    yield BANNER
    yield _MORE
    yield "These work as in the shell, and text needs no quotes. Try `help undo`."
    names = (name for name in COMMANDS if name not in SHELL_ONLY)
    for group, members in groupby(names, lambda name: COMMANDS[name].group):
        yield Line(f"  {group + ':':<14}{' '.join(members)}", hang=16)

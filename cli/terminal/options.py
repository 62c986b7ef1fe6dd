"""Arguments and flags that several commands have, and what they mean."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer
from typer import Argument, Option

from cli.parsing.dice import read_dice
from cli.terminal.completion import Names, completer
from ledger.model.dice import Dice, highest_only
from ledger.model.errors import Refusal
from ledger.model.outcomes import Choice

if TYPE_CHECKING:
    from ledger.play.moments.commands import RebirthChoice


class Takes(Enum):
    """In a flag's annotation: how the prompt reads the unquoted words after it."""

    PROSE = auto()
    """On a roll or challenge, a colon in them is not shorthand."""
    FACES = auto()
    """They are its value for as long as they are dice."""


class AskedAs(NamedTuple):
    """In an annotation: how the prompt asks for what has a longer help."""

    question: str


def flag(name: str, help: str) -> Any:
    return Option(name, help=help)


def valued(name: str, metavar: str, help: str, takes: Names | None = None) -> Any:
    complete = completer(takes) if takes else None
    return Option(name, metavar=metavar, help=help, show_default=False, autocompletion=complete)


def argument(metavar: str, help: str, takes: Names | None = None) -> Any:
    complete = completer(takes) if takes else None
    return Argument(metavar=metavar, help=help, show_default=False, autocompletion=complete)


_WHO = "A character: any part of the name that fits only one."

Name = Annotated[str, argument("NAME", _WHO, Names.CHARACTERS), AskedAs("A character")]
AnyName = Annotated[str | None, argument("[NAME]", f"{_WHO} Default: everyone.", Names.CHARACTERS)]
Number = Annotated[
    str, argument("N", "An event: its number, such as 12, or last."), AskedAs("An event")
]
Reason = Annotated[str, valued("--reason", "TEXT", "Why. It is kept with the ruling.")]
Session = Annotated[str | None, valued("--session", "N", "Only this session: 2, last or a title.")]

Target = Annotated[int | None, valued("--target", "N", "4 (a small matter) to 6 (a weighty one).")]
Using = Annotated[
    list[str] | None,
    valued(
        "--using",
        "DEFINING",
        "A Defining Moment that applies. Repeat for more.",
        Names.DEFINING_MOMENTS,
    ),
]
All = Annotated[bool, flag("--all", "Draw on every Defining Moment.")]
Unaided = Annotated[bool, flag("--unaided", "Draw on none.")]
Faces = Annotated[
    str | None,
    valued("--dice", "D", "The table's real dice: 3,5 or 35, or a chat bot's line."),
    Takes.FACES,
]
Highest = Annotated[int | None, valued("--highest", "N", "Only the top die was written down.")]
GmFaces = Annotated[str | None, valued("--gm-dice", "D", "The GM's real dice."), Takes.FACES]
GmHighest = Annotated[int | None, valued("--gm-highest", "N", "Only the GM's top die is known.")]
AsPlayed = Annotated[bool, flag("--as-played", "Keep a wrong number of dice, as a loose end.")]
Word = Annotated[str, valued("--word", "WORD", "The player's word, for a sealed throw.")]
Result = Annotated[
    str | None, valued("--result", "TEXT", "The narration of how it went."), Takes.PROSE
]

Promote = Annotated[
    str | None,
    valued(
        "--promote",
        "MOMENT",
        "Make a gathered moment (or last) a Defining Moment.",
        Names.GATHERED_MOMENTS,
    ),
]
As = Annotated[str | None, valued("--as", "TEXT", "New wording for the promoted moment.")]
AddTo = Annotated[
    str | None, valued("--add-to", "DEFINING", "Put the new die here.", Names.DEFINING_MOMENTS)
]
LoseFrom = Annotated[
    str | None,
    valued("--lose-from", "DEFINING", "Take the lost die from here.", Names.DEFINING_MOMENTS),
]
Pass = Annotated[bool, flag("--pass", "Change nothing.")]

KeepRebirth = Annotated[
    bool, flag("--keep-rebirth", "A death goes, but what its rebirth did stays.")
]

Helpers = Annotated[
    list[str] | None,
    valued("--helper", "NAME", "A friend who pays 1 token. Repeat for more.", Names.CHARACTERS),
]
Player = Annotated[str | None, valued("--player", "WHO", "Who plays the character.")]
Archetype = Annotated[str | None, valued("--archetype", "A", "Such as ranger or wizard.")]

Again = Annotated[bool, flag("--again", "Take a file that this ledger has taken before.")]
OnlyNew = Annotated[
    bool, flag("--only-new", "Of a file that has grown since it was taken, take only the rest.")
]
Encoding = Annotated[
    str | None, valued("--encoding", "NAME", "For text that is not UTF-8, UTF-16 or Windows-1252.")
]


def at_most_one(**given: object) -> None:
    named = [name for name, value in given.items() if _is_set(value)]
    if len(named) > 1:
        flags = (f"--{name.strip('_').replace('_', '-')}" for name in named)
        raise typer.BadParameter(f"{' and '.join(flags)} cannot be given together.")


def within(flag: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise Refusal(
            f"--{flag} cannot be {value}.", f"Give a number from {lowest} to {highest:,}."
        )


def dice_of(faces: str | None, highest: int | None, side: str = "") -> Dice | None:
    at_most_one(**{f"{side}dice": faces, f"{side}highest": highest})
    if highest is not None:
        return highest_only(highest)
    return None if faces is None else read_dice(faces)


def using_of(using: list[str] | None, all_: bool, unaided: bool) -> Sequence[str] | None:
    at_most_one(using=using, all=all_, unaided=unaided)
    if all_:
        return "all"
    if unaided:
        return ()
    return using or None


def choice_of(
    promote: str | None, as_: str | None, add_to: str | None, lose_from: str | None, pass_: bool
) -> "RebirthChoice | None":
    from ledger.play.moments.commands import Pass, rebirth_choice

    at_most_one(promote=promote, add_to=add_to, lose_from=lose_from, pass_=pass_)
    if as_ is not None and promote is None:
        raise Refusal("--as rewords a promoted moment.", "Add --promote MOMENT, or leave --as out.")
    subjects = {Choice.PROMOTE: promote, Choice.ADD_TO: add_to, Choice.LOSE_FROM: lose_from}
    for kind, subject in subjects.items():
        if subject is not None:
            return rebirth_choice(kind, subject, as_ or "")
    return Pass() if pass_ else None


def _is_set(value: object) -> bool:
    return value is not None and value is not False and value != []

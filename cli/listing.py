"""The list of `moth`'s commands. It imports none of them, so only the one that runs is loaded.

A command's grammar is the function of its name, in the module that is listed here.
"""

from typing import NamedTuple

# The shared options that a command takes.
ANYWHERE = ("ledger", "json")
SIGNED = (*ANYWHERE, "by")
RULING = (*SIGNED, "on", "dry_run", "yes", "request")
PLAY = (*RULING, "after", "after_session")
PAST = (*ANYWHERE, "at", "corrected")


class Listing(NamedTuple):
    group: str
    module: str
    """Under `cli`."""
    shared: tuple[str, ...] = ANYWHERE
    gives: tuple[str, ...] = ()
    """The names of the classes of `Command` that it can give."""
    arguments: tuple[str, ...] = ()
    """Their fields that are its arguments, in order. Every other field is a flag."""
    in_journals: bool = False
    """Its function only makes a `Command`. Any other is handed an `Invocation` first."""
    only_reads: bool = False
    """It leaves the ledger as it is, so the prompt may run it in the middle of a question."""


def _play(module: str, gives: str, *arguments: str, shared: tuple[str, ...] = PLAY) -> Listing:
    return Listing("Play", f"shell.grammar.{module}", shared, (gives,), arguments, in_journals=True)


def _ruling(module: str, *gives: str, argument: str = "event") -> Listing:
    module = f"shell.grammar.{module}"
    return Listing("Rulings", module, RULING, gives, (argument,), in_journals=True)


def _reading(module: str, shared: tuple[str, ...] = ANYWHERE) -> Listing:
    return Listing("Reading", module, shared, only_reads=True)


def _chance(module: str) -> Listing:
    return Listing("Chance", module, only_reads=True)


COMMANDS = {
    "init": _play("party", "Start", "title", shared=(*SIGNED, "on")),
    "session": _play("party", "BeginSession", "title"),
    "note": _play("party", "Note", "text"),
    "join": _play("party", "Join", "name"),
    "edit": _play("party", "Edit", "character"),
    "rule": _play("party", "SetHouseRule", "name", "value"),
    "roll": _play("moments", "Roll", "character", "action"),
    "die": _play("moments", "Die", "character", "how"),
    "rebirth": _play("moments", "Rebirth", "character"),
    "challenge": _play("tokens", "Challenge", "character", "action"),
    "opportunity": _play("tokens", "TakeOpportunity", "character", "benefit", "text"),
    "rest": _play("tokens", "Rest", "characters"),
    "trigger": _play("tokens", "SetTrigger", "name"),
    "recover": _play("tokens", "Recover", "characters"),
    "narrate": _play("rulings", "Narrate", "event", "text", shared=(*SIGNED, "dry_run", "request")),
    "dispute": _ruling("rulings", "Dispute"),
    "uphold": _ruling("rulings", "Uphold", "AcceptLooseEnds", argument="events"),
    "undo": _ruling("rulings", "Undo"),
    "redo": _ruling("rulings", "Redo"),
    "correct": _ruling("correct", "Correct"),
    "move": _ruling("rulings", "Move"),
    "settle": Listing("Rulings", "shell.settle", SIGNED),
    "sheet": _reading("shell.sheets", PAST),
    "deaths": _reading("shell.counts", PAST),
    "pool": _reading("shell.counts", PAST),
    "log": _reading("shell.log", PAST),
    "show": _reading("shell.log"),
    "timeline": _reading("shell.timeline", PAST),
    "chronicle": _reading("shell.chronicle", PAST),
    "recap": _reading("shell.timeline"),
    "audit": _reading("shell.audit"),
    "receipt": _reading("shell.audit"),
    "checker": _reading("shell.checker"),
    "odds": _chance("shell.odds"),
    "luck": _chance("shell.luck"),
    "simulate": _chance("shell.simulate"),
    "play": Listing("At the table", "play", PLAY),
    "serve": Listing("At the table", "web.serve", SIGNED),
    "discord": Listing("At the table", "discord.command", ("ledger", "by")),
    "seal": Listing("At the table", "shell.seal", (*SIGNED, "dry_run", "request"), gives=("Seal",)),
    "import": Listing("Files", "spreadsheet.commands", PLAY),
    "export": Listing("Files", "spreadsheet.commands"),
    "compare": Listing("Files", "shell.copies"),
    "merge": Listing(
        "Files", "shell.copies", (*SIGNED, "dry_run", "yes"), gives=("Merge",), arguments=("other",)
    ),
    "backup": Listing("Files", "shell.upkeep"),
    "restore": Listing("Files", "shell.upkeep"),
    "repair": Listing("Files", "shell.upkeep"),
    "salvage": Listing("Files", "shell.upkeep"),
    "rebuild": Listing("Files", "shell.upkeep"),
    "demo": Listing("Files", "journal.demo"),
}
AN_EVENING = (
    *("play", "session", "join", "roll", "die", "rebirth", "challenge"),
    *("note", "sheet", "log", "undo", "correct", "recap"),
)
"""The commands that do nearly all the work. The help only names the others."""
SUBCOMMANDS = ("simulate moments", "simulate tokens", "simulate campaign")

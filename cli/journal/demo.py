"""`moth demo`."""

from pathlib import Path
from typing import Annotated

from attrs import evolve

from cli.journal.storing import store_journal
from cli.parsing.pasting import pasteable
from cli.parsing.words import read_journal, split_command
from cli.render.lines import Line
from cli.render.results import answer_to
from cli.shell import registry
from cli.terminal import output
from cli.terminal.executing import announce, carry_out
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument
from ledger.rulings.commands import Undo
from ledger.storage.connection import exists_already

JOURNAL = "salt-road.moth"
REASON = "The table agrees: there was no fair warning"


def demo(
    call: Invocation,
    path: Annotated[Path | None, argument("[PATH]", "The new ledger. Default: --ledger.")] = None,
) -> None:
    """Play an example campaign into a new ledger, then audit it, undo a roll and export a life."""
    call = evolve(call, ledger=path or call.path, by="Noor")
    if call.path.exists():
        raise exists_already(call.path)
    lines = read_journal(_journal().read_text(encoding="utf-8"))
    played = store_journal(call, JOURNAL, lines)
    table = call.campaign.history().table
    disputed = next(iter(table.open_disputes))
    undo = f'undo {disputed} --keep-rebirth --reason "{REASON}" --yes'
    if call.json:
        undone = carry_out(
            evolve(call, yes=True), Undo(disputed, REASON, keep_rebirth=True), answer_to
        )
        announce(call, undone._replace(json=undone.json | {"ledger": str(call.path)}))
        return
    output.say(played.lines)
    tour = {
        "1. Audit the campaign. One roll is disputed.": "audit",
        "2. Undo that roll. Her death falls with it, but she keeps what she became.": undo,
        "3. Export a life-and-death timeline.": "timeline Maren",
    }
    for heading, command in tour.items():
        output.say(["", Line(heading, "title"), Line(f"$ moth {command}", "dim")])
        name, *arguments = split_command(command)
        registry.run(call, name, arguments)
    onward = ["sheet", "log", "redo --yes", "timeline Maren --output maren.html", "play", "serve"]
    lines_to_paste = (pasteable(*each.split(), ledger=call.path) for each in onward)
    output.say(["", Line("Try next:", "title")])
    output.say(Line(f"  {each}", verbatim=True) for each in lines_to_paste)


def _journal() -> Path:
    """A wheel carries it inside the package. A checkout has it in examples/."""
    package = Path(__file__).parent.parent
    packaged = package / JOURNAL
    return packaged if packaged.exists() else package.parent / "examples" / JOURNAL

import shlex
from pathlib import Path
from typing import Annotated

from attrs import evolve

from cli import batch, output, registry, storing
from cli.commands.options import argument
from cli.desk import Desk
from cli.formats.journal import command_words, read_journal
from cli.journal import journal_batch
from cli.output import Line
from cli.render.preview import change_report
from ledger.commands import rulings
from ledger.storage.connection import exists_already

JOURNAL = "salt-road.moth"
REASON = "The table agrees: there was no fair warning"


def demo(
    desk: Desk,
    path: Annotated[Path | None, argument("[PATH]", "The new ledger. Default: --ledger.")] = None,
) -> None:
    """Play an example campaign into a new ledger, then audit it, undo a roll and export a life."""
    desk = evolve(desk, ledger=path or desk.path, by="Noor")
    if desk.path.exists():
        raise exists_already(desk.path)
    lines = read_journal(_journal().read_text(encoding="utf-8"))
    played = batch.store_batch(desk, journal_batch(desk, JOURNAL, lines))
    table = desk.campaign.history().table
    disputed = next(iter(table.open_disputes))
    undo = f'undo {disputed} --reason "{REASON}" --yes'
    if desk.json:
        undone = storing.transact(
            evolve(desk, yes=True),
            lambda draft: change_report(draft.rule(rulings.undo, disputed, REASON)),
        )
        desk.announce(undone._replace(json=undone.json | {"ledger": str(desk.path)}))
        return
    output.say(played.lines)
    tour = {
        "1. Audit the campaign. One roll is disputed.": "audit",
        "2. Undo that roll. The death that it caused falls with it.": undo,
        "3. Export a life-and-death timeline.": "timeline Maren",
    }
    for heading, command in tour.items():
        output.say(["", Line(heading, "title"), Line(f"$ moth {command}", "dim")])
        name, *arguments = command_words(command)
        registry.run(desk, name, arguments)
    ledger = f"--ledger {shlex.quote(str(desk.path))}"
    onward = ["sheet", "log", "redo --yes", "timeline Maren --output maren.html", "play", "serve"]
    output.say(["", Line("Try next:", "title"), *(f"  moth {ledger} {each}" for each in onward)])


def _journal() -> Path:
    """A wheel carries it inside the package. A checkout has it in examples/."""
    package = Path(__file__).parent.parent
    packaged = package / JOURNAL
    return packaged if packaged.exists() else package.parent / "examples" / JOURNAL

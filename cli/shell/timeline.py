"""`moth timeline` and `moth recap`."""

from pathlib import Path
from typing import Annotated

import typer

from cli import files
from cli.render.as_json import fields_of
from cli.render.book.pdf import timelines_pdf
from cli.render.book.png import timelines_png
from cli.render.chronicle import chronicle_of
from cli.render.keepsake import FORMATS, keepsake_of
from cli.render.lines import aside_lines
from cli.render.recap import messages
from cli.shell.books import READING, TYPESETTING, PortraitsFolder, check_book, portraits_in, wrote
from cli.shell.formats import chosen_format
from cli.terminal import output
from cli.terminal.completion import Names
from cli.terminal.invocation import Invocation
from cli.terminal.options import argument, flag, valued
from cli.terminal.progress import counting, while_waiting
from ledger.model.names import pick_word
from ledger.model.state import Table
from ledger.model.text import person, same_person
from ledger.replay.lookup import find_character, nobody_joined
from ledger.replay.sessions import find_session
from projections.stories import recap as recaps


def timeline(
    call: Invocation,
    name: Annotated[str | None, argument("[NAME]", "A character.", Names.CHARACTERS)] = None,
    all_: Annotated[bool, flag("--all", "The whole party, the retired included.")] = False,
    player: Annotated[
        str | None, valued("--player", "WHO", "All of this player's characters.")
    ] = None,
    format_: Annotated[str | None, valued("--format", "|".join(FORMATS), "Default: text.")] = None,
    path: Annotated[
        Path | None, valued("--output", "PATH", "Write a file. Its extension gives the format.")
    ] = None,
    undone: Annotated[bool, flag("--undone", "Show undone play too, marked as such.")] = False,
    numbers: Annotated[
        bool, flag("--numbers", "Show event numbers, who ruled, and other bookkeeping.")
    ] = False,
    folder: PortraitsFolder = None,
) -> None:
    """Tell a character's lives and deaths: as text, a book in PDF, or a picture.

    It has one chapter to a life. With --all or --player, Markdown goes to a folder with a note
    for each character and an index, unless PATH ends in .md.
    """
    if [name is not None, all_, player is not None].count(True) != 1:
        raise typer.BadParameter("Give a character's name, --all or --player: one of the three.")
    party = name is None
    kind = chosen_format(format_, path, FORMATS, without_extension="md" if party else "text")
    check_book(kind, path, folder)
    history = call.history()
    whose = "" if player is None else _find_player(history.table, player)
    characters = _chosen(history.table, name, whose)
    portraits = portraits_in(call, folder, history.table)
    with counting(history.head, READING) as advance:
        past = call.at is not None
        keepsake = keepsake_of(call.path, history, past, characters, undone, advance)
    keepsake = keepsake._replace(party=party, player=whose, numbers=numbers)

    def content() -> bytes:
        if kind == "pdf":
            return while_waiting(lambda: timelines_pdf(keepsake, portraits), TYPESETTING)
        if kind == "png":
            return timelines_png(keepsake)
        return keepsake.document(kind, portraits=portraits).encode(
            files.FOR_SPREADSHEETS if kind == "csv" else "utf-8"
        )

    if path is not None:
        if party and kind == "md" and path.suffix.lower() != ".md":
            asides = files.write_folder(path, keepsake.folder())
            kept: object = list(map(str, asides))
        else:
            aside = files.write(path, [content()])
            asides, kept = ([aside], str(aside)) if aside else ([], None)
        answer = {"output": str(path), "format": kind, "set_aside": kept}
        call.show(answer, [*wrote(path, kind), *aside_lines(*asides)])
    elif call.json or kind == "text":
        call.show(keepsake.as_json(), keepsake.lines())
    elif kind in ("pdf", "png"):
        output.say_bytes(content())
    else:
        output.say_document(keepsake.document(kind, portraits=portraits))
    keepsake.footer.check()


def _find_player(table: Table, typed: str) -> str:
    players: dict[str, str] = {}
    for character in table.characters.values():
        if character.player:
            players.setdefault(person(character.player), character.player)
    return pick_word(typed, tuple(players.values()), "player")


def _chosen(table: Table, name: str | None, player: str) -> list[int]:
    if name is not None:
        return [find_character(table, name).number]
    if player:
        return [n for n, each in table.characters.items() if same_person(each.player, player)]
    if not table.characters:
        raise nobody_joined("Nobody has joined, so there is no life to tell.")
    return list(table.characters)


def recap(
    call: Invocation,
    session: Annotated[str, argument("[SESSION]", "2, last or a title. Default: last.")] = "last",
) -> None:
    """Tell a session for the group's chat, with the receipt, in messages that fit Discord."""
    history = call.history()
    whole = session == "last" and not history.table.sessions
    told = recaps.recap(history, 0 if whole else find_session(history.table, session))
    story, footer = chronicle_of(call.path, history, past=False, session=told.session or 0)
    posts = messages(told, story, footer)
    lines = posts[:1]
    for number, post in enumerate(posts[1:], 2):
        lines += ["", f"----- message {number} of {len(posts)} -----", "", post]
    call.show(fields_of(told) | {"receipt": footer.receipt, "messages": posts}, lines)
    footer.check()

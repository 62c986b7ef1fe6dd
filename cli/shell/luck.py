"""`moth luck`."""

from collections.abc import Callable, Hashable
from typing import Annotated

from cli.render.as_json import fields_of
from cli.render.chance import luck_lines
from cli.terminal import options
from cli.terminal.invocation import Invocation
from cli.terminal.options import valued
from ledger.model.names import pick_word
from ledger.replay.history import History
from ledger.replay.lookup import character_name, find_character
from ledger.replay.sessions import find_session
from projections.chance.luck import Tally, judge, tally
from projections.chance.throws import Thrown, throws


def luck(
    call: Invocation,
    name: options.AnyName = None,
    player: Annotated[str | None, valued("--player", "WHO", "One player's dice.")] = None,
    session: options.Session = None,
    per: Annotated[
        str,
        valued("--per", "character|player|session", "How to break it down. Default: character."),
    ] = "character",
) -> None:
    """Test the dice against a fair die, and the outcomes against their exact odds.

    Undone and re-rolled dice count too. One character is judged with the whole table in view,
    since it is always the oddest one who gets looked up.
    """
    options.at_most_one(name=name, player=player)
    history = call.history()
    table = history.table
    per = pick_word(per, ("character", "player", "session"), "breakdown")
    if name is not None:
        per = "character"
    elif player is not None:
        per = "player"
    when = None if session is None else find_session(table, session)
    made = (throw for throw in throws(history) if when in (None, throw.session))
    whole, parts = tally(made, _label(history, per))

    wanted = None if name is None else find_character(table, name).name
    if player is not None:
        players = {*map(str, parts), *(each.player for each in table.characters.values())}
        wanted = pick_word(player, tuple(sorted(filter(None, players))), "player")
    if wanted is not None:
        parts.setdefault(wanted, Tally())
    title = table.title + (f", session {when}" if when else "")
    overall, *each = judge([(title, whole), *((str(label), part) for label, part in parts.items())])
    if wanted is None:
        call.show(fields_of(overall) | {"each": each}, luck_lines(overall, each))
    else:
        (found,) = (judged for judged in each if judged.name == wanted)
        call.show(found, luck_lines(found, []))


def _label(history: History, per: str) -> Callable[[Thrown], Hashable]:
    def label(throw: Thrown) -> str:
        if per == "session":
            return f"Session {throw.session}" if throw.session else "Before the first session"
        if throw.character is None:
            return "(the GM)"
        if per == "player":
            return throw.player or "(no player named)"
        return character_name(history, throw.character)

    return label

from cli.commands import options
from cli.desk import Desk
from cli.render.timeline_text import timeline_lines
from ledger.commands.turn import find_character
from projections.timeline import timelines


def timeline(desk: Desk, name: options.Name) -> None:
    """Tell a character's lives and deaths, one chapter to a life."""
    history = desk.history()
    (told,) = timelines(history, [find_character(history.table, name).number])
    desk.show(told, timeline_lines(told))

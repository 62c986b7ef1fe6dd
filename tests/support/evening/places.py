"""Who could do something now, and on which page. Each function of a history gives such places."""

from itertools import islice
from typing import NamedTuple

from ledger.model.state import Character

GM = "gm"
PLAYERS = ("Pat", "Sam", "Ada")
OPENING = """
    init Evening
    join Ana --player Pat --moment "Rang the bell" --skill climbing
    join Bo --player Sam --moment "Left home" --skill cooking
    join 李雪 --player Ada --moment "Crossed the ice" --skill tracking
    trigger "A shared meal" --tokens 2
    session "The first night"
    note "It rains"
"""
OPENED_AT = 7
"""The last event of the opening, on which nobody rules."""
RECENT = 12


class Place(NamedTuple):
    seat: str
    page: str
    character: Character | None = None
    event: int = 0


def alive(character):
    return character.alive


def dead(character):
    return not character.alive


def _played(history, test):
    return [each for each in history.table.party if each.player in PLAYERS and test(each)]


def own_panel(test=alive):
    return lambda history: [Place(c.player, f"?who={c.number}", c) for c in _played(history, test)]


def gm_panel(test=alive):
    return lambda history: [Place(GM, f"?who={c.number}", c) for c in _played(history, test)]


def gm_page(page, when=lambda table: True):
    return lambda history: [Place(GM, page)] if when(history.table) else []


def once(holds, places):
    return lambda history: places(history) if holds(history.table) else []


def recent(*types, within=RECENT):
    """Standing play of these types, or of any."""

    def numbers(history):
        latest = islice(history.standing_play(), within)
        wanted = [each for each in latest if not types or each.event.TAG in types]
        return [each.number for each in wanted if each.number > OPENED_AT]

    return numbers


def disputed(history):
    return list(history.table.open_disputes)


def undos(history):
    return list(history.table.undos)[-2:]


def event_page(numbers, seats=(GM,)):
    return lambda history: [
        Place(seat, f"event?n={n}", event=n) for n in numbers(history) for seat in seats
    ]


def late_page(test=alive, within=RECENT):
    return lambda history: [
        Place(GM, f"late?after={n}&who={c.number}", c)
        for n in recent(within=within)(history)
        for c in _played(history, test)
    ]


def late_page_after_death(history):
    return [
        Place(GM, f"late?after={c.death.number}&who={c.number}", c) for c in _played(history, dead)
    ]


def newcomer_desk(history):
    """The GM's desk, at the latest character to join, so that the first three play on."""
    return [Place(GM, "gm", c) for c in history.table.party[len(PLAYERS) :][-1:]]

"""What a player is told on every page: calls, their death, offers, and rulings."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from cli.web.moves import Move, form_name, offering
from cli.web.view import View
from ledger.model.errors import Damage, Refusal
from ledger.model.text import person, series
from ledger.play.acting import unable
from ledger.replay.history import History
from projections.rulings.dispute_endings import dispute_endings
from projections.rulings.ruling_news import ruling_news

RULED_WITHIN = 40
"""For how many events a ruling is news."""
_VERDICTS = {
    True: "You won your dispute",
    False: "The GM ruled against your dispute",
    None: "The GM ruled on your dispute",
}


class PlayerNews(NamedTuple):
    player: str
    who: int
    """The character that it concerns, if any."""
    text: str
    address: str
    tone: str
    form: str = ""
    """The form that answers it."""
    key: str = ""
    """News that no form answers is dismissed, and this is how a browser remembers it."""


def player_news(view: View) -> list[PlayerNews]:
    """For all players, the most pressing first. A ledger that cannot be read has none."""
    news: list[PlayerNews] = []
    # What was found before a damaged ruling is still told.
    with suppress(Refusal, Damage, OSError):
        for source in (_calls, _deaths, _offers, _rulings):
            news += source(view)
    return news


def _about(view: View, who: int, text: str, tone: str, move: Move) -> PlayerNews:
    player = person(view.history.table.characters[who].player)
    form = form_name(move, who, view.pending)
    return PlayerNews(player, who, text, f"./?who={who}#{form}-drawer", tone, form)


def _calls(view: View) -> Iterator[PlayerNews]:
    for each in view.announcements:
        if each.who in view.pending.deaths:
            yield _about(view, each.who, each.text, "grave", Move.THROW)
        elif not unable(view.history.table.characters[each.who]):
            yield _about(view, each.who, each.text, "", Move.CALLED_ROLL)


def _deaths(view: View) -> Iterator[PlayerNews]:
    for each in view.history.table.party:
        if not each.alive:
            text = f"{each.name} has died. Choose how they live again."
            yield _about(view, each.number, text, "grave", Move.REBIRTH)


def _offers(view: View) -> Iterator[PlayerNews]:
    table = view.history.table
    for friend in table.party:
        if helpers := offering(table, view.pending, friend):
            names = series(each.name for each in helpers)
            offer = "offers a token" if len(helpers) == 1 else "each offer a token"
            text = f"{names} {offer} for {friend.name}'s next challenge."
            yield _about(view, friend.number, text, "good", Move.CHALLENGE)


def _rulings(view: View) -> Iterator[PlayerNews]:
    history, after = view.history, view.history.head - RULED_WITHIN
    told = set()
    for ending in dispute_endings(history, after):
        told.add((person(ending.by), ending.ruling, (ending.play,)))
        text = f"{_VERDICTS[ending.won]}: {ending.text}{_reason(history, ending.ruling)}"
        tone, key = "good" if ending.won else "", f"{ending.play} {ending.ruling}"
        yield PlayerNews(person(ending.by), 0, text, f"./event?n={ending.play}", tone, key=key)
    for each in ruling_news(history, after):
        if (each.player, each.ruling, each.plays) not in told:
            text = f"The GM ruled: {each.text}{_reason(history, each.ruling)}"
            address = f"./event?n={each.plays[0]}"
            yield PlayerNews(each.player, 0, text, address, "", key=f"ruling {each.ruling}")


def _reason(history: History, ruling: int) -> str:
    reason = getattr(history.entry(ruling).event, "reason", "")
    return f" The reason: “{reason}”" if reason else ""

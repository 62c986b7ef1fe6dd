"""What the channel has not been told yet, whichever front end recorded it.

The bot remembers how far it has posted, so play that could not be posted is simply posted later.
"""

import json
from collections.abc import Iterable
from itertools import groupby, islice
from typing import NamedTuple

from cli.discord.memory import ButtonAction, ButtonKind, Memory
from cli.discord.messages import Button, Reply
from cli.discord.sealing import AFTER_A_SEAL, sealed_throw_lines, takes_word
from cli.discord.suggestions import answers_to_call, replies_to, steps_after
from cli.discord.table import ChannelTable, lines_of
from cli.parsing.fields import question_for
from cli.render.chat import receipt_line
from cli.render.footer import footer_of
from cli.render.lines import Line, event_line
from cli.render.odds import odds_lines, of_death
from cli.render.results import batch_lines
from cli.seats import PendingCalls, Seat
from cli.seats.announcements import Announcement, announcements
from cli.seats.remedies import may_use
from cli.seats.staleness import THROW, Subject, digest, stamp
from ledger.model.commands import Remedy
from ledger.model.state import Table
from ledger.replay.history import History
from ledger.results import as_stored, revises
from ledger.sealing.events import DiceSealed
from projections.wording.events import describe

MOST_COMMANDS = 5
"""Of more than these at once, there is one summary."""
REWRITTEN = (
    "The ledger no longer holds the history that was posted here, up to @{}. It was cut, rewritten "
    "or replaced by another copy. Check the receipts above against it."
)


class FeedItem(NamedTuple):
    reply: Reply
    reached: dict[str, object]
    """To be remembered once it is posted. It is the same at each try, and like no other post's."""


class _Stretch(NamedTuple):
    """The part of the ledger that one post tells of."""

    reply: Reply
    last: int
    needs_receipt: bool


def next_news(table: ChannelTable) -> FeedItem | None:
    with table.reading() as (history, pending):
        store, posted = table.campaign.store, int(table.memory.get("posted"))
        if store.hash_of(posted).decode() != table.memory.get("hash"):
            warning = Reply(
                [Line(REWRITTEN.format(posted), "title")],
                subject=f"the warning that the ledger up to @{posted} was cut or rewritten",
            )
            stretch = _Stretch(warning, history.head, needs_receipt=False)
        elif posted == history.head:
            return _next_announcement(table, history, pending)
        else:
            stretch = _play_after(table, posted, history, pending)
        reached = _counted(
            table.memory, posted=stretch.last, hash=store.hash_of(stretch.last).decode()
        )
    reply = stretch.reply
    if stretch.needs_receipt:  # That takes a whole audit, so it is made outside the lock.
        footer = footer_of(store.path, History(store, stretch.last), past=False)
        reply = reply._replace(footer=receipt_line(footer.receipt))
    return FeedItem(reply, reached)


def _counted(memory: Memory, **reached: object) -> dict[str, object]:
    """With the count of posts, since a ledger that was cut reaches the same place twice."""
    return reached | {"posts": int(memory.get("posts") or 0) + 1}


def _play_after(
    table: ChannelTable, posted: int, history: History, pending: PendingCalls
) -> _Stretch:
    """The next command, or a summary of them all if there are many."""
    later = groupby(history.store.entries(posted, history.head), lambda entry: entry.command)
    commands = [list(entries) for _, entries in islice(later, MOST_COMMANDS + 1)]
    if len(commands) > MOST_COMMANDS:
        entries = list(history.store.entries(posted, history.head))
        seals = [each for each in entries if isinstance(each.event, DiceSealed)]
        summary = list(batch_lines(entries, history))
        if seals:
            summary += [event_line(each.number, describe(history, each)) for each in seals]
            summary.append(AFTER_A_SEAL)
        summary += sealed_throw_lines(history, entries)
        reply = Reply(summary, subject=f"the summary of @{posted + 1} to @{history.head}")
        return _Stretch(reply, history.head, needs_receipt=revises(entries) or bool(seals))
    entries = commands[0]
    result = as_stored(entries, history)
    lines = lines_of(result)
    subject = f"@{entries[0].number}"
    if isinstance(entries[0].event, DiceSealed):
        reply = Reply([*lines, AFTER_A_SEAL], subject=subject)
        return _Stretch(reply, result.number, needs_receipt=True)
    steps = [*steps_after(history, entries), *(line.remedy for line in lines if line.remedy)]
    replies = _buttons(table, replies_to(history, entries[0]), history, pending)
    buttons = _buttons(table, steps, history, pending)
    buttons += [each._replace(quiet=True) for each in replies]
    reply = Reply(lines, buttons, subject=subject, keeps_buttons=True)
    return _Stretch(reply, entries[-1].number, needs_receipt=result.revises)


def _buttons(
    table: ChannelTable, remedies: Iterable[Remedy], history: History, pending: PendingCalls
) -> list[Button]:
    # The whole channel sees them. Who may press one is asked when it is pressed.
    gm = Seat("", gm=True)
    usable = [each for each in remedies if may_use(gm, each, history, pending)]
    return [table.button(each, history, pending) for each in usable]


def _next_announcement(
    table: ChannelTable, history: History, pending: PendingCalls
) -> FeedItem | None:
    """A call of the GM's that the channel has not seen. Those that have lapsed are forgotten."""
    memory = table.memory
    standing = {
        _key(each.who, history.table, pending): each
        for each in announcements(history.table, pending)
    }
    announced = [key for key in _announced(memory, standing) if key in standing]
    for key, announcement in standing.items():
        if key not in announced:
            reply = _call_reply(table, announcement, history, pending)
            reply = reply._replace(subject="a call of the GM's", keeps_buttons=True)
            return FeedItem(reply, _counted(memory, calls=json.dumps([*announced, key])))
    if json.dumps(announced) != memory.get("calls"):
        memory.set(calls=json.dumps(announced))
    return None


def _key(who: int, table: Table, pending: PendingCalls) -> str:
    """The same for as long as the GM asks the same of this character."""
    # After a seal the call is posted again, with buttons that take a word.
    seal = [table.seal.number] if table.seal else []
    if death := pending.deaths.get(who):
        return digest(who, death.how, *seal)
    call = pending.calls[who]
    return digest(who, call.target, call.action, *seal)


def _announced(memory: Memory, standing: dict[str, Announcement]) -> list[str]:
    """The keys of the calls that were posted."""
    if saved := memory.get("calls"):
        return list(json.loads(saved))
    # Earlier releases remembered the sentences themselves.
    sentences = memory.get("announced").split("\n")
    return [key for key, each in standing.items() if each.text in sentences]


def _call_reply(
    table: ChannelTable, announcement: Announcement, history: History, pending: PendingCalls
) -> Reply:
    who, title = announcement.who, Line(announcement.text, "title")
    answers = answers_to_call(history.table, pending, who)
    if who not in pending.deaths:
        rolls = [table.button(each, history, pending, ButtonKind.CALLED) for each in answers]
        return Reply([title], rolls)
    throw = ButtonAction(
        ButtonKind.THROW, stamp=stamp(history, pending, Subject(THROW, who)), who=who
    )
    throws = [
        Button(
            each.label,
            throw,
            question_for(each) if each.needs else "",
            takes_word=takes_word(table.campaign, history.table, each),
        )
        for each in answers
    ]
    return Reply([title, *odds_lines(of_death(history.table.characters[who]))], throws)

"""What the channel has not been told yet, whichever front end recorded it.

The bot remembers how far it has posted, so play that could not be posted is simply posted later.
"""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from cli.discord.memory import Meaning
from cli.discord.messages import Button, Reply
from cli.discord.table import ChannelTable, button
from cli.parsing.fields import question_for
from cli.render.chat import receipt_line
from cli.render.keepsake import foot_of
from cli.render.lines import Line, styled
from cli.render.results import answer_to, batch_lines
from cli.render.stakes import odds_lines, of_death
from cli.seats import CallsAndOffers, Seat
from cli.seats.remedies import may_use
from cli.seats.scene import answers_to, replies_to, steps_after
from cli.seats.stamps import Subject, stamp
from cli.seats.summons import Summons, summonses
from ledger.model.commands import Remedy
from ledger.model.events import Entry
from ledger.play.moments.commands import Die
from ledger.replay.history import History
from ledger.results import as_stored, revises

MOST_COMMANDS = 5
"""Of more than these at once, there is one summary."""
REWRITTEN = (
    "The ledger no longer holds the history that was posted here, up to @{}. It was cut, rewritten "
    "or replaced by another copy. Check the receipts above against it."
)


class News(NamedTuple):
    reply: Reply
    reached: dict[str, object]
    """To be remembered once it is posted."""


def next_news(table: ChannelTable) -> News | None:
    with table.reading() as history:
        memory, store, said = table.memory, table.campaign.store, table.kept_calls.read(history)
        posted = int(memory.get("posted"))
        whole = store.hash_of(posted).decode() == memory.get("hash")
        if whole and posted == history.head:
            return _announcement(table, history, said)
        if whole:
            reply, last, ruled = _play(history, said, posted)
        else:
            reply, last, ruled = (
                Reply([Line(REWRITTEN.format(posted), "title")]),
                history.head,
                False,
            )
        reached = {"posted": last, "hash": store.hash_of(last).decode()}
    if ruled:  # This is a whole audit, so it holds nobody up.
        foot = foot_of(store.path, History(store, last), past=False)
        reply = reply._replace(footer=receipt_line(foot.receipt))
    return News(reply, reached)


def _play(history: History, said: CallsAndOffers, posted: int) -> tuple[Reply, int, bool]:
    later = groupby(history.store.entries(posted, history.head), lambda entry: entry.command)
    commands = [list(entries) for _, entries in islice(later, MOST_COMMANDS + 1)]
    if len(commands) > MOST_COMMANDS:
        entries = list(history.store.entries(posted, history.head))
        return Reply(list(batch_lines(entries, history))), history.head, revises(entries)
    entries = commands[0]
    result = as_stored(entries, history)
    lines = styled(answer_to(result).lines)
    buttons = list(_buttons(history, said, entries, lines))
    return Reply(lines, buttons), entries[-1].number, result.revises


def _buttons(
    history: History, said: CallsAndOffers, entries: list[Entry], lines: list[Line]
) -> Iterator[Button]:
    """The whole channel sees them. Who may press one is asked when it is pressed."""
    pressing = [*steps_after(history, entries), *(line.remedy for line in lines if line.remedy)]
    for remedies, quiet in ((pressing, False), (replies_to(history, entries[0]), True)):
        for remedy in remedies:
            if may_use(Seat("", gm=True), remedy, history, said):
                yield button(remedy, history, said)._replace(quiet=quiet)


def _announcement(table: ChannelTable, history: History, said: CallsAndOffers) -> News | None:
    standing = {each.text: each for each in summonses(history.table, said)}
    announced = [text for text in table.memory.get("announced").split("\n") if text in standing]
    for text in standing.keys() - announced:
        summons = standing[text]
        buttons = [
            _answer(each, summons, history, said)
            for each in answers_to(history.table, said, summons.who)
        ]
        dying = history.table.characters[summons.who] if summons.who in said.deaths else None
        stakes = odds_lines(of_death(dying)) if dying else []
        reply = Reply([Line(text, "title"), *stakes], buttons)
        return News(reply, {"announced": "\n".join([*announced, text])})
    if "\n".join(announced) != table.memory.get("announced"):
        table.memory.set(announced="\n".join(announced))
    return None


def _answer(remedy: Remedy, summons: Summons, history: History, said: CallsAndOffers) -> Button:
    if not isinstance(remedy.command, Die):
        return button(remedy, history, said, "called")
    rests_on = stamp(history, said, Subject("throw", summons.who, 0))
    meaning = Meaning("throw", stamp=rests_on, who=summons.who)
    return Button(remedy.label, meaning, remedy.needs and question_for(remedy))

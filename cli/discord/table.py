"""One channel's table. Everything here blocks, so the bot calls it from a thread."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from attrs import frozen

from cli.discord.memory import Meaning, Memory
from cli.discord.messages import Button, Message, Reply, messages
from cli.parsing.fields import question_for
from cli.render.lines import Line, refusal_lines, styled
from cli.render.preview import offered_now
from cli.render.results import answer_to
from cli.seats import CallsAndOffers, Forbidden, KeptCalls, Seat, permit
from cli.seats.remedies import always_previewed, label_of, may_use, packed
from cli.seats.repeats import explained
from cli.seats.stamps import PREVIEW_MOVED, stamp, subject_of
from ledger.campaign import Campaign
from ledger.model.commands import Command, Remedy
from ledger.model.errors import Damage, LedgerMoved, Refusal, RequestReused
from ledger.replay.history import History
from ledger.results import AlreadyStored, NeedsConfirmation, Stored
from projections.notices import notices

Check = Callable[[History, CallsAndOffers], None]
Work = Callable[["Visit"], Reply]


class ChannelTable:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.latest = campaign.history().table
        """For completion, which cannot be deferred and so must not wait for the ledger."""
        self.memory, self.kept_calls = Memory(self.latest.identity), KeptCalls(self.latest.identity)
        self.channel = int(self.memory.get("channel") or 0)
        self._lock = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[History]:
        with self._lock:
            history = self.campaign.history()
            self.must_be_ours(history)
            self.latest = history.table
            yield history

    def seat_of(self, user: int, gm: bool) -> Seat | None:
        name = self.campaign.by if gm else self.memory.players.get(user)
        return Seat(name, gm) if name else None

    def must_be_ours(self, history: History) -> None:
        if history.table.identity != self.latest.identity:
            cause = "Another campaign is in the place of this table's ledger."
            raise Refusal(cause, "Ask the GM to put it back, or to start the bot again.")

    def bind(self, channel: int) -> None:
        """What came before is not posted."""
        with self.reading() as history:
            if channel != self.channel:
                tip = self.campaign.store.hash_of(history.head).decode()
                self.memory.set(channel=channel, posted=history.head, hash=tip, announced="")
                self.channel = channel

    def posted(self, reached: dict[str, object]) -> None:
        with self._lock:
            self.memory.set(**reached)

    def messages(self, reply: Reply) -> list[Message]:
        with self._lock:
            return messages(reply, self.memory)

    def serve(self, user: int, gm: bool, request: str, work: Work) -> Reply:
        try:
            with self.reading() as history:
                visit = Visit(self, history, user, self.seat_of(user, gm), request)
                try:
                    return work(visit)
                except Refusal as refusal:
                    return visit.offering(refusal_lines(refusal))
        except Refusal as refusal:
            return Reply(refusal_lines(refusal))
        except (Damage, OSError) as damage:
            return Reply(
                [f"The ledger cannot be read: {damage}", "Nothing was stored. Tell the GM."]
            )


@frozen
class Visit:
    table: ChannelTable
    history: History
    user: int
    held: Seat | None
    request: str
    typed: str = ""
    """For a button, what was typed into its form. A second use may have other words."""

    @property
    def seat(self) -> Seat:
        if self.held is None:
            raise Forbidden("You have no seat at this table yet.", "Ask for one with /seat.")
        return self.held

    @property
    def said(self) -> CallsAndOffers:
        return self.table.kept_calls.read(self.history)

    def execute(self, command: Command, check: Check | None = None, seen: str = "") -> Reply:
        """What is stored reaches the channel as all other play does, through the feed."""
        table, seat, command = self.table, self.seat, self.seat.signed(command)

        def precondition(history: History) -> None:
            table.must_be_ours(history)
            said = table.kept_calls.read(history)
            if check:
                check(history, said)
            permit(seat, command, history, said)

        result: Stored | NeedsConfirmation | None = None
        if seen or not always_previewed(command):
            try:
                result = table.campaign.execute(
                    command,
                    confirmed=bool(seen),
                    seen=seen or None,
                    precondition=precondition,
                    request=self.request,
                    content=self.typed,
                )
            except RequestReused as reused:
                raise explained(reused, table.campaign, command, self.request) from None
            except LedgerMoved:
                pass  # It is previewed again.
        result = result or table.campaign.preview(command, precondition=precondition)
        if isinstance(result, NeedsConfirmation):
            lines = [*[Line(PREVIEW_MOVED, "warn")] * bool(seen), *styled(answer_to(result).lines)]
            store = Button("Store it", Meaning("confirm", packed(Remedy("", command)), result.seen))
            preview = self.offering(offered_now(lines))
            return preview._replace(
                buttons=[store, *(b._replace(quiet=True) for b in preview.buttons)]
            )
        return Reply(
            answer_to(result).lines if isinstance(result, AlreadyStored) else notices(result)
        )

    def offering(self, lines: Iterable[Line | str]) -> Reply:
        """Its remedies become buttons, as far as this person may use them."""
        told, seat, said = styled(lines), self.held, self.said
        remedies = [line.remedy for line in told if line.remedy]
        usable = [each for each in remedies if seat and may_use(seat, each, self.history, said)]
        return Reply(told, [button(each, self.history, said) for each in usable])


def button(remedy: Remedy, history: History, said: CallsAndOffers, kind: str = "remedy") -> Button:
    rests_on = stamp(history, said, subject_of(history, remedy.command))
    question = remedy.needs and question_for(remedy)
    return Button(label_of(remedy), Meaning(kind, packed(remedy), rests_on), question)

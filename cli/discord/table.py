"""One channel's table. Everything here blocks, so the bot calls it from a thread."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeGuard

from attrs import evolve, frozen

from cli.discord.long_lines import fitted
from cli.discord.memory import ButtonAction, ButtonKind, Memory
from cli.discord.messages import Button, Message, Reply, messages
from cli.discord.sealing import takes_word, without_word
from cli.parsing.fields import question_for
from cli.render.lines import Line, refusal_lines, styled
from cli.render.results import answer_to
from cli.seats import Forbidden, PendingCalls, Seat
from cli.seats.remedies import may_use, packed
from cli.seats.service import PREVIEW_MOVED, AnotherCampaign, Preview, Submission, TableService
from cli.seats.staleness import Basis, stamp, subject_of
from ledger.campaign import Campaign
from ledger.model.commands import Command, Remedy
from ledger.model.errors import Damage, Refusal
from ledger.play.moments.commands import Die
from ledger.replay.history import History
from ledger.results import AlreadyStored, Result
from projections.notices import notices

Work = Callable[["Context"], Reply]


class ChannelTable:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.latest = campaign.history().table
        """For completion, which cannot be deferred and so must not wait for the ledger."""
        self.service = TableService(campaign, self.latest.identity)
        self.memory = Memory(self.latest.identity)
        """Used only during a turn."""
        self.channel = int(self.memory.get("channel") or 0)

    @contextmanager
    def reading(self) -> Iterator[tuple[History, PendingCalls]]:
        """The table as it is now. No other thread acts at it until the block ends."""
        try:
            with self.service.turn():
                history, pending = self.service.now()
                self.latest = history.table
                yield history, pending
        except AnotherCampaign:
            raise Refusal(
                "Another campaign is in the place of this table's ledger.",
                "Ask the GM to put it back, or to start the bot again.",
            ) from None

    def seat_of(self, user: int, gm: bool) -> Seat | None:
        name = self.campaign.by if gm else self.memory.players.get(user)
        return Seat(name, gm) if name else None

    def bind(self, channel: int) -> None:
        """Make this the table's channel. What came before is not posted."""
        with self.reading() as (history, _):
            if channel != self.channel:
                tip = self.campaign.store.hash_of(history.head).decode()
                self.memory.set(channel=channel, posted=history.head, hash=tip, calls="[]")
                self.channel = channel

    def mark_posted(self, reached: dict[str, object]) -> None:
        with self.service.turn():
            self.memory.set(**reached)

    def messages(self, reply: Reply) -> list[Message]:
        with self.service.turn():
            return messages(reply, self.memory)

    def button(
        self,
        remedy: Remedy,
        history: History,
        pending: PendingCalls,
        kind: ButtonKind = ButtonKind.REMEDY,
    ) -> Button:
        subject = subject_of(history, remedy.command)
        kept = evolve(remedy, command=without_word(remedy.command))
        action = ButtonAction(kind, packed(kept), stamp(history, pending, subject))
        question = question_for(remedy) if remedy.needs else ""
        only_kills = is_a_killing(remedy.command) and remedy.needs != "dice"
        with_word = not only_kills and takes_word(self.campaign, history.table, remedy)
        return Button(
            remedy.label, action, question, takes_word=with_word, drops_word=kept != remedy
        )

    def serve(self, work: Work, *, user: int, gm: bool, request: str) -> Reply:
        """Do what someone asked for. A refusal or a damaged ledger is a reply too."""
        try:
            with self.reading() as (history, pending):
                context = Context(
                    table=self,
                    history=history,
                    pending=pending,
                    user=user,
                    seat_if_any=self.seat_of(user, gm),
                    request=request,
                )
                try:
                    return work(context)
                except Refusal as refusal:
                    return context.reply(refusal_lines(refusal))
        except Refusal as refusal:
            return Reply(refusal_lines(refusal))
        except (Damage, OSError) as damage:
            return Reply(
                [f"The ledger cannot be read: {damage}", "Nothing was stored. Tell the GM."]
            )


@frozen(kw_only=True)
class Context:
    """One slash command or button press: who asks, and the table as they found it."""

    table: ChannelTable
    history: History
    pending: PendingCalls
    user: int
    seat_if_any: Seat | None
    request: str
    typed: str = ""
    """For a button, what was typed into its form. A second use may have other words."""
    word: str = ""
    """For a button that makes a sealed throw, the word that was typed into its form."""

    @property
    def seat(self) -> Seat:
        if self.seat_if_any is None:
            raise Forbidden("You have no seat at this table yet.", "Ask for one with /seat.")
        return self.seat_if_any

    def submit(
        self, command: Command, basis: Basis | None = None, seen: str | None = None
    ) -> Reply:
        """Hand a command to the service. What is stored reaches the channel through the feed."""
        submission = Submission(
            command=command,
            request=self.request,
            content=self.typed.strip(),
            basis=basis,
            seen=seen,
        )
        result = self.table.service.submit(self.seat, submission)
        if isinstance(result, Preview):
            return self._preview(command, result)
        if isinstance(result, AlreadyStored):
            return Reply(lines_of(result))
        return Reply(notices(result))

    def reply(self, lines: Iterable[Line | str]) -> Reply:
        """These lines, with a button for each of their remedies that this person may use."""
        told, seat = styled(lines), self.seat_if_any
        buttons = [
            self.table.button(line.remedy, self.history, self.pending)
            for line in told
            if seat and line.remedy and may_use(seat, line.remedy, self.history, self.pending)
        ]
        return Reply(told, buttons)

    def _preview(self, command: Command, preview: Preview) -> Reply:
        lines = lines_of(preview.result)
        if preview.moved:
            lines = [Line(PREVIEW_MOVED, "warn"), *lines]
        reply = self.reply(lines)
        kept = without_word(command)
        confirm = ButtonAction(ButtonKind.CONFIRM, packed(Remedy("", kept)), preview.result.seen)
        others = [button._replace(quiet=True) for button in reply.buttons]
        store = Button(
            "Store it", confirm, takes_word=preview.result.sealed, drops_word=kept != command
        )
        return reply._replace(buttons=[store, *others])


def lines_of(result: Result) -> list[Line]:
    return fitted(answer_to(result).lines, result.entries, result.history)


def is_a_killing(command: Command) -> TypeGuard[Die]:
    """A button never throws for a death without the player's dice. It asks the player to."""
    return isinstance(command, Die) and command.dice is None

"""What is said at a shared table but is no event: calls for a roll or a death, and offers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import Factory, define, evolve, field, frozen

from cli.seats.seat import Seat
from ledger.facade import refusal_of, rehearse
from ledger.model.commands import Name, Remedy
from ledger.model.dice import Dice, entered
from ledger.model.errors import Refusal
from ledger.model.state import Character, Table
from ledger.model.text import dice_count, tidy
from ledger.play.acting import unable
from ledger.play.moments.commands import Die
from ledger.play.moments.events import CharacterDied, FateTempted
from ledger.play.moments.rules.death import death_dice, killing_miss
from ledger.play.moments.rules.fate import allows_target, wrong_target
from ledger.play.tokens.commands import Challenge
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.rules.challenge import cost, could_help
from ledger.replay.history import History
from ledger.replay.lookup import find_character


class Call(NamedTuple):
    """The GM has asked for a roll. It lapses when the character rolls or dies."""

    target: int
    action: str


@frozen
class DeathCall:
    """The GM has killed a character, whose player is to throw. It lapses if the stakes change."""

    how: str
    miss: int | None
    """None for a death by story."""
    due: tuple[int, int]
    gm_dice: Dice | None = field(repr=False)
    """Nobody sees them before the player has thrown. Without any, the product rolls them."""

    def command(self, character: int, dice: Dice | None) -> Die:
        return Die(character, self.how, dice, self.gm_dice, story=self.miss is None)

    def holds_for(self, character: Character) -> bool:
        same_miss = self.miss in (None, killing_miss(character))
        return same_miss and not unable(character) and self.due == death_dice(character)


@define
class CallsAndOffers:
    calls: dict[int, Call] = Factory(dict)
    deaths: dict[int, DeathCall] = Factory(dict)
    offers: dict[int, int] = Factory(dict)
    """Each character who would pay a token, with the one whom they would help."""
    head: int = 0
    """Play up to this event has been taken into account."""

    def call(self, table: Table, seat: Seat, name: Name, target: int | None, action: str) -> str:
        """Without a target, the call is withdrawn."""
        seat.must_be_gm()
        character = _able(table, name)
        if target is None:
            self.calls.pop(character.number, None)
            return f"No roll is asked of {character.name}."
        if not allows_target(table, target):
            raise refusal_of(table, wrong_target(table, character.number, target))
        self.calls[character.number] = Call(target, tidy(action, "action"))
        return f"{character.name} is asked to roll against {target}."

    def kill(self, history: History, seat: Seat, death: Die) -> str:
        """The death is stored only once the player has thrown. It is tried now, with any dice."""
        seat.must_be_gm()
        character = _able(history.table, death.character)
        due = death_dice(character)
        some = entered((1,) * due[0]) if history.table.rules.dice == "entered" else None
        try:
            rehearse(history, evolve(death, dice=some, choice=None, as_played=False))
        except Refusal as refusal:
            remedies = _without_trial_dice(refusal.remedies)
            raise Refusal(refusal.cause, refusal.next_step, remedies, refusal.fact) from None
        miss = None if death.story else killing_miss(character)
        self.calls.pop(character.number, None)
        self.deaths[character.number] = DeathCall(
            tidy(death.how, "cause"), miss, due, death.gm_dice
        )
        return f"{character.name} dies, and their player is asked to throw {dice_count(due[0])}."

    def spare(self, table: Table, seat: Seat, name: Name) -> str:
        seat.must_be_gm()
        character = find_character(table, name)
        self.deaths.pop(character.number, None)
        return f"{character.name} is not asked to die."

    def answer(self, character: int, dice: Dice | None) -> Die:
        """To the GM's killing. With none, it is a repeat or is stale, as the lock will show."""
        called = self.deaths.get(character)
        return called.command(character, dice) if called else Die(character, "")

    def helped(self, table: Table, challenge: Challenge) -> Challenge:
        """By as many of the friends who have offered as it has tokens to pay."""
        actor = find_character(table, challenge.character)
        willing = [
            f.number for f in could_help(table, actor) if self.offers.get(f.number) == actor.number
        ]
        return evolve(challenge, helpers=willing[: cost(bool(challenge.skills), challenge.no_gear)])

    def offer(self, table: Table, seat: Seat, name: Name, to: Name | None) -> str:
        """A helper pays a token, and nobody may spend another player's tokens unasked."""
        helper = seat.own(table, name)
        if to is None:
            self.offers.pop(helper.number, None)
            return f"{helper.name} offers no help."
        friend = _able(table, to)
        self.offers[helper.number] = friend.number
        return f"{helper.name} offers a token for {friend.name}'s next challenge."

    def lapse(self, history: History) -> None:
        """Play answers a call or an offer, whichever process recorded it."""
        table, seen, self.head = history.table, self.head, history.head
        new = history.store.entries(seen, history.head) if self.open and seen < self.head else ()
        for play in (entry.event for entry in new if entry.after is None):
            if isinstance(play, FateTempted | CharacterDied):
                self.calls.pop(play.character, None)
                self.deaths.pop(play.character, None)
            elif isinstance(play, ChallengeFaced):
                self.offers = {a: b for a, b in self.offers.items() if b != play.character}
        here = table.characters
        self.calls = {
            n: call
            for n, call in self.calls.items()
            if n in here and allows_target(table, call.target)
        }
        self.deaths = {n: d for n, d in self.deaths.items() if n in here and d.holds_for(here[n])}
        self.offers = {a: b for a, b in self.offers.items() if a in here and b in here}

    @property
    def open(self) -> bool:
        return bool(self.calls or self.deaths or self.offers)


def _without_trial_dice(remedies: Iterable[Remedy]) -> Iterator[Remedy]:
    for remedy in remedies:
        if not isinstance(remedy.command, Die):
            yield remedy
        elif not remedy.command.as_played:
            yield evolve(remedy, command=evolve(remedy.command, dice=None))


def _able(table: Table, name: Name) -> Character:
    character = find_character(table, name)
    for mismatch in unable(character):
        raise refusal_of(table, mismatch)
    return character

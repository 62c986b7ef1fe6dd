"""What is said at a shared table but is no event: calls for a roll or a death, and offers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from attrs import Factory, define, evolve, field, frozen

from cli.seats.seat import Seat
from ledger.facade import refusal_of, rehearse
from ledger.model.commands import Name, Remedy
from ledger.model.dice import Dice, entered
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Event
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

MOST_OWN_TARGETS = 100


class Call(NamedTuple):
    """The GM has asked for a roll. It lapses when the character rolls or dies."""

    target: int
    action: str


class OwnTarget(NamedTuple):
    """A player rolled against this target without a call from the GM."""

    target: int
    recorded: str
    """Tells the roll from another that has its number in a replaced ledger."""


@frozen
class DeathCall:
    """The GM has killed a character, whose player is to throw. It lapses if the stakes change."""

    how: str
    miss: int | None
    """None for a death by story."""
    due: tuple[int, int]
    """How many dice the player throws, and how many the GM."""
    gm_dice: Dice | None = field(repr=False)
    """Nobody sees them before the player has thrown. Without any, the product rolls them."""

    def command(self, character: int, dice: Dice | None, word: str = "") -> Die:
        story = self.miss is None
        return Die(character, self.how, dice=dice, gm_dice=self.gm_dice, story=story, word=word)

    def holds_for(self, character: Character) -> bool:
        same_miss = self.miss in (None, killing_miss(character))
        return same_miss and not unable(character) and self.due == death_dice(character)


@define
class PendingCalls:
    calls: dict[int, Call] = Factory(dict)
    deaths: dict[int, DeathCall] = Factory(dict)
    offers: dict[int, int] = Factory(dict)
    """Each character who would pay a token, with the one whom they would help."""
    head: int = 0
    """Play up to this event has been taken into account."""
    own_targets: dict[int, OwnTarget] = Factory(dict)
    """The latest, by the number of their roll."""

    def call(self, table: Table, seat: Seat, name: Name, target: int | None, action: str) -> str:
        """Call for a roll, or without a target for nothing, in place of any call or killing."""
        seat.must_be_gm()
        character = _able(table, name)
        if target is None:
            self.calls.pop(character.number, None)
            self.deaths.pop(character.number, None)
            return f"No roll is asked of {character.name}."
        if not allows_target(table, target):
            raise refusal_of(table, wrong_target(table, character.number, target))
        self.calls[character.number] = Call(target, tidy(action, "action"))
        self.deaths.pop(character.number, None)
        return f"{character.name} is asked to roll against {target}."

    def kill(self, history: History, seat: Seat, death: Die) -> str:
        """Ask the player to throw for a death. It is tried now with any dice, and not stored."""
        seat.must_be_gm()
        character = _able(history.table, death.character)
        if death.word:
            cause = "The word is the player's to give, when they throw."
            raise Refusal(cause, "Leave it out, or throw both sides.", fact="word")
        due = death_dice(character)
        trial_dice = entered((1,) * due[0]) if history.table.rules.dice == "entered" else None
        try:
            rehearse(history, evolve(death, dice=trial_dice, choice=None, as_played=False))
        except Refusal as refusal:
            remedies = _without_trial_dice(refusal.remedies)
            raise Refusal(refusal.cause, refusal.next_step, remedies, refusal.fact) from None
        miss = None if death.story else killing_miss(character)
        self.calls.pop(character.number, None)
        self.deaths[character.number] = DeathCall(
            how=tidy(death.how, "cause"), miss=miss, due=due, gm_dice=death.gm_dice
        )
        return f"{character.name} dies, and their player is asked to throw {dice_count(due[0])}."

    def spare(self, table: Table, seat: Seat, name: Name) -> str:
        seat.must_be_gm()
        character = find_character(table, name)
        self.deaths.pop(character.number, None)
        return f"{character.name} is not asked to die."

    def answer_to_killing(self, character: int, dice: Dice | None, word: str = "") -> Die:
        """The death that the GM called for, with the player's dice and word."""
        killing = self.deaths.get(character)
        if killing is None:  # Submitting this will show that it is a repeat, or is stale.
            return Die(character, "")
        return killing.command(character, dice, word)

    def with_helpers(self, table: Table, challenge: Challenge) -> Challenge:
        """The challenge, with as many of the friends who have offered as it has tokens to pay."""
        actor = find_character(table, challenge.character)
        willing = [
            friend.number
            for friend in could_help(table, actor)
            if self.offers.get(friend.number) == actor.number
        ]
        return evolve(challenge, helpers=willing[: cost(bool(challenge.skills), challenge.no_gear)])

    def offer(self, table: Table, seat: Seat, name: Name, to: Name | None) -> str:
        """Offer a token, since nobody may spend another player's unasked. None withdraws it."""
        helper = seat.own(table, name)
        if to is None:
            self.offers.pop(helper.number, None)
            return f"{helper.name} offers no help."
        friend = _able(table, to)
        self.offers[helper.number] = friend.number
        return f"{helper.name} offers a token for {friend.name}'s next challenge."

    def note_own_target(self, roll: Entry, target: int) -> None:
        self.own_targets[roll.number] = OwnTarget(target, roll.recorded)
        self.own_targets = dict(list(self.own_targets.items())[-MOST_OWN_TARGETS:])

    def has_own_target(self, number: int, play: Event, recorded: str) -> bool:
        """Is this a roll that still has the target which its player set?"""
        if not isinstance(play, FateTempted):
            return False
        return self.own_targets.get(number) == OwnTarget(play.target, recorded)

    def lapse(self, history: History) -> None:
        """Drop what later play has answered or made impossible, whichever process recorded it."""
        anything_waits = self.calls or self.deaths or self.offers
        if anything_waits and self.head < history.head:
            for entry in history.store.entries(self.head, history.head):
                if entry.after is None:
                    self._drop_answered_by(entry.event)
        self.head = history.head
        self._drop_impossible(history.table)

    def _drop_answered_by(self, event: Event) -> None:
        if isinstance(event, FateTempted | CharacterDied):
            self.calls.pop(event.character, None)
            self.deaths.pop(event.character, None)
        elif isinstance(event, ChallengeFaced):
            self.offers = {
                helper: to for helper, to in self.offers.items() if to != event.character
            }

    def _drop_impossible(self, table: Table) -> None:
        here = table.characters
        self.calls = {
            who: call
            for who, call in self.calls.items()
            if who in here and allows_target(table, call.target)
        }
        self.deaths = {
            who: death
            for who, death in self.deaths.items()
            if who in here and death.holds_for(here[who])
        }
        self.offers = {
            helper: to for helper, to in self.offers.items() if helper in here and to in here
        }


def _without_trial_dice(remedies: Iterable[Remedy]) -> Iterator[Remedy]:
    for remedy in remedies:
        if not isinstance(remedy.command, Die):
            yield remedy
        elif not remedy.command.as_played:
            yield evolve(remedy, command=evolve(remedy.command, dice=None))


def _able(table: Table, name: Name) -> Character:
    character = find_character(table, name)
    if mismatches := unable(character):
        raise refusal_of(table, mismatches[0])
    return character

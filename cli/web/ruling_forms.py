"""The rulings that the GM could give on one event, and what their forms hold."""

from attrs import frozen

from cli.web.correction_form import correction_inputs
from cli.web.fact_inputs import Input
from cli.web.forms import Form
from cli.web.places import PlaceGroup, places_near
from cli.web.prefilled import prefilled
from ledger.facade import caused_by, rehearse
from ledger.model.commands import Command
from ledger.model.errors import Refusal
from ledger.model.events import Part, Play, Throw
from ledger.model.state import Character, Table, Why
from ledger.play.kinds import due_for
from ledger.play.moments.events import FateTempted
from ledger.play.party.events import CampaignStarted, NoteWritten
from ledger.play.tokens.events import ChallengeFaced
from ledger.play.tokens.rules.challenge import has_skill
from ledger.replay.history import History
from ledger.replay.lookup import table_at
from ledger.replay.notes import doubtful_notes
from ledger.rulings.commands import Redo, Undo
from ledger.rulings.rules import does_not_stand
from projections.log import LogRow
from projections.wording.names import all_named

WORTH_TRYING = 2_000
"""A trial replays everything after the event. Further back, the preview finds out."""


@frozen
class Offer:
    """An undo or a redo."""

    refusal: Refusal | None
    """Why it cannot be given, if it cannot."""


@frozen
class Facts:
    """The inputs of a form that corrects some facts, each filled in as it is now."""

    inputs: list[Input]

    def in_form(self, form: Form) -> Form:
        return prefilled(form, {each.name: each.values for each in self.inputs})


@frozen
class NewOwner:
    character: Character
    """As they were at the throw's place."""
    facts: Facts
    other_helpers: list[int] | None = None
    """Those who are left, if the new owner was one of the helpers."""


@frozen
class Side:
    name: str
    due: int
    """How many dice it should throw at that place in today's story."""


@frozen(kw_only=True)
class Rulings:
    uphold: bool = False
    undo: Offer | None = None
    redo: Offer | None = None
    dice_rule: str = ""
    """For a throw, the house rule for dice at its place."""
    dice_due: tuple[Side, ...] = ()
    correct: Facts | None = None
    new_owners: tuple[NewOwner, ...] = ()
    places: tuple[PlaceGroup, ...] | None = None
    """Where it could go, if it can be moved."""
    caused: str = ""
    """What could move with it."""
    undo_since: bool = False
    fallen: Refusal | None = None
    """Why the play fell, and what would bring it back."""


def rulings_on(history: History, row: LogRow) -> Rulings:
    number, play, table = row.number, row.facts, history.table
    if number in table.undos or (row.down and row.down.why is Why.UNDONE):
        return Rulings(redo=Offer(would_refuse(history, number, Redo(number))))
    if not isinstance(play, Play):
        return Rulings()
    undo = None
    if not isinstance(play, CampaignStarted):
        undo = Offer(would_refuse(history, number, Undo(number)))
    if not row.stands:
        fallen = does_not_stand(number, table.left_out) if row.down else None
        return Rulings(undo=undo, fallen=fallen)
    then = table_at(history, number)
    inputs = list(correction_inputs(history, then, row))
    by_itself = not isinstance(play, CampaignStarted | Part)
    doubted = isinstance(play, NoteWritten) and number in doubtful_notes(history)
    return Rulings(
        uphold=row.disputed or row.loose_end or doubted,
        undo=undo,
        dice_rule=then.rules.dice if isinstance(play, Throw) else "",
        dice_due=_dice_due(then, play) if isinstance(play, Throw) else (),
        correct=Facts(inputs),
        new_owners=_new_owners(then, play, [each for each in inputs if each.name == "dice"]),
        places=places_near(history, number) if by_itself else None,
        caused=_what_it_caused(history, number) if by_itself else "",
        undo_since=by_itself and history.find("last") != number,
    )


def would_refuse(history: History, number: int, command: Command) -> Refusal | None:
    """Try a ruling on this event, unless that is too far back."""
    if history.head - number > WORTH_TRYING:
        return None
    try:
        rehearse(history, command)
    except Refusal as refusal:
        return refusal
    return None


def _what_it_caused(history: History, number: int) -> str:
    if history.head - number > WORTH_TRYING:
        return ""  # A move that needs them is refused with the offer to take them along.
    effects = [each.number for each in caused_by(history, history.entry(number))]
    if history.table.left_out.keys() >= set(effects):
        return ""
    return all_named(history, effects)


def _dice_due(then: Table, throw: Throw) -> tuple[Side, ...]:
    """Of each side that has dice to throw, or that threw some."""
    due = due_for(then, then.characters[throw.character], throw)
    sides = zip(throw.sides.items(), due, strict=True)
    return tuple(Side(name, count) for (name, thrown), count in sides if count or thrown.count)


def _new_owners(then: Table, play: Play, dice: list[Input]) -> tuple[NewOwner, ...]:
    """Who else could have made this roll or faced this challenge."""
    others = [each for each in then.party if each.alive and each.number not in play.owners]
    if isinstance(play, FateTempted):
        return tuple(NewOwner(each, Facts(dice)) for each in others if each.defining)
    if isinstance(play, ChallengeFaced):
        return tuple(_facing(play, each, dice) for each in others if each.tokens is not None)
    return ()


def _facing(challenge: ChallengeFaced, character: Character, dice: list[Input]) -> NewOwner:
    skills = {"": "None applied"} | {each: each for each in character.skills}
    same = challenge.skill if has_skill(character, challenge.skill) else ""
    facts = Facts([Input("skill", "Skill", "radio", [same], skills), *dice])
    if character.number not in challenge.helpers:
        return NewOwner(character, facts)
    return NewOwner(character, facts, [n for n in challenge.helpers if n != character.number])

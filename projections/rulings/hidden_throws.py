"""The preview of a throw into the past: everything but the dice, and what each outcome would do."""

from collections.abc import Iterator

from attrs import frozen

from ledger.model.dice import Dice
from ledger.model.events import Entry, Part, Play, Throw
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.model.text import dice_count, series
from ledger.play.kinds import outcome_of
from ledger.play.moments.events import MomentNoted
from ledger.replay.history import History
from ledger.replay.lookup import current_event
from ledger.results import HiddenThrows, Possibility
from ledger.rulings.events import PlayCorrected
from projections.rulings.consequences import MOST_TOLD, Consequences, Told, effects_of, late_place
from projections.rulings.summary import Statement
from projections.wording.events import describe
from projections.wording.facts import changes_in_words, facts_in_words, label_of
from projections.wording.names import named, what_it_was

WHY_HIDDEN = "The dice are stored as they fall, and shown only then."


@frozen
class IfItIs:
    heading: str
    statements: list[Statement]


@frozen
class HiddenPreview:
    stored: list[Told]
    more: int
    """How many events `stored` leaves out."""
    place: str
    outcomes: list[IfItIs]
    effects: list[tuple[str | None, Consequences]]
    """Of each possibility, by its outcome. Their `stored` has stand-in dice, and is not shown."""


def hidden_preview(hidden: HiddenThrows) -> HiddenPreview:
    sample = hidden.sample
    told = list(_without_dice(hidden))
    effects = [(each, effects_of(each.change)) for each in hidden.possibilities]
    by_outcome = {each.outcome: (each, found) for each, found in effects}
    if None in by_outcome:
        outcomes = _of_several_throws([found for _, found in effects])
    else:
        outcomes = [
            _if_it_is(name, *by_outcome[name]) for name in OUTCOME_WORDS if name in by_outcome
        ]
    return HiddenPreview(
        stored=told[:MOST_TOLD],
        more=max(len(told) - MOST_TOLD, 0),
        place=late_place(sample.after, sample.entries[0]),
        outcomes=outcomes,
        effects=[(each.outcome, found) for each, found in effects],
    )


def _if_it_is(outcome: str, possibility: Possibility, effects: Consequences) -> IfItIs:
    change = possibility.change
    heading = f"If it is {OUTCOME_WORDS[outcome].one}"
    for ruling in (entry.event for entry in change.entries):
        if (
            isinstance(ruling, PlayCorrected)
            and ruling.rerolled
            and ruling.target <= change.before.head
        ):
            standing = current_event(change.before, ruling.target)
            if standing and outcome_of(standing) == outcome:
                heading += ", as now"
    noted = [
        Statement(describe(change.after, entry))
        for entry in change.entries
        if isinstance(entry.event, MomentNoted)
    ]
    statements = [*noted, *_statements(effects)]
    return IfItIs(heading, statements or [Statement("Nothing else changes.")])


def _of_several_throws(tried: list[Consequences]) -> list[IfItIs]:
    told = [_statements(effects) for effects in tried]
    certain = [each for each in told[0] if all(each in others for others in told)]
    possible = list(dict.fromkeys(each for one in told for each in one if each not in certain))
    sections = [
        IfItIs("Whatever the dice", certain),
        IfItIs("With some dice", possible[:MOST_TOLD]),
    ]
    return [each for each in sections if each.statements]


def _statements(effects: Consequences) -> list[Statement]:
    loose = [Statement(run.summary) for group in effects.loose for run in group.runs]
    sheets = [
        Statement(f"{sheet.name}'s sheet: {'; '.join(sheet.differences)}.")
        for sheet in effects.sheets
    ]
    return [*effects.reach, *effects.summary, *loose, *sheets]


def _without_dice(hidden: HiddenThrows) -> Iterator[Told]:
    history = hidden.sample.after
    thrown: set[int] = set()
    for entry in hidden.sample.entries:
        event = entry.event
        if isinstance(event, PlayCorrected) and event.rerolled and isinstance(event.play, Throw):
            thrown.add(event.target)
            yield Told(entry.number, _reroll(history, entry, event, hidden.sides_of(event.play)))
        elif isinstance(event, Throw) and (sides := hidden.sides_of(event)):
            thrown.add(entry.number)
            yield Told(entry.number, _throw(history, entry, event, sides))
        elif not isinstance(event, Play) or event.cause not in thrown:
            yield Told(entry.number, describe(history, entry))
        elif not isinstance(event, Part):  # Whether a moment is noted depends on the dice.
            yield Told(entry.number, f"{what_it_was(history, entry)}, as the dice allow.")


def _reroll(history: History, entry: Entry, ruling: PlayCorrected, sides: dict[str, Dice]) -> str:
    hidden = {*map(label_of, sides), "outcome"}
    changes = [each for each in changes_in_words(history, entry) if each.fact not in hidden]
    text = f"{entry.by} has the dice rolled again for {named(history, ruling.target)}"
    if changes:
        text += ": " + "; ".join(f"{each.fact} {each.text}" for each in changes)
    text += f". {_to_be_rolled(sides)}"
    return f"{text} Reason: {ruling.reason}" if ruling.reason else text


def _throw(history: History, entry: Entry, throw: Throw, sides: dict[str, Dice]) -> str:
    told_apart = {*map(label_of, sides), "character"}
    facts = facts_in_words(history, throw).items()
    listed = "; ".join(f"{label} {text}" for label, text in facts if label not in told_apart)
    return f"{what_it_was(history, entry, quoting=False)}: {listed}. {_to_be_rolled(sides)}"


def _to_be_rolled(sides: dict[str, Dice]) -> str:
    pools = [
        dice_count(dice.count) + (" for the GM" if side == "gm_dice" else "")
        for side, dice in sides.items()
    ]
    return f"To be rolled: {series(pools) or 'no dice'}."

"""The preview of a throw into the past: everything but the dice, and what each outcome would do."""

from collections.abc import Iterator

from attrs import frozen

from ledger.model.dice import Dice, DiceSource
from ledger.model.events import Entry, Part, Play, Throw
from ledger.model.outcomes import OUTCOME_WORDS
from ledger.model.text import dice_count, series
from ledger.play.kinds import outcome_of
from ledger.replay.change import Change
from ledger.replay.history import History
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
    outcome: str
    heading: str
    effects: Consequences
    """Its `stored` events show stand-in dice, and are not for people to read."""

    @property
    def statements(self) -> list[Statement]:
        effects = self.effects
        loose = [Statement(run.summary) for group in effects.loose for run in group.runs]
        sheets = [
            Statement(f"{sheet.name}'s sheet: {'; '.join(sheet.differences)}.")
            for sheet in effects.sheets
        ]
        told = [*effects.reach, *effects.summary, *loose, *sheets]
        return told or [Statement("Nothing else changes.")]


@frozen
class HiddenPreview:
    stored: list[Told]
    more: int
    """How many events `stored` leaves out."""
    place: str
    outcomes: list[IfItIs]
    """There are none for a batch, which may make many throws."""


def hidden_preview(hidden: HiddenThrows) -> HiddenPreview:
    sample = hidden.sample
    told = list(_without_dice(sample))
    return HiddenPreview(
        stored=told[:MOST_TOLD],
        more=max(len(told) - MOST_TOLD, 0),
        place=late_place(sample.after, sample.entries[0]),
        outcomes=sorted(map(_if_it_is, hidden.possibilities), key=_best_first),
    )


def _if_it_is(possibility: Possibility) -> IfItIs:
    heading = f"If it is {OUTCOME_WORDS[possibility.outcome].one}"
    ruling, before = possibility.change.main, possibility.change.before
    if isinstance(ruling, PlayCorrected):
        standing = before.current(before.entry(ruling.target)).event
        if outcome_of(standing) == possibility.outcome:
            heading += ", as now"
    return IfItIs(possibility.outcome, heading, effects_of(possibility.change))


def _best_first(each: IfItIs) -> int:
    return list(OUTCOME_WORDS).index(each.outcome)


def _without_dice(sample: Change) -> Iterator[Told]:
    history = sample.after
    thrown: set[int] = set()
    for entry in sample.entries:
        event = entry.event
        if isinstance(event, PlayCorrected) and event.rerolled and isinstance(event.play, Throw):
            thrown.add(event.target)
            yield Told(entry.number, _reroll(history, entry, event, event.play))
        elif isinstance(event, Throw) and _hidden_sides(event):
            thrown.add(entry.number)
            yield Told(entry.number, _throw(history, entry, event))
        elif not isinstance(event, Play) or event.cause not in thrown:
            yield Told(entry.number, describe(history, entry))
        elif not isinstance(event, Part):  # Whether a moment is noted depends on the dice.
            yield Told(entry.number, f"{what_it_was(history, entry)}, as the dice allow.")


def _reroll(history: History, entry: Entry, ruling: PlayCorrected, throw: Throw) -> str:
    hidden = {*map(label_of, _hidden_sides(throw)), "outcome"}
    changes = [each for each in changes_in_words(history, entry) if each.fact not in hidden]
    text = f"{entry.by} has the dice rolled again for {named(history, ruling.target)}"
    if changes:
        text += ": " + "; ".join(f"{each.fact} {each.text}" for each in changes)
    text += f". {_to_be_rolled(throw)}"
    return f"{text} Reason: {ruling.reason}" if ruling.reason else text


def _throw(history: History, entry: Entry, throw: Throw) -> str:
    told_apart = {*map(label_of, _hidden_sides(throw)), "character"}
    facts = facts_in_words(history, throw).items()
    listed = "; ".join(f"{label} {text}" for label, text in facts if label not in told_apart)
    return f"{what_it_was(history, entry, quoting=False)}: {listed}. {_to_be_rolled(throw)}"


def _to_be_rolled(throw: Throw) -> str:
    pools = [
        dice_count(dice.count) + (" for the GM" if side == "gm_dice" else "")
        for side, dice in _hidden_sides(throw).items()
    ]
    return f"To be rolled: {series(pools) or 'no dice'}."


def _hidden_sides(throw: Throw) -> dict[str, Dice]:
    sides = throw.sides.items()
    return {side: dice for side, dice in sides if dice.source is DiceSource.ROLLED and dice.count}

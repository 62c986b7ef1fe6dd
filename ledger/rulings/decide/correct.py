"""Correcting play: the facts change, and the event keeps its number and its place."""

from attrs import evolve

from ledger.deciding.past import Past
from ledger.deciding.recorder import Recorder
from ledger.deciding.remedies import refusal_of
from ledger.model.commands import Name, Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Action, Entry, Play, Throw
from ledger.model.facts import any_text, with_facts
from ledger.model.mismatch import IMPOSSIBLE, MismatchKind
from ledger.model.state import Table
from ledger.model.text import required, series, tidy
from ledger.play.acting import excused
from ledger.play.kinds import check, outcome_of
from ledger.play.moments.events import FateTempted, MomentNoted
from ledger.play.moments.rules.death import can_kill
from ledger.play.moments.rules.fate import judge_roll, notes_a_moment
from ledger.play.party.events import cast_of
from ledger.replay.history import History
from ledger.replay.lookup import find_character, moment_of, table_at
from ledger.rulings.commands import Correct, Uphold
from ledger.rulings.decide.dice import amend_dice, nothing_to_roll
from ledger.rulings.decide.facts import amend, as_correction, facts_in
from ledger.rulings.decide.keep import kept_rebirths
from ledger.rulings.events import KeptRebirth, PlayCorrected, ResultNarrated
from ledger.rulings.rules import as_play, does_not_stand

_ANYONES = (MismatchKind.TARGET, MismatchKind.SOURCE)
"""The mismatches that a throw would have whoever made it."""
TO_BLAME = {
    MismatchKind.DICE: ("dice",),
    MismatchKind.GM_DICE: ("gm_dice",),
    MismatchKind.SOURCE: ("dice", "gm_dice"),
    MismatchKind.TARGET: ("target",),
    MismatchKind.DEFINING: ("using",),
    MismatchKind.MISS: ("story",),
    MismatchKind.CHOICE: ("choice",),
    MismatchKind.SKILL: ("skills",),
    MismatchKind.HELPER: ("helpers", "skills", "no_gear"),
    MismatchKind.TOKENS: ("helpers", "skills", "no_gear"),
    MismatchKind.TRIGGER: ("trigger",),
    MismatchKind.SHEET: ("helpers", "moment"),
}
"""The fields of a correction that can cause each kind of loose end."""


def correct(recorder: Recorder, history: History, command: Correct) -> None:
    number = history.find(command.event)
    entries = history.versions(history.entry(number))
    versions = [as_play(entry, "corrected") for entry in entries]
    before = versions[-1]
    _check_it_has(entries[-1], command)
    if number in history.table.left_out:
        raise does_not_stand(number, history.table.left_out)
    table = table_at(history, number)
    owner = None if command.character is None else _owner(history, table, number, command.character)
    past = Past(history, table, number, versions, None if owner in before.owners else owner)

    command, ends_narration = _in_place_of_a_narration(history, number, command)
    play = amend(past, command)
    if isinstance(play, Throw) and isinstance(before, Throw):
        play = amend_dice(past, before, play, command, recorder)
        play = with_facts(play, as_played=play.as_played or command.as_played)
    elif command.reroll:
        raise nothing_to_roll()
    _check_facts(past, entries, play, command)

    envelope, reason = recorder.envelope, tidy(command.reason, "reason")
    day, redated = _day(command, entries[0], entries[-1])
    kept = _kept(history, number, past, play, command) if command.keep_rebirth else ()
    if play != before or command.reroll or redated or ends_narration:
        recorder.add(PlayCorrected(number, play, day, command.reroll, reason, kept))
    if isinstance(play, FateTempted) and isinstance(before, FateTempted):
        _its_moment(
            recorder, history, entries[0]._replace(on=day or entries[0].on), before, play, command
        )
    if ends_narration:
        recorder.envelope = envelope
        recorder.add(ResultNarrated(number, ""))
    if not recorder.entries and command.on and not facts_in(command):
        redating = Remedy("Change the event's day", evolve(command, on=None, played_on=command.on))
        raise Refusal("That day would date the ruling itself.", "Give a fact too.", [redating])
    if not recorder.entries:
        raise _changes_nothing(history, number, command)


def _changes_nothing(history: History, number: int, command: Correct) -> Refusal:
    cause = f"That would change nothing about @{number}."
    if command.dice is not None or command.gm_dice is not None:
        cause += " Those are the dice that it has."
    elif not facts_in(command):
        cause += f" {_its_facts(history.current(history.entry(number)))}"
    if number not in history.table.open_disputes:
        return Refusal(cause, "Give the facts that were wrong.")
    uphold = Remedy("Let it stand, and close its dispute", Uphold(number, command.reason))
    return Refusal(cause, "Give the facts that were wrong, or let it stand.", [uphold])


def _in_place_of_a_narration(
    history: History, number: int, command: Correct
) -> tuple[Correct, bool]:
    """A new result ends a narration, which would else come back if that result were emptied."""
    throw = history.current(history.entry(number)).event
    if command.result is None or not isinstance(throw, Action) or not history.narration(number):
        return command, False
    if any_text(command.result) == throw.result:
        return evolve(command, result=None), False
    return command, True


def _owner(history: History, table: Table, number: int, name: Name) -> int:
    """By today's name, though it must be someone who had joined by then."""
    character = find_character(history.table, name)
    if character.number not in table.characters:
        cause = f"{character.name} had not joined at @{number}."
        raise Refusal(cause, f"Move @{number} after their joining, @{character.number}, first.")
    return character.number


def _kept(
    history: History, number: int, past: Past, play: Play, command: Correct
) -> tuple[KeptRebirth, ...]:
    if command.reroll:
        raise Refusal(
            "Nobody knows yet whether new dice would take the death away.",
            "Roll again without keeping a rebirth, or give the dice.",
        )
    kills_no_more = isinstance(play, FateTempted) and (past.owner or not can_kill(outcome_of(play)))
    return kept_rebirths(history, [number] if kills_no_more else [])


def _check_it_has(entry: Entry, command: Correct) -> None:
    own = facts_in(as_correction(entry))
    for name in facts_in(command):
        if name not in own:
            cause = f"@{entry.number} ({entry.event.TAG}) has no {_spelled(name)} to correct."
            raise Refusal(cause, _its_facts(entry), fact=name)


def _its_facts(entry: Entry) -> str:
    return f"Its facts are {series(map(_spelled, facts_in(as_correction(entry))))}."


def _spelled(field: str) -> str:
    return {"rename": "name", "played_on": "day"}.get(field, field).replace("_", " ")


def _day(command: Correct, stored: Entry, current: Entry) -> tuple[str | None, bool]:
    """The day that a correction carries, None for the stored one, and whether it is a change."""
    on = (current.on if command.played_on is None else command.played_on) or stored.on
    return None if on == stored.on else on, on != current.on


def _check_facts(past: Past, entries: list[Entry], play: Play, command: Correct) -> None:
    """Each fact given must be legal at that place, or be a value that it has had before."""
    for mismatch in check(past.table, past.number, play):
        if command.as_played and excused(play, mismatch):
            continue
        kind = mismatch.kind
        against_the_house = command.reroll and kind is MismatchKind.SOURCE
        if kind in IMPOSSIBLE or against_the_house or _brings_a_new_value(kind, entries, play):
            raise refusal_of(past.table, mismatch, command, late=True).at(f"At @{past.number}")


def _brings_a_new_value(kind: MismatchKind, versions: list[Entry], play: Play) -> bool:
    """Has a fact that this mismatch can be blamed on a value that it never had before?"""
    now = as_correction(versions[-1]._replace(event=play))
    if isinstance(play, Throw) and kind not in _ANYONES:
        # While the throw was another character's, it was judged by another sheet.
        versions = [each for each in versions if cast_of(each)[:1] == play.owners]
    earlier = [as_correction(each) for each in versions]
    return any(
        getattr(now, field) not in [getattr(each, field) for each in earlier]
        for field in TO_BLAME[kind]
    )


def _its_moment(
    recorder: Recorder,
    history: History,
    roll: Entry,
    before: FateTempted,
    after: FateTempted,
    command: Correct,
) -> None:
    """Note the moment that a roll now earns, or keep its wording and its day in step."""
    wording = None if command.moment is None else required(command.moment, "moment")
    noted = moment_of(history, roll.number)
    if noted is None or not isinstance(noted.event, MomentNoted):
        if notes_a_moment(judge_roll(after.dice, after.target)):
            recorder.envelope = evolve(recorder.envelope, on=roll.on, after=roll.number)
            recorder.add(MomentNoted(after.character, roll.number, wording or after.action))
        elif wording and before == after:
            cause = f"@{roll.number} is a mixed success, and so has no moment."
            raise Refusal(cause, "Reword the roll itself.")
        return
    if wording is None and noted.event.text == before.action:
        wording = after.action
    moment = evolve(noted.event, character=after.character, text=wording or noted.event.text)
    day, redated = _day(command, history.entry(noted.number), noted)
    if moment != noted.event or redated:
        recorder.add(
            PlayCorrected(noted.number, moment, day, reason=tidy(command.reason, "reason"))
        )

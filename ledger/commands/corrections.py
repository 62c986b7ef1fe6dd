"""Correcting play: the facts change, and the event keeps its number and its place."""

from typing import Any, cast

from attrs import evolve

from ledger.commands.facts import Facts, Scene, check_flags, resolve
from ledger.dice import Dice, Roller, Source, throw
from ledger.errors import Refusal
from ledger.events import Entry, Event
from ledger.events.moments import CharacterDied, FateTempted, MomentNoted
from ledger.events.play import Play
from ledger.events.rulings import PlayCorrected
from ledger.events.tokens import ChallengeFaced
from ledger.history import History
from ledger.lookup import moment_of
from ledger.mismatch import IMPOSSIBLE, Kind
from ledger.rules import check
from ledger.rules.challenge import cost_of
from ledger.rules.common import excused
from ledger.rules.death import death_dice
from ledger.rules.fate import dice_due, judge_roll, notes_a_moment
from ledger.rules.rulings import as_play, held_down
from ledger.text import required, tidy

_COST = ("helpers", "skill", "no_gear")
# The facts that each kind of mismatch is the fault of.
_BLAMED = {
    Kind.DICE: ("dice",),
    Kind.GM_DICE: ("gm_dice",),
    Kind.SOURCE: ("dice", "gm_dice"),
    Kind.TARGET: ("target",),
    Kind.DEFINING: ("using",),
    Kind.MISS: ("miss",),
    Kind.CHOICE: ("choice", "subject"),
    Kind.SKILL: ("skill", "skills"),
    Kind.HELPER: _COST,
    Kind.TOKENS: _COST,
    Kind.TRIGGER: ("trigger",),
    Kind.SHEET: ("helpers", "moment"),
}


def correct(
    history: History,
    number: int,
    facts: Facts,
    reroll: Roller | None = None,
    as_played: bool = False,
    reason: str = "",
) -> list[Event]:
    """With `reroll`, the dice that are not given are thrown again."""
    stored = history.entry(number)
    check_flags(number, as_play(stored, "corrected"), facts)
    if number in history.table.down:
        raise held_down(number, history.table.down)
    entries = history.versions(stored)
    versions = [as_play(entry, "corrected") for entry in entries]
    scene = Scene(history, history.table_before(history.place(number)), versions)

    play = _with_dice(scene, resolve(scene, facts), facts, reroll)
    if as_played and isinstance(play, FateTempted | CharacterDied | ChallengeFaced):
        play = evolve(play, as_played=True)
    _check_facts(scene, number, play, as_played, rerolled=reroll is not None)

    reason = tidy(reason, "reason")
    day, redated = _day(facts, stored, entries[-1])
    events: list[Event] = []
    if play != scene.play or reroll or redated:
        events.append(PlayCorrected(number, play, day, reroll is not None, reason))
    if isinstance(play, FateTempted) and isinstance(scene.play, FateTempted):
        events += _its_moment(history, number, scene.play, play, facts, reason)
    if not events:
        raise Refusal(
            f"That would change nothing about @{number}.",
            f"Give the facts that were wrong. `moth show {number}` lists them as they stand.",
        )
    return events


def _day(facts: Facts, stored: Entry, current: Entry) -> tuple[str | None, bool]:
    """The day that a correction carries, None for the stored one, and whether it is a change."""
    on = facts.get("played_on", current.on) or stored.on
    return None if on == stored.on else on, on != current.on


def _dice_due(scene: Scene, play: Play) -> dict[str, int]:
    if isinstance(play, FateTempted):
        return {"dice": dice_due(scene.table, scene.character, play.using)}
    if isinstance(play, CharacterDied):
        return dict(zip(("dice", "gm_dice"), death_dice(scene.character), strict=True))
    return {"dice": cost_of(play)} if isinstance(play, ChallengeFaced) else {}


def _with_dice(scene: Scene, play: Play, facts: Facts, reroll: Roller | None) -> Play:
    due, was_due = _dice_due(scene, play), _dice_due(scene, scene.play)
    if reroll and all(side in facts for side in due):
        raise Refusal(
            "There are no dice left to roll again.",
            "--reroll is for a roll, death or challenge whose dice are not also given.",
        )
    changes: dict[str, Any] = {}
    for side, count in due.items():
        given = cast(Dice | None, facts.get(side))
        old: Dice = getattr(play, side)
        if given is None and reroll:
            changes[side] = throw(None, count, reroll)
            continue
        if given is None and old.source is Source.HIGHEST and count != was_due[side]:
            given = old  # Nobody counted these dice, so their number follows the sheet.
        if given is not None:
            changes[side] = _restored(scene, play, side, given) or throw(given, count, _no_dice)
    return evolve(play, **changes)


def _restored(scene: Scene, play: Play, side: str, given: Dice) -> Dice | None:
    """Dice that the play has had before come back as they were, their source included."""
    for version in reversed(scene.versions):
        dice: Dice = getattr(version, side)
        if sorted(dice.faces) != sorted(given.faces):
            continue
        if Source.HIGHEST not in (dice.source, given.source):
            return dice
        if dice.source is given.source and _dice_due(scene, version) == _dice_due(scene, play):
            return dice
    return None


def _no_dice(count: int) -> tuple[int, ...]:
    return ()


def _check_facts(scene: Scene, number: int, play: Play, as_played: bool, rerolled: bool) -> None:
    """Each fact given must be legal at that place, or be a value that it has had before."""
    for mismatch in check(scene.table, number, play):
        if as_played and excused(play, mismatch):
            continue
        blamed = [name for name in _BLAMED.get(mismatch.kind, ()) if hasattr(play, name)]
        if mismatch.kind is Kind.CHOICE:
            chosen = zip(scene.earlier("choice"), scene.earlier("subject"), strict=True)
            new = tuple(getattr(play, name) for name in blamed) not in chosen
        else:
            new = any(getattr(play, name) not in scene.earlier(name) for name in blamed)
        if new or mismatch.kind in IMPOSSIBLE or (rerolled and mismatch.kind is Kind.SOURCE):
            raise Refusal(f"At @{number}: {mismatch.cause}", mismatch.next_step)


def _its_moment(
    history: History,
    number: int,
    before: FateTempted,
    after: FateTempted,
    facts: Facts,
    reason: str,
) -> list[Event]:
    """Note the moment that a roll now earns, or keep its wording and its day in step."""
    wording = required(facts["moment"], "moment") if "moment" in facts else None
    noted = moment_of(history, number)
    if noted is None or not isinstance(noted.event, MomentNoted):
        if notes_a_moment(judge_roll(after.dice, after.target)):
            return [MomentNoted(after.character, number, wording or after.action)]
        if wording and before == after:
            raise Refusal(
                f"@{number} is a mixed success, and so has no moment.",
                "Reword the roll itself with --text.",
            )
        return []
    if wording is None and noted.event.text == before.action:
        wording = after.action
    moment = evolve(noted.event, text=wording or noted.event.text)
    day, redated = _day(facts, history.entry(noted.number), noted)
    if moment == noted.event and not redated:
        return []
    return [PlayCorrected(noted.number, moment, day, reason=reason)]

"""Moving play to another place in the story."""

from collections.abc import Iterator
from itertools import takewhile

from attrs import evolve

from ledger.deciding.batch import Batch
from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Part, Play, whole_of
from ledger.model.text import tidy
from ledger.play.party.events import CampaignStarted, CharacterJoined
from ledger.replay.history import History
from ledger.replay.lookup import last_part, parts_of
from ledger.replay.sessions import end_of_session
from ledger.rulings.commands import Move
from ledger.rulings.events import PlayMoved
from ledger.rulings.rules import as_play, does_not_stand


def move(history: History, command: Move) -> list[PlayMoved]:
    """One ruling for the play, and with its effects one more for each of those."""
    entry = _movable(history, command)
    effects = caused_by(history, entry) if command.with_effects else []
    moving = [entry.number, *(each.number for each in effects)]
    after = _anchor(history, command)
    if whole_of(history.entry(after)) in moving[1:]:
        cause = f"@{entry.number} cannot go after @{after}, which follows from it."
        raise Refusal(cause, "Name other play for them to follow.")
    if _is_in_place(history, moving, after):
        cause = f"@{entry.number} is at that place already."
        raise Refusal(cause, "Name the event that it should follow.")
    for each in (entry, *effects):
        _must_follow_its_causes(history, command, each, after, moving)
    _must_precede_its_effects(history, command, entry, after, moving)
    rulings, reason = [], tidy(command.reason, "reason")
    for number in moving:
        rulings.append(PlayMoved(number, after, parts_of(history, number), reason))
        after = last_part(history, number)
    return rulings


def move_back(history: History, number: int) -> Remedy:
    """What reverses all the moves of the command that stored this one."""
    first = history.entry(number).command
    stored = takewhile(lambda e: e.command == first, history.store.entries(first - 1, history.head))
    moves = [entry.event for entry in stored if isinstance(entry.event, PlayMoved)]
    then, steps = History(history.store, first - 1), []
    follows, together = moves[0].after, {each.target for each in moves}
    # Each step takes its effects along, so that no story in between is impossible.
    for target in (each.target for each in moves):
        followed = then.play_before(then.place(target))
        if followed != follows or target not in together:
            effects = _numbers(caused_by(then, then.entry(target))) if len(moves) > 1 else []
            steps.append(Move(target, followed, with_effects=bool(effects)))
            together = set(effects)
        follows = last_part(then, target)
    return Remedy("Take the move back", steps[0] if len(steps) == 1 else Batch(steps))


def _is_in_place(history: History, moving: list[int], after: int) -> bool:
    if whole_of(history.entry(after)) == moving[0]:
        return True
    anchors = [after, *(last_part(history, number) for number in moving[:-1])]
    return anchors == [history.play_before(history.place(number)) for number in moving]


def _together(history: History, command: Move, origin: int, after: int) -> list[Remedy]:
    """The offer to move a line of causes as one, if that would do anything."""
    moving = [origin, *_numbers(caused_by(history, history.entry(origin)))]
    if whole_of(history.entry(after)) in moving or _is_in_place(history, moving, after):
        return []
    together = evolve(command, event=origin, with_effects=True)
    return [Remedy(f"Move @{origin} there, with all that it caused", together)]


def _movable(history: History, command: Move) -> Entry:
    entry = history.entry(history.find(command.event))
    number, play = entry.number, as_play(entry, "moved")
    if isinstance(play, CampaignStarted):
        raise Refusal("The campaign's start cannot be moved.", "Move other play after it.")
    if isinstance(play, Part):
        cause = f"@{number} is a part of @{play.whole}, and moves only with it."
        raise Refusal(cause, f"Move @{play.whole}.")
    if number in history.table.left_out:
        raise does_not_stand(number, history.table.left_out)
    return entry


def caused_by(history: History, first: Entry) -> list[Entry]:
    """All that it caused, and that those caused, in story order. Parts go with their wholes."""
    causes, effects = {first.number}, []
    for entry in history.store.entries(_before_its_effects(history, first.number), history.head):
        if not isinstance(entry.event, Part) and causes & set(_causes(history, entry)):
            causes.add(entry.number)
            effects.append(entry)
    return sorted(effects, key=lambda each: history.place(each.number, each))


def _before_its_effects(history: History, cause: int) -> int:
    """A number that all its effects are above. A correction can give an old death a newer miss."""
    older = [
        number
        for number in history.table.corrections
        if number < cause and cause in _causes(history, history.entry(number))
    ]
    return min(older) - 1 if older else cause


def _must_follow_its_causes(
    history: History, command: Move, moved: Entry, after: int, moving: list[int]
) -> None:
    for needed in _rests_on(history, moved):
        if needed in moving or history.place(needed) <= history.place(after):
            continue
        if needed not in _causes(history, moved):
            cause = f"@{moved.number} cannot go before its character's joining, @{needed}."
            raise Refusal(cause, "Choose a later place.")
        together = _together(history, command, _origin(history, needed), after)
        raise Refusal(
            f"The {_kind_and_number(moved)} cannot go before its cause, "
            f"the {_kind_and_number(history.entry(needed))}.",
            "Move them together, or choose a later place." if together else "Choose a later place.",
            together,
        )


def _must_precede_its_effects(
    history: History, command: Move, moved: Entry, after: int, moving: list[int]
) -> None:
    number, there = moved.number, history.place(after)
    is_joining = isinstance(moved.event, CharacterJoined)
    # A roll can be given to a character who joined after it was entered.
    start = 0 if is_joining else _before_its_effects(history, number)
    for other in history.store.entries(start, history.head):
        depends = whole_of(other) not in moving and number in _rests_on(history, other)
        if not depends or history.place(other.number, other) > there:
            continue
        cause = (
            f"The {_kind_and_number(moved)} cannot go after the {_kind_and_number(other)}, "
            "which follows from it."
        )
        if not is_joining and (together := _together(history, command, number, after)):
            raise Refusal(cause, "Move them together, or choose an earlier place.", together)
        raise Refusal(cause, "Choose an earlier place.")


def _kind_and_number(entry: Entry) -> str:
    kind = "joining" if isinstance(entry.event, CharacterJoined) else entry.event.TAG
    return f"{kind} @{entry.number}"


def _numbers(entries: list[Entry]) -> list[int]:
    return [each.number for each in entries]


def _origin(history: History, number: int) -> int:
    """The play at the head of a line of causes, such as the miss behind a rebirth."""
    while causes := list(_causes(history, history.entry(number))):
        number = causes[-1]
    return number


def _anchor(history: History, command: Move) -> int:
    """The last part of the event that it is to follow."""
    if command.after_session is not None and command.after is None:
        number, _ = end_of_session(history, command.after_session)
    elif command.after is not None and command.after_session is None:
        number = history.find(command.after)
    else:
        raise Refusal("A move needs one place to go to.", "Name an event or a session to follow.")
    return last_part(history, whole_of(history.entry(number)))


def _causes(history: History, entry: Entry) -> Iterator[int]:
    """In any version, since play that does not stand now may be brought back."""
    for version in history.versions(entry):
        if isinstance(version.event, Play) and version.event.cause:
            yield version.event.cause


def _rests_on(history: History, entry: Entry) -> Iterator[int]:
    """Its causes, and the joinings of everyone whose play it has been."""
    yield from _causes(history, entry)
    for version in history.versions(entry):
        if isinstance(version.event, Play):
            yield from version.event.owners

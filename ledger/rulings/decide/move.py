"""Moving play to another place in the story."""

from collections.abc import Iterator

from ledger.model.commands import Remedy
from ledger.model.errors import Refusal
from ledger.model.events import Entry, Part, Play, whole_of
from ledger.model.text import tidy
from ledger.play.party.events import CampaignStarted, CharacterJoined, cast_of
from ledger.replay.history import History
from ledger.replay.lookup import last_part, parts_of
from ledger.replay.sessions import end_of_session
from ledger.rulings.commands import Move
from ledger.rulings.events import PlayMoved
from ledger.rulings.rules import as_play, does_not_stand


def move(history: History, command: Move) -> PlayMoved:
    entry = history.entry(history.find(command.event))
    number, play = entry.number, as_play(entry, "moved")
    if isinstance(play, CampaignStarted):
        raise Refusal("The campaign's start cannot be moved.", "Move other play after it.")
    if isinstance(play, Part):
        cause = f"@{number} is a part of @{play.whole}, and moves only with it."
        raise Refusal(cause, f"Move @{play.whole}.")
    if number in history.table.left_out:
        raise does_not_stand(number, history.table.left_out)
    parts, after = parts_of(history, number), _anchor(history, command)
    if after in (number, *parts, history.play_before(history.place(number))):
        raise Refusal(
            f"@{number} is at that place already.", "Name the event that it should follow."
        )
    _must_follow_its_causes(history, entry, after)
    _must_precede_its_effects(history, entry, parts, after)
    return PlayMoved(number, after, parts, tidy(command.reason, "reason"))


def move_back(history: History, number: int, moved: PlayMoved) -> Remedy:
    then = History(history.store, number - 1)
    after = then.play_before(then.place(moved.target))
    return Remedy("Take the move back", Move(moved.target, after))


def _must_follow_its_causes(history: History, moved: Entry, after: int) -> None:
    for needed in _rests_on(history, moved):
        if history.place(needed) > history.place(after):
            what = "its character's joining" if needed in cast_of(moved) else "its cause"
            raise Refusal(
                f"@{moved.number} cannot go before {what}, @{needed}.", "Move that first."
            )


def _must_precede_its_effects(
    history: History, moved: Entry, parts: tuple[int, ...], after: int
) -> None:
    number, there = moved.number, history.place(after)
    # A roll can be given to a character who joined after it was entered.
    first = 0 if isinstance(moved.event, CharacterJoined) else number
    for other in history.store.entries(first, history.head):
        depends = other.number not in parts and number in _rests_on(history, other)
        if depends and history.place(other.number, other) <= there:
            cause = f"@{number} cannot go after @{other.number}, which follows from it."
            raise Refusal(cause, f"Move @{other.number} first, or choose an earlier place.")


def _anchor(history: History, command: Move) -> int:
    """The last part of the event that it is to follow."""
    if command.after_session is not None and command.after is None:
        number, _ = end_of_session(history, command.after_session)
    elif command.after is not None and command.after_session is None:
        number = history.find(command.after)
    else:
        raise Refusal("A move needs one place to go to.", "Name an event or a session to follow.")
    return last_part(history, whole_of(history.entry(number)))


def _rests_on(history: History, entry: Entry) -> Iterator[int]:
    """In any version, since play that does not stand now may be brought back."""
    for version in history.versions(entry):
        if isinstance(version.event, Play):
            yield from filter(None, (version.event.cause, *version.event.owners))

"""Play that no longer adds up, in the words of a story rather than an audit."""

from collections.abc import Iterator

from ledger.model.events import Entry
from ledger.model.mismatch import Miscount, Mismatch, MismatchKind
from ledger.model.text import dice_count, series
from ledger.play.moments.events import CharacterReborn, FateTempted
from ledger.replay.history import History
from ledger.replay.lookup import defining_text
from projections.wording.rebirths import choice_text

_PLAIN = {
    MismatchKind.TOKENS: "the purse no longer covers it",
    MismatchKind.MISS: "other play now comes between the miss and this death",
    MismatchKind.SKILL: "the skills on the sheet no longer allow it",
    MismatchKind.HELPER: "that help could no longer be given",
    MismatchKind.TRIGGER: "its trigger no longer gives that",
    MismatchKind.TARGET: "the house rules no longer allow its target",
    MismatchKind.SOURCE: "the house rules now ask for other dice",
}


def as_played(history: History, entry: Entry) -> str:
    """Why play stands as played, be its loose end open or accepted. Empty if it adds up."""
    found = history.table.mismatches.get(entry.number)
    if not found:
        return ""
    event = entry.event
    if isinstance(event, CharacterReborn):
        chosen = choice_text(history, event)
        return f"Stands as played: the choice was to {chosen}, but the story does not allow that."
    gone = [
        each.concerning for each in found if each.kind is MismatchKind.DEFINING and each.concerning
    ]
    reasons = list(dict.fromkeys(_reasons(found, bool(gone))))
    if gone and isinstance(event, FateTempted):
        texts = series((f"“{defining_text(history, event.character, n)}”" for n in gone), most=4)
        noun = "Defining Moments" if len(gone) > 1 else "Defining Moment"
        taken = f"took away the {noun} {texts}"
        lost = f"Stands as played: this was rolled before a change to the story {taken}"
        return "; ".join([lost, *reasons]) + "."
    return f"Stands as played, though {series(reasons)}."


def _reasons(found: tuple[Mismatch, ...], gone: bool) -> Iterator[str]:
    # A Defining Moment that is gone explains its own dice.
    sides = {MismatchKind.GM_DICE: "the GM"}
    if not gone:
        sides[MismatchKind.DICE] = "the player"
    due = [
        f"{sides[each.kind]} {dice_count(each.detail.due)}"
        for each in found
        if each.kind in sides and isinstance(each.detail, Miscount)
    ]
    if due:
        yield f"the story as told here would give {series(due)}"
    for each in found:
        if each.kind not in (MismatchKind.DEFINING, MismatchKind.DICE, MismatchKind.GM_DICE):
            yield _PLAIN.get(each.kind, "the sheet no longer allows it")

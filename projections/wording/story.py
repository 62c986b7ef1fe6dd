"""The few words that a story adds to what the table wrote."""

import re
from unicodedata import category, east_asian_width

from ledger.model.outcomes import BENEFIT_WORDS, CHOICE_WORDS, Choice
from ledger.model.text import series
from ledger.play.moments.events import CharacterReborn
from ledger.play.party.events import CharacterJoined, SheetEdited
from ledger.play.tokens.events import OpportunityTaken, PartyRested, TokensRecovered
from ledger.replay.history import History
from ledger.replay.lookup import trigger_name
from projections.wording.play import rebirth_text
from projections.wording.rebirths import subject_text

_CLOSING_MARKS = "\"'”’»«)]*_"
_AFTER_A_STOP = re.compile(r"(?<=\w{3}[.!?] )\w")
"""Not after an abbreviation such as "e.g." or "mr."."""
_ENDS_BY_ITSELF = re.compile(
    r"(?:[\ufe0e\ufe0f\u20e3]|(?<!\S)(?:</?3+|[:;=]-?[DPpOo3]|[xX]D|https?://\S+))$"
)
"""What makes a sign an emoji, a face or heart of letters, and a link, which a stop would break."""
_FIRST_TEN = (
    *("first", "second", "third", "fourth", "fifth"),
    *("sixth", "seventh", "eighth", "ninth", "tenth"),
)


def capitalised(typed: str) -> str:
    is_lower = typed.partition(" ")[0].islower()  # Not a word such as iPhone.
    return typed[0].title() + typed[1:] if is_lower else typed


def as_sentence(typed: str) -> str:
    """With a capital and a full stop, so that hurried words can stand beside careful ones."""
    return capitalised(with_a_stop(typed))


def with_a_stop(typed: str) -> str:
    """For words that follow a colon, and so need no capital."""
    if not typed:
        return ""
    if typed.islower():
        typed = _AFTER_A_STOP.sub(lambda letter: letter[0].title(), typed)
    words = typed.rstrip(_CLOSING_MARKS) or typed
    last = words[-1]
    # Scripts of wide characters have a full stop of their own, and an emoji needs none.
    needs_a_stop = category(last)[0] in "LMN" and east_asian_width(last) not in "WF"
    return f"{typed}." if needs_a_stop and not _ENDS_BY_ITSELF.search(words) else typed


def ordinal(number: int) -> str:
    if number <= len(_FIRST_TEN):
        return _FIRST_TEN[number - 1]
    is_a_teen = number % 100 in (11, 12, 13)
    ending = "th" if is_a_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def rebirth_told(history: History, number: int, reborn: CharacterReborn) -> str:
    kept = number in history.table.kept
    if number in history.table.mismatches:
        return f"{'A turning point' if kept else 'Reborn'}, with the dice unchanged"
    did = rebirth_text(history, number, reborn)
    return f"Came to a turning point{did}" if kept else f"Reborn{did}"


def rebirth_in_a_story(history: History, number: int, reborn: CharacterReborn, kept: bool) -> str:
    """Such as: Reborn, with a die added to “Rang the bell”."""
    moved_nothing = reborn.subject is None or number in history.table.mismatches
    words = CHOICE_WORDS[Choice.PASS if moved_nothing else reborn.choice].in_a_story
    left = words.format(capitalised(reborn.text or subject_text(history, reborn)))
    return f"Came to a turning point, {left}." if kept else f"Reborn, {left}."


def joining_told(joined: CharacterJoined) -> str:
    if not joined.moment:
        return "Joined the story."
    return f"Joined the story, with the Defining Moment “{capitalised(joined.moment)}”."


def opportunity_told(taken: OpportunityTaken) -> tuple[str, str]:
    return _leading_to(f"Took the opportunity to {BENEFIT_WORDS[taken.benefit]}", taken.text)


def rest_told(rest: PartyRested) -> tuple[str, str]:
    return _leading_to("Rested", rest.text)


def recovery_told(history: History, recovery: TokensRecovered) -> tuple[str, str]:
    return _leading_to("Recovered", trigger_name(history, recovery.trigger))


def _leading_to(ours: str, typed: str) -> tuple[str, str]:
    """Our words and the table's. Theirs may be no sentence, so a colon joins the two."""
    return f"{ours}{':' if typed else '.'}", with_a_stop(typed)


def edit_told(edit: SheetEdited, alive: bool) -> str:
    """Empty if it is only bookkeeping."""
    turns = []
    if edit.name:
        turns.append(f"took the name {edit.name}")
    if edit.moment:
        turns.append(f"took up the Defining Moment “{edit.moment}”")
    if edit.retired:
        turns.append("retired" if alive else "stayed dead")
    elif edit.retired is not None:
        turns.append("returned")
    turned = series(turns)
    return f"{turned[0].upper()}{turned[1:]}." if turned else ""

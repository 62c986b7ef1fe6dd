"""The columns and kinds of row, and the ways people spell them."""

import re

from ledger.model.text import comparable, series

COLUMNS = (
    *("Date", "Session", "Player", "Character", "Kind", "What", "Using", "Target", "Dice"),
    *("GM dice", "Result", "Choice", "No gear", "Helpers", "Tokens", "Notes"),
    *("Moment", "Archetype", "Deaths", "Story", "As played", "Value"),
)
ANY_ROW = ("Date", "Session", "Player", "Kind", "Notes")
EDITS = (
    *("rename", "player", "add skill", "drop skill", "archetype"),
    *("tokens", "moment", "retire", "return"),
)

# Each kind, the other columns that it may fill, and what they mean.
KINDS: dict[str, dict[str, str]] = {
    "join": {
        "Character": "the name",
        "What": "the first Defining Moment",
        "Using": "skills",
        "Tokens": "the purse (full if blank and there are skills or an archetype)",
        "Archetype": "the archetype",
        "Deaths": "deaths before this log",
    },
    "defining": {
        "Character": "who has just joined",
        "What": "a Defining Moment on their paper sheet",
        "Value": "its dice",
    },
    "gathered": {
        "Character": "who has just joined",
        "What": "a gathered moment on their paper sheet",
        "Result": "success or miss",
    },
    "roll": {
        "Character": "who rolls",
        "What": "the action",
        "Using": "Defining Moments, all, none, or blank for the only one",
        "Target": "the target",
        "Dice": "the dice",
        "Moment": "the moment's wording, if not the action",
        "As played": "yes to keep a wrong number of dice",
    },
    "death": {
        "Character": "who dies",
        "What": "how",
        "Dice": "the player's dice",
        "GM dice": "the GM's",
        "Story": "yes for a death by story",
        "As played": "yes to keep a wrong number of dice",
    },
    "rebirth": {
        "Character": "who is reborn",
        "Choice": "promote, add to, lose from or pass",
        "What": "the one chosen",
        "Moment": "new wording for a promoted moment",
        "As played": "yes to keep a choice that moves no die",
    },
    "keep": {"Character": "whose death above is undone with its miss, while the rebirth is kept"},
    "challenge": {
        "Character": "who faces it",
        "What": "the action",
        "Using": "the skill",
        "No gear": "yes",
        "Helpers": "who helped",
        "Dice": "the dice",
        "Choice": "the opportunity, if taken at once",
        "As played": "yes to keep a wrong number of dice",
    },
    "opportunity": {
        "Character": "who takes it",
        "Choice": "effect, information or token",
        "What": "what came of it",
    },
    "rest": {"Character": "who rests, or all", "What": "a description"},
    "trigger": {"What": "its name", "Tokens": "how many it gives", "Archetype": "whom it is for"},
    "recover": {"Character": "who recovers", "What": "the trigger"},
    "rule": {"What": "the house rule", "Value": "its value"},
    "edit": {
        "Character": "whose sheet",
        "Choice": series(EDITS, "or"),
        "Value": "the new value",
    },
    "session": {"What": "its title"},
    "note": {"What": "the text", "Character": "whom it is about, if anyone"},
}
# Where Result and Tokens are cross-checks.
HAS_RESULT = ("roll", "death", "challenge")
HAS_TOKENS_LEFT = (*HAS_RESULT, "rebirth", "opportunity", "rest", "recover", "edit", "note")

_OTHER_HEADERS = {"gmsdice": "GM dice", "helper": "Helpers", "note": "Notes", "token": "Tokens"}
_OTHER_KINDS = {"die": "death", "dies": "death", "reborn": "rebirth", "house rule": "rule"}


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", comparable(text))


_HEADERS = {_squeezed(column): column for column in COLUMNS} | _OTHER_HEADERS


def column_of(header: str) -> str | None:
    return _HEADERS.get(_squeezed(header[:100]))


def kind_of(typed: str) -> str | None:
    word = comparable(typed[:100])
    return word if word in KINDS else _OTHER_KINDS.get(word)


def may_fill(kind: str, column: str) -> bool:
    cross_check = {"Result": HAS_RESULT, "Tokens": HAS_TOKENS_LEFT}.get(column, ())
    return column in ANY_ROW or column in KINDS[kind] or kind in cross_check

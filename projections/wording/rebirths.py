"""A rebirth's choice, in words."""

from ledger.model.outcomes import CHOICE_WORDS, Choice
from ledger.play.moments.events import CharacterReborn
from ledger.replay.history import History
from ledger.replay.lookup import defining_text, moment_text


def choice_text(history: History, reborn: CharacterReborn) -> str:
    return CHOICE_WORDS[reborn.choice].to_do.format(subject_text(history, reborn))


def subject_text(history: History, reborn: CharacterReborn) -> str:
    if reborn.subject is None:
        return ""
    if reborn.choice is Choice.PROMOTE:
        return moment_text(history, reborn.subject)
    return defining_text(history, reborn.character, reborn.subject)

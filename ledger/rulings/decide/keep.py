"""Keeping a rebirth: she did not die, but she keeps what she became."""

from collections.abc import Collection

from ledger.model.errors import Refusal
from ledger.play.moments.events import CharacterDied, CharacterReborn
from ledger.play.moments.rules.death import judge_death
from ledger.replay.history import History
from ledger.replay.lookup import current_event, moment_text
from ledger.rulings.events import KeptRebirth


def kept_rebirths(history: History, going: Collection[int]) -> tuple[KeptRebirth, ...]:
    """Those of the deaths among the events that are `going`, or that their misses caused."""
    table = history.table
    deaths = {*going, *(table.spent[number] for number in going if number in table.spent)}
    kept = []
    for entry in history.store.entries(min(deaths, default=history.head), history.head):
        reborn = history.current(entry).event
        if not isinstance(reborn, CharacterReborn) or reborn.death not in deaths:
            continue
        death = current_event(history, reborn.death)
        stands = not {entry.number, reborn.death} & table.left_out.keys()
        if stands and isinstance(death, CharacterDied) and reborn.character not in going:
            made = entry.number in table.characters[reborn.character].defining
            moment = moment_text(history, reborn.subject) if made and reborn.subject else ""
            outcome = judge_death(death.dice, death.gm_dice)
            kept.append(
                KeptRebirth(entry.number, reborn.character, outcome, reborn.subject, moment)
            )
    if not kept:
        raise Refusal(
            "There is no rebirth to keep: this takes away no death that has one.",
            "Give the ruling without keeping a rebirth.",
        )
    return tuple(kept)

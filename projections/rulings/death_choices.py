"""When a ruling takes a death away, the table's three choices, each with what it costs."""

from attrs import evolve, field, frozen

from ledger.facade import Batch, tried
from ledger.model.commands import Command, Remedy
from ledger.play.moments.events import CharacterDied
from ledger.replay.change import Change
from ledger.replay.lookup import current_event
from ledger.rulings.commands import Correct, Undo
from ledger.rulings.events import PlayCorrected, PlayUndone
from projections.rulings.summary import left_to_settle, standings

_MEANINGS = {
    1: "There was no death, and no rebirth",
    2: "There was no death, but what the rebirth changed stays",
    3: "The death and its rebirth stay, with no miss behind them",
}


@frozen(kw_only=True)
class DeathChoice(Remedy):
    """A ruling to give in place of the one that is previewed, or that one itself."""

    number: int
    """The same for a choice whichever others are possible."""
    name: str
    meaning: str
    cost: str
    previewed: bool
    change: Change = field(repr=False, eq=False)


def death_choices(command: Command, change: Change) -> list[DeathChoice]:
    """The choices that are possible, each tried out. The one that was asked for is among them."""
    ruling = change.main
    if not (isinstance(command, Undo | Correct) and isinstance(ruling, PlayUndone | PlayCorrected)):
        return []
    deaths = fallen_deaths(change)
    if not deaths:
        return []
    # Pinned, since "last" would mean something else once the death has been corrected.
    asked = evolve(command, event=ruling.targets[0])
    if isinstance(asked, Undo):
        asked = evolve(asked, character=None)
    let_fall = evolve(asked, keep_rebirth=False)
    rulings: dict[str, Command] = {
        "Let it all fall": let_fall,
        "Keep the rebirth": evolve(asked, keep_rebirth=True),
    }
    if deaths.keys().isdisjoint(ruling.targets):
        by_story = [
            Correct(number, story=True, by=command.by, reason=command.reason) for number in deaths
        ]
        rulings["Keep the death, as a death by story"] = Batch([*by_story, let_fall])
    choices = []
    for number, (name, each) in enumerate(rulings.items(), 1):
        previewed = each == asked
        trial = change if previewed else tried(change.before, each, by=change.entries[0].by)
        if trial:
            cost = _cost(trial, set(deaths.values()))
            label = f"{name} (as asked). {cost}" if previewed else f"{name}. {cost}"
            choices.append(
                DeathChoice(
                    label,
                    each,
                    number=number,
                    name=name,
                    meaning=_MEANINGS[number],
                    cost=cost,
                    previewed=previewed,
                    change=trial,
                )
            )
    return choices


def fallen_deaths(change: Change) -> dict[int, int]:
    """Each death that falls, with its character, unless they leave the campaign too."""
    deaths = {}
    for number in change.falls:
        play = current_event(change.before, number)
        if isinstance(play, CharacterDied) and play.character in change.after.table.characters:
            deaths[number] = play.character
    return deaths


def _cost(change: Change, characters: set[int]) -> str:
    return ". ".join([*standings(change, also=characters), left_to_settle(change)])

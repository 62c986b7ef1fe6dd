"""What the game asks for after a piece of play, as remedies."""

from ledger.commands.base import Remedy
from ledger.commands.decide.remedies import choosing
from ledger.commands.decide.tokens import benefits
from ledger.commands.play import Challenge, Die, Join, Rebirth, Roll, TakeOpportunity
from ledger.events import Entry, cast_of
from ledger.events.party import CampaignStarted, CharacterJoined
from ledger.events.tokens import ChallengeFaced, OpportunityTaken
from ledger.replay.state import Table
from ledger.rules.death import killing_miss
from ledger.rules.rebirth import rebirth_options


def next_steps(table: Table, entry: Entry) -> list[Remedy]:
    event = entry.event
    if isinstance(event, CampaignStarted):
        return [Remedy("Next, add a character", Join("NAME"), "moment")]
    character = table.characters.get(next(iter(cast_of(entry)), 0))
    if character is None:
        return []
    name = character.name
    if isinstance(event, CharacterJoined) and character.defining:
        return [Remedy("Next, tempt fate", Roll(name, "", table.rules.targets[0]), "action")]
    if isinstance(event, CharacterJoined):
        return [Remedy("Next, face a challenge", Challenge(name, ""), "action")]
    if character.death and character.death.number == entry.number:
        return choosing(Rebirth(name), rebirth_options(table, character))
    if killing_miss(character) == entry.number:
        return [Remedy(f"If it kills {name}", Die(name, ""), "how")]
    if isinstance(event, ChallengeFaced | OpportunityTaken) and character.opportunities:
        return benefits(TakeOpportunity(name))
    return []

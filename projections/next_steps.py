"""What the game asks for after a piece of play, as remedies."""

from ledger.model.commands import Remedy
from ledger.model.events import Entry
from ledger.model.state import Table
from ledger.play.moments.choices import choosing
from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.moments.rules.death import killing_miss
from ledger.play.moments.rules.rebirth import rebirth_options
from ledger.play.party.commands import Join
from ledger.play.party.events import CampaignStarted, CharacterJoined, cast_of
from ledger.play.tokens.commands import Challenge, TakeOpportunity, benefits
from ledger.play.tokens.events import ChallengeFaced, OpportunityTaken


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

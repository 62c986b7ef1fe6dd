"""Every kind of play. A class added here is stored, and each `match` that lacks it fails mypy."""

from ledger.events import moments, party, tokens

Throw = moments.FateTempted | moments.CharacterDied | tokens.ChallengeFaced
"""The play that has dice."""

CharacterPlay = (
    Throw
    | moments.MomentNoted
    | moments.CharacterReborn
    | moments.DefiningMomentBrought
    | moments.MomentBrought
    | tokens.OpportunityTaken
    | party.SheetEdited
)
TablePlay = (
    party.CampaignStarted
    | party.EventLost
    | party.SessionBegan
    | party.NoteWritten
    | party.HouseRuleSet
    | party.CharacterJoined
    | tokens.PartyRested
    | tokens.TriggerSet
    | tokens.TokensRecovered
)
Play = CharacterPlay | TablePlay

Part = moments.MomentNoted | moments.DefiningMomentBrought | moments.MomentBrought
"""Play that is never apart from its roll or joining."""


def whole_of(part: Part) -> int:
    return part.roll if isinstance(part, moments.MomentNoted) else part.character

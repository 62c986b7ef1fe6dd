"""Every kind of play. A class added here is stored, and each `match` that lacks it fails mypy."""

from ledger.play.moments.commands import Die, Rebirth, Roll
from ledger.play.moments.events import (
    CharacterDied,
    CharacterReborn,
    DefiningMomentBrought,
    FateTempted,
    MomentBrought,
    MomentNoted,
)
from ledger.play.party.commands import BeginSession, Edit, Join, Note, SetHouseRule, Start
from ledger.play.party.events import (
    CampaignStarted,
    CharacterJoined,
    EventLost,
    HouseRuleSet,
    NoteWritten,
    SessionBegan,
    SheetEdited,
)
from ledger.play.tokens.commands import Challenge, Recover, Rest, SetTrigger, TakeOpportunity
from ledger.play.tokens.events import (
    ChallengeFaced,
    OpportunityTaken,
    PartyRested,
    TokensRecovered,
    TriggerSet,
)

Throw = FateTempted | CharacterDied | ChallengeFaced
"""The play that has dice."""

CharacterPlay = (
    Throw
    | MomentNoted
    | CharacterReborn
    | DefiningMomentBrought
    | MomentBrought
    | OpportunityTaken
    | SheetEdited
)
TablePlay = (
    CampaignStarted
    | EventLost
    | SessionBegan
    | NoteWritten
    | HouseRuleSet
    | CharacterJoined
    | PartyRested
    | TriggerSet
    | TokensRecovered
)
Play = CharacterPlay | TablePlay

Part = MomentNoted | DefiningMomentBrought | MomentBrought
"""Play that is never apart from its roll or joining."""


def whole_of(part: Part) -> int:
    return part.roll if isinstance(part, MomentNoted) else part.character


AnyPlay = (
    (Start | BeginSession | Note | SetHouseRule | Join | Edit)
    | (Roll | Die | Rebirth)
    | (Challenge | TakeOpportunity | Rest | SetTrigger | Recover)
)

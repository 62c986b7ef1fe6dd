"""What a kind of event is called where it is named or counted. Most go by their tag."""

from typing import NamedTuple

from ledger.model.events import Event
from ledger.model.text import count
from ledger.play.moments.events import DefiningMomentBrought, MomentBrought
from ledger.play.party.events import CampaignStarted, CharacterJoined, HouseRuleSet, SheetEdited
from ledger.play.tokens.events import OpportunityTaken, TokensRecovered
from ledger.rulings.events import PlayCorrected


class Noun(NamedTuple):
    one: str
    many: str = ""
    """Given only if it takes more than an s."""

    def counted(self, number: int) -> str:
        return count(number, self.one, self.many)


NOUNS: dict[type, Noun] = {
    CampaignStarted: Noun("campaign"),
    CharacterJoined: Noun("joining"),
    DefiningMomentBrought: Noun("Defining Moment"),
    MomentBrought: Noun("moment"),
    PlayCorrected: Noun("correction"),
    HouseRuleSet: Noun("house rule"),
    SheetEdited: Noun("hand adjustment"),
    OpportunityTaken: Noun("opportunity", "opportunities"),
    TokensRecovered: Noun("recovery", "recoveries"),
}


def noun_of(event: Event) -> Noun:
    return NOUNS.get(type(event)) or Noun(event.TAG)
